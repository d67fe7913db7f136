_target_: skyspeck.losses.Loss
class_term:
  _target_: skyspeck.losses.SoftBCE
box_term:
  _target_: skyspeck.losses.CIoU
coder_term: dfl
class_weight: 1.0
box_weight: 2.5
coder_weight: 0.5
