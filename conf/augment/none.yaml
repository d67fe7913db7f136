defaults: [default, _self_]

tile:
  zoom: [1, 1]
mosaic:
  probability: 0.0
copy_paste:
  probability: 0.0
hsv: {hue: 0.0, saturation: 0.0, value: 0.0}
flip:
  horizontal: 0.0
