defaults: [timm, _self_]

name: mobilenetv1_100
