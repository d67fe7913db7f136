defaults: [folder, _self_]

root: ${output}/demo-scenes
fetch: demo
