defaults: [yolov8, _self_]

depths: [1, 2, 3, 1]
block: c3
stem_kernel: 6
