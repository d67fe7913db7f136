# VisDrone2019-DET, by the AISKYEYE team at Tianjin University. Downloads into `root` once.
defaults: [folder, _self_]

root: ${oc.env:XDG_CACHE_HOME,'~/.cache'}/skyspeck/visdrone
fetch: archives
url: https://github.com/ultralytics/assets/releases/download/v0.0.0
archives:  # and the number of images in each
  VisDrone2019-DET-train: 6471
  VisDrone2019-DET-val: 548
  VisDrone2019-DET-test-dev: 1610
