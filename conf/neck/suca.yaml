defaults: [pan_c3, _self_]

suca: true
