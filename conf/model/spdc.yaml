# @package _global_
# SPDC-YOLO-S.
defaults:
  - override /backbone: spdc
  - override /neck: spdc
  - override /head: decoupled
  - override /assigner: small_aligned
  - override /loss: yolov8

levels: [2, 3, 4, 5]
