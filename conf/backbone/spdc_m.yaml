defaults: [spdc, _self_]

widths: [40, 80, 160, 320, 640]
depths: [2, 4, 4, 2]
