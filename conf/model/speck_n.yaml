# @package _global_
# The size for the edge.
defaults:
  - override /backbone: speck_n
  - override /neck: tapered_n
  - override /head: compact_n
  - override /assigner: task_aligned
  - override /loss: boxes_first

levels: [3, 4]
