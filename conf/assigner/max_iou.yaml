_target_: skyspeck.assigners.MaxIoU
positive: 0.5
negative: 0.4
top_k: 64
radius: 2
