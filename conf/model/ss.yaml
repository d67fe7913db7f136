# @package _global_
# SS-YOLO.
defaults:
  - override /backbone: lcnet
  - override /neck: suca
  - override /head: yolov5
  - override /assigner: shape_ratio
  - override /loss: lcnwd

levels: [2, 3, 4, 5]
