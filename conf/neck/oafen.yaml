_target_: skyspeck.necks.OAFEN
width: 256
