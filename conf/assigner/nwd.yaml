_target_: skyspeck.assigners.NWDRanking
top_k: 4
radius: 1
