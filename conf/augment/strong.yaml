defaults: [default, _self_]

tile:
  zoom: [0.45, 1.6]
copy_paste:
  probability: 0.5
mixup:
  probability: 0.1
hsv: {saturation: 0.7, value: 0.4}
