defaults: [muon, _self_]

name: adamw
lr: 2.0e-3
weight_decay: 0.05
p2_rate: 0.5
pretrained_rate: 0.2
clip_norm: 10.0
