# Validating the averaged weights against the raw ones.
defaults:
  - override /model: spdc

trainer:
  max_epochs: 50

study:
  baseline: callbacks.ema.enabled=false
  seeds: [0, 1, 2]
  grid:
    - callbacks.ema.enabled=false,true
