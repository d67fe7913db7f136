# Any further key goes to the optimiser.
_target_: skyspeck.training.optim.Muon  # on hidden convolutions, with AdamW on the rest
lr: 3.0e-3
momentum: 0.9         # the first beta, where the optimiser has betas; null keeps its own
weight_decay: auto    # 0.3, and less in a run of over 4,000 steps. Never on norms and biases
p2_rate: 0.5          # the P2 branch's share of the rate, throughout
pretrained_rate: 0.33 # a pretrained backbone's
scale_outputs: true   # a head's 3 x 3 outputs get a ninth of the rate
clip_norm: null
schedule:             # in shares of the budget
  warmup: 0.03
  hold: 0.15
  decay: linear       # linear, cosine or steps
  final: 0.0
