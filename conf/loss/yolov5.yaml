_target_: skyspeck.losses.Loss
class_term:
  _target_: skyspeck.losses.Objectness
  weight: 2.0
box_term:
  _target_: skyspeck.losses.CIoU
coder_term: null
class_weight: 0.5
box_weight: 2.5
coder_weight: 1.0
