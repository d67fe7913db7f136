# @package _global_
# The size for long schedules.
defaults:
  - override /backbone: speck_m
  - override /neck: tapered
  - override /head: compact
  - override /assigner: task_aligned
  - override /loss: boxes_first

levels: [2, 3, 4]
