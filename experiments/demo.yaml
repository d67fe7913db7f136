# Our detector and three published ones on generated scenes, in a few minutes and with no download.
defaults:
  - override /data: demo

backbone:
  pretrained: false
trainer:
  max_time: "00:00:00:50"
augment:
  tile:
    size: 160

study:
  grid: ["model=speck,spdc,ss,mpssd"]
