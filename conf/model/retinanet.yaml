# @package _global_
# RetinaNet, the baseline of PSFF.
defaults:
  - override /backbone: resnet50
  - override /neck: fpn
  - override /head: retina
  - override /assigner: top_iou
  - override /loss: focal

levels: [3, 4, 5, 6, 7]
