# @package _global_
# AI-TOD's protocol and size bands. Give data.root the folder that holds its COCO files.
defaults: [folder@data, _self_]

validation:
  protocol: aitod
