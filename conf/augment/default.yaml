tile:
  enabled: true      # false fits whole frames into `size`
  size: null         # fitted to the objects and the model
  zoom: [0.55, 1.4]
  small_weight: 1.5  # an object under 32 px is this much likelier to be a tile's subject
  class_balance: 0.65  # an object's weight is its class's count^-class_balance
  empty_share: 0.05
  min_visible: 0.3   # an object cut to less than this is ignored
mosaic:
  probability: 0.8
  off_for_last: 0.1
copy_paste:
  probability: 0.2
  beside: true       # rare classes, beside their usual neighbours; false pastes small boxes anywhere
  max_objects: 5
  max_size: 32       # of those small boxes
mixup:
  probability: 0.0
hsv:
  hue: 0.015
  saturation: 0.3
  value: 0.25
flip:
  horizontal: 0.5
  vertical: 0.0
transforms: []       # from albumentations: [{_target_: albumentations.MotionBlur, p: 0.2}]
