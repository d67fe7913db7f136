defaults: [timm, _self_]

name: resnet18.tv_in1k
pretrained: true
frozen_stride: 4
