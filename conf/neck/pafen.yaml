_target_: skyspeck.necks.PAFEN
branches: 3      # 1, 3 or 5
dilations: null  # convex, rise, decline or uniform; null is the published layout's (convex for 3)
width: 256
input_size: 300
centred: true    # priors lie where their cells look; false spreads them, as published
