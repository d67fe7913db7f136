# @package _global_
# YOLOv8s, the baseline of SPDC-YOLO.
defaults:
  - override /backbone: yolov8
  - override /neck: pan
  - override /head: decoupled
  - override /assigner: task_aligned
  - override /loss: yolov8

levels: [3, 4, 5]
