defaults: [boxes_first, _self_]

class_term:
  _target_: skyspeck.losses.Varifocal
