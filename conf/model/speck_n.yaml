# @package _global_
# Our own design.
defaults:
  - override /backbone: plain
  - override /neck: tapered
  - override /head: compact
  - override /assigner: task_aligned
  - override /loss: iou

levels: [2, 3, 4]
