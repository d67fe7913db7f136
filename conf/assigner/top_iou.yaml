# Each object gets its few best anchors. A threshold of 0.5 gives large ones dozens, and small ones one.
defaults: [max_iou, _self_]

positive: 0.3
negative: 1.0  # all the others are background
top_k: 6
