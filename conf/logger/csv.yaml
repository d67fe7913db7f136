wandb: null
