_target_: skyspeck.heads.CompactHead
depth: 2
bins: 10
