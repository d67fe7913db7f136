# @package _global_
# YOLOv8m.
defaults:
  - override /backbone: yolov8_m
  - override /neck: pan_m
  - override /head: decoupled
  - override /assigner: task_aligned
  - override /loss: yolov8

levels: [3, 4, 5]
