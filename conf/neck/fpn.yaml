_target_: skyspeck.necks.FPN
width: null  # 256, or the backbone's at stride 8 where that is less
hse: false
bottom_up: false
