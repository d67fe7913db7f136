# The dilations of PAFEN's three first layers.
defaults:
  - override /model: mpssd

trainer:
  max_epochs: 50

study:
  baseline: neck.dilations=convex
  seeds: [0, 1, 2]
  grid:
    - neck.dilations=convex,rise,decline,uniform
