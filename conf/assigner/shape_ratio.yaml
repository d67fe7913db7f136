_target_: skyspeck.assigners.ShapeRatio
ratio: 4.0
top_k: 36
