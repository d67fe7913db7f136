# @package _global_
# SPDC-YOLO's training, as its article says.
defaults:
  - override /optim: sgd

trainer:
  max_epochs: 150
data: {frame_size: null}
optim:
  lr: 0.005
  momentum: 0.937
  weight_decay: 5.0e-4
  p2_rate: 0.5
  schedule: {warmup: 0.02, hold: 0.0, decay: cosine, final: 0.01}  # 3 epochs of warm-up
augment:
  tile: {size: 1024, zoom: [0.8, 1.0], class_balance: 0}  # windows of 1024 to 1280 px
  mosaic: {probability: 0.8}
  mixup: {probability: 0.1}
  copy_paste: {probability: 0.5, beside: false, max_objects: 5}
  hsv: {hue: 0.015, saturation: 0.7, value: 0.4}
predict: {tile: 1024, overlap: 205, vote: false, one_class: false, glance: false}
callbacks:
  ema: {decay: 0.9999}
