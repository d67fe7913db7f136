# SS-YOLO's changes, added one by one to YOLOv5s.
defaults:
  - override /model: yolov5

trainer:
  max_epochs: 50

study:
  baseline: YOLOv5
  seeds: [0, 1, 2]
  variants:
    YOLOv5: []
    LCNet-NAM: [backbone=lcnet]
    P2: [backbone=lcnet, &P2 "levels=[2,3,4,5]"]
    SUCA: [backbone=lcnet, *P2, neck=suca]
    LCNWD: [backbone=lcnet, *P2, neck=suca, loss=lcnwd]
