root: null        # a folder, or the data.yaml or COCO .json file in it
val: null         # another folder, for a split that is kept elsewhere
test: null
hold_out: content # without a validation split: group frames by content and time, or by name alone
folds: null       # cross-validate on train and val together, in this many parts
fold: null        # the part that validates, from 0
format: null      # null recognises it
classes:
  keep: null      # [car,bus]
  merge: null     # {person:[pedestrian,people]}
  ignore: []      # their boxes become ignored regions
frame_size: auto  # each frame's long side; null is native; auto scales if objects grow with frames
batch_size: null  # tiles of 0.3 Mpx together on a CPU and 1.3 on a GPU, and 8 at least
follow_budget: true  # tiles and batches that are null grow in a run of over ten CPU minutes
workers: null     # none on a CPU; the spare cores on a GPU
start_method: null  # of the workers: fork, forkserver or spawn; null forks on Linux
cache_gb: null    # of decoded frames to map into memory; null is 40% of the free memory
cache_disk_gb: null  # of decoded frames on disk; null is up to half of the free disk
