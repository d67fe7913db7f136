_target_: skyspeck.assigners.TaskAligned
top_k: 10
radius: 1
alpha: 0.5
beta: 6.0
small_alpha: null
small_beta: null
small_size: 32
