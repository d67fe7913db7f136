defaults: [pan, _self_]

block: c3
reduce: true
