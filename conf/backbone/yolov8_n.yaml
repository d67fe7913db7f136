defaults: [yolov8, _self_]

widths: [16, 32, 64, 128, 256]
