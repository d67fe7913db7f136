defaults: [yolov8, _self_]

coder_term: null
