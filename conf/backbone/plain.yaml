_target_: skyspeck.backbones.PlainNet
widths: [32, 64, 128, 192]
depths: [1, 2, 2, 1]
