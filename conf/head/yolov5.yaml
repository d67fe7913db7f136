_target_: skyspeck.heads.YOLOv5Head
fit_priors: true
