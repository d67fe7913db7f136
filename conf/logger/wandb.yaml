wandb:
  project: skyspeck
  entity: null
  offline: false  # it also logs offline when nobody is logged in
