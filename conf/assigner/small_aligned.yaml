defaults: [task_aligned, _self_]

small_alpha: 1.0
small_beta: 4.0
