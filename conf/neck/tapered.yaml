_target_: skyspeck.necks.TaperedFPN
widths: [32, 64, 128]
