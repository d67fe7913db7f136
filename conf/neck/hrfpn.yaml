_target_: skyspeck.necks.HRFPN
width: null
