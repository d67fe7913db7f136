# HSE and PSFF on RetinaNet, each alone and together.
defaults:
  - override /model: retinanet

trainer:
  max_epochs: 50

study:
  baseline: neck=fpn neck.hse=false
  seeds: [0, 1, 2]
  grid:
    - neck=fpn,psff
    - neck.hse=false,true
