# Each choice in `speck`, undone by itself, at equal time.
defaults:
  - override /model: speck

trainer:
  max_time: "00:00:10:00"

study:
  baseline: speck
  seeds: [0, 1, 2]
  variants:
    speck: []
    no ImageNet: [backbone.pretrained=false]
    plain backbone: [backbone=plain]
    MobileNetV4: [backbone=speck_n]
    nothing frozen: [backbone.frozen_stride=0]
    no P2: ["levels=[3,4]"]
    with P5: ["levels=[2,3,4,5]"]
    narrow neck: [neck=tapered_n]
    no bins: [head.bins=null, loss.coder_term=null]
    light box loss: [loss=yolov8]
    varifocal: [loss=varifocal]
    NWD assigner: [assigner=nwd]
    RFLA assigner: [assigner=rfla]
    native scale: [data.frame_size=null]
    mosaic in 256 px: [augment.tile.size=256]
