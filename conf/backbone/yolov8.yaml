_target_: skyspeck.backbones.CSPNet
widths: [32, 64, 128, 256, 512]
depths: [1, 2, 2, 1]
block: c2f
stem_kernel: 3
space_to_depth: false  # SPDC's S
light: false           # SPDC's C
pretrained: false
