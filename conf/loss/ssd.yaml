_target_: skyspeck.losses.Loss
class_term:
  _target_: skyspeck.losses.HardNegativeSoftmax
  ratio: 3.0
box_term: null
coder_term: smooth_l1
class_weight: 1.0
box_weight: 1.0
coder_weight: 0.5
