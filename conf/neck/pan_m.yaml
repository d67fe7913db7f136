defaults: [pan, _self_]

repeats: 2
