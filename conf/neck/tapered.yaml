_target_: skyspeck.necks.TaperedFPN
widths: [48, 96, 128]
