ema:
  enabled: true
  decay: 0.9999
checkpoint_minutes: 3
