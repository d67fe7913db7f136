defaults: [fpn, _self_]

_target_: skyspeck.necks.PSFF
hse: true
