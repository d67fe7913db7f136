# DETR's ResNet-50, which has learnt to detect on COCO (Apache 2.0).
defaults: [timm, _self_]

name: resnet50
pretrained: true
frozen_stride: 4
detr: facebook/detr-resnet-50
