_target_: skyspeck.backbones.Timm
name: resnet18    # any of timm.list_models()
pretrained: null  # true for ResNets, false for the others
nam: false
frozen_stride: 0  # pretrained layers up to this stride do not train
