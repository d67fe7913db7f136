_target_: skyspeck.necks.BiFPN
width: null
repeats: 3
