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
    shallow head: [head=compact_n]
    no bins: [head.bins=null, loss.coder_term=null]
    light box loss: [loss=yolov8]
    varifocal: [loss=varifocal]
    NWD assigner: [assigner=nwd]
    RFLA assigner: [assigner=rfla]
    native scale: [data.frame_size=null]
    small tiles: [augment.tile.size=128]
    no mosaic: [augment.mosaic.probability=0]
    classes as they come: [augment.tile.class_balance=0]
    light weight decay: [optim.weight_decay=0.05]
    late decay: [optim.schedule.hold=0.4]
    P2 at the full rate: [optim.p2_rate=1.0]
    no glance: [predict.glance=false]
    paste anywhere: [augment.copy_paste.beside=false]
    no copy-paste: [augment.copy_paste.probability=0]
