# PAFEN with one, three and five branches.
defaults:
  - override /model: mpssd

trainer:
  max_epochs: 50

study:
  baseline: neck.branches=3
  seeds: [0, 1, 2]
  grid:
    - neck.branches=3,1,5
