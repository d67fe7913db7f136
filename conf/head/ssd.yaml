_target_: skyspeck.heads.SSDHead
fit_priors: true
