root: null        # a folder, or the data.yaml or COCO .json file in it
format: null      # visdrone, coco, voc, yolo or dota; null recognises it
classes:
  keep: null      # [car,bus]
  merge: null     # {person:[pedestrian,people]}
  ignore: []      # their boxes become ignored regions
frame_size: null  # scale each frame's long side to this; null keeps native resolution
batch_size: 8
workers: null     # none on a CPU; the spare cores on a GPU
cache_gb: null    # 40% of the free memory
