defaults: [tapered, _self_]

widths: [32, 64, 96]
