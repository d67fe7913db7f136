# @package _global_
# MPSSD.
defaults:
  - override /backbone: mobilenet
  - override /neck: pafen
  - override /head: ssd
  - override /assigner: top_iou
  - override /loss: ssd

levels: [3, 4, 5, 6, 7, 8]
