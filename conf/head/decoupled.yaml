_target_: skyspeck.heads.DecoupledHead
bins: 16
class_width: null
box_width: null
