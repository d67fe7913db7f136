# With few steps, boxes lag behind classes.
defaults: [yolov8, _self_]

box_weight: 8.0
