defaults:
  - _self_
  - data: folder
  - augment: default
  - optim: muon
  - trainer: default
  - callbacks: default
  - logger: csv
  - backbone: ???  # the model chooses these five
  - neck: ???
  - head: ???
  - assigner: ???
  - loss: ???
  - model: speck
  - experiment: null
  - recipe: null  # an article's way of training, for any model or experiment
  - search: null
  - override hydra/hydra_logging: none
  - override hydra/job_logging: none

seed: 0
output: runs
weights: null  # a run or checkpoint to fine-tune
finetune:      # with `weights`, where the parts are that run's
  rate: 0.1            # the share of optim.lr
  new_class_rate: 0.33 # where the data has a class that the run lacks, unless `rate` is higher
  frozen_stride: 4     # a timm backbone's layers up to this stride do not train
  frozen_norms: true   # BatchNorm keeps the statistics that it has
teacher: null  # a run or checkpoint to distil, or a foundation model: facebook/dinov2-small
distil:        # with `teacher`, the weights of its two loss terms
  maps: 10.0
  scores: 1.0
allow: []      # modules of yours that the model of `weights` or `teacher` may run
levels: ???  # the model's; level n has stride 2^n

module:
  _target_: skyspeck.training.DetectionModule
criterion:
  _target_: skyspeck.criterion.Criterion
postprocess:
  _target_: skyspeck.postprocess.PostProcessor

callbacks:  # the `callbacks` group adds to these
  checkpoint_minutes: 3  # between saves of last.ckpt
  ema:
    _target_: skyspeck.training.callbacks.EMA
    enabled: true
    decay: 0.9999
  best:
    _target_: skyspeck.training.callbacks.BestCheckpoint
    monitor: val/AP
    mode: null  # min for a loss, else max

logger:  # the `logger` group adds to it
  csv:
    _target_: skyspeck.training.loggers.CsvLogger

study:            # any of the first three makes a sweep of every combination
  variants: null  # {name: [overrides]}
  grid: []        # ["optim.p2_rate=1.0,0.5"]
  seeds: null
  baseline: null  # a variant's name, or option=value; else the first job

validation:
  every: null           # steps; null keeps validation to about 3% of the run
  times: null           # or this many, at even shares of the budget
  frames: null          # a subset for use during training; the result is always on all frames
  protocol: coco        # coco, coco100, visdrone, aitod, voc
  bands: null           # sides that split the size bands, such as [16,32,96]
  max_detections: null  # the protocol's

predict:
  score: 0.001
  iou: 0.55
  vote: true            # a box moves to the mean of its repeats, and loses score if they are few
  one_class: true       # where several classes claim one object, all but the best become faint
  glance: auto          # look closely only where a pass at half the size sees something small
  augment: false        # fuse five views of each picture, at about 4.4 times the cost
  tile: null            # force a grid of tiles of this side
  overlap: null         # a fifth of a tile, and 128 px at most
  max_pixels: 4194304   # a larger frame is tiled

hydra:
  run:
    dir: ${output}/${now:%Y-%m-%d_%H-%M-%S_%f}
  sweep:
    dir: ${output}/${now:%Y-%m-%d_%H-%M-%S_%f}
    subdir: ${hydra.job.num}-${hydra:runtime.choices.model}
  output_subdir: null
  help:
    template: |-
      Train a detector, or sweep several with -m.

        python train.py model=ss data.root=FOLDER trainer.max_time=00:00:10:00
        python train.py -m model=spdc,ss,mpssd neck=own,fpn data.root=FOLDER
        python train.py experiment=spdc_ladder data.root=FOLDER
        python train.py search=optuna 'optim.lr=tag(log,interval(1e-4,1e-2))' data.root=FOLDER
        python train.py resume=RUN_OR_SWEEP_FOLDER

      Choose from each group with group=name:

      $APP_CONFIG_GROUPS
      Set any of these with a.b=value:

      $CONFIG
