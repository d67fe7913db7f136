# The first limit reached ends the run. With none, it trains for 100 epochs.
max_epochs: null  # an epoch draws as many pixels as the data holds
max_steps: null
max_time: null    # DD:HH:MM:SS
accelerator: auto # auto, cpu or gpu
devices: 1
precision: auto   # bf16 where the device has it, else 32
accumulate_grad_batches: 1
log_every_n_steps: 20
