defaults: [fpn, _self_]

bottom_up: true
