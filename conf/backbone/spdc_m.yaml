defaults: [spdc, _self_]

widths: [48, 96, 192, 384, 576]
depths: [2, 4, 4, 2]
