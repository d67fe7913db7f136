# @package _global_
# PSFF RetinaNet.
defaults:
  - override /backbone: resnet50
  - override /neck: psff
  - override /head: retina
  - override /assigner: top_iou
  - override /loss: focal

levels: [3, 4, 5, 6, 7]
