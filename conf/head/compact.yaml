_target_: skyspeck.heads.CompactHead
depth: 1
bins: 10
