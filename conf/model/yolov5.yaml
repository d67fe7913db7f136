# @package _global_
# YOLOv5s, the baseline of SS-YOLO.
defaults:
  - override /backbone: yolov5
  - override /neck: pan_c3
  - override /head: yolov5
  - override /assigner: shape_ratio
  - override /loss: yolov5

levels: [3, 4, 5]
