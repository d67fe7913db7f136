defaults: [compact, _self_]

depth: 1
