defaults: [yolov8, _self_]

space_to_depth: true
light: true
