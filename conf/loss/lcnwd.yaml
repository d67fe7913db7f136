defaults: [yolov5, _self_]

box_term:
  _target_: skyspeck.losses.LCNWD
  constant: null  # the training boxes' mean size
box_weight: 7.5
