# @package _global_
# Our own design, in size s.
defaults:
  - override /backbone: speck
  - override /neck: tapered
  - override /head: compact
  - override /assigner: task_aligned
  - override /loss: boxes_first

levels: [2, 3, 4]
