# @package _global_
# SSD on MobileNet v1, the baseline of MPSSD.
defaults:
  - override /backbone: mobilenet
  - override /neck: oafen
  - override /head: ssd
  - override /assigner: top_iou
  - override /loss: ssd

levels: [3, 4, 5, 6, 7, 8]
