# Tiling x mosaic x copy-paste. Without tiling, whole frames are fitted into the same input.
defaults:
  - override /model: spdc

trainer:
  max_steps: 10000  # an epoch of shrunken frames would be shorter
augment:
  tile: {size: 640}

study:
  baseline: augment.tile.enabled=false augment.mosaic.probability=0 augment.copy_paste.probability=0
  seeds: [0, 1, 2]
  grid:
    - augment.tile.enabled=false,true
    - augment.mosaic.probability=0,0.8
    - augment.copy_paste.probability=0,0.5
