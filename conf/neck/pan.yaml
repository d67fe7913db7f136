_target_: skyspeck.necks.PAN
block: c2f
repeats: 1
reduce: false
suca: false
bottom_up: true
