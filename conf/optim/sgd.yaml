defaults: [muon, _self_]

name: sgd
lr: 0.01
momentum: 0.937
weight_decay: 5.0e-4
p2_rate: 0.5
clip_norm: 10.0
