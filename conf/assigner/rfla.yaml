defaults: [nwd, _self_]

_target_: skyspeck.assigners.RFLA
