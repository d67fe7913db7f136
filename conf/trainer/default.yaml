# Any other argument of Lightning's Trainer may be set too.
# The first limit reached ends the run. With none, it trains for 100 epochs.
max_epochs: null  # an epoch draws as many pixels as the data holds
max_steps: null
max_time: null    # DD:HH:MM:SS
accelerator: auto # CUDA where there is a card, else the CPU
devices: 1
num_nodes: 1
strategy: auto
precision: auto   # bf16-mixed where the device has it; else 16-mixed on CUDA, and 32 on the rest
compile: false    # graph replays steps as CUDA graphs, and true runs torch.compile too
accumulate_grad_batches: 1
log_every_n_steps: 20
profiler: null
fast_dev_run: false
