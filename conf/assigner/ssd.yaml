defaults: [max_iou, _self_]

negative: 0.5
