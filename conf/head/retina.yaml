_target_: skyspeck.heads.RetinaHead
width: null
depth: 4
fit_priors: true
