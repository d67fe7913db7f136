# Whether the P2 branch gains from half the learning rate.
defaults:
  - override /model: spdc

trainer:
  max_epochs: 50

study:
  baseline: optim.p2_rate=1.0
  seeds: [0, 1, 2]
  grid:
    - optim.p2_rate=1.0,0.5
