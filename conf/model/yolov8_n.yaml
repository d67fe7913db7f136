# @package _global_
# YOLOv8n.
defaults:
  - override /backbone: yolov8_n
  - override /neck: pan
  - override /head: decoupled
  - override /assigner: task_aligned
  - override /loss: yolov8

levels: [3, 4, 5]
