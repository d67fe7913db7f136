defaults: [timm, _self_]

name: lcnet_100
nam: true
