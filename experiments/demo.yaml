# Three of the published detectors on generated scenes, in a few minutes and with no download.
defaults:
  - override /data: demo

trainer:
  max_time: "00:00:01:05"
augment:
  tile:
    size: 160

study:
  grid: ["model=spdc,ss,mpssd"]
