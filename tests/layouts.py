"""One scene, written in each format."""

from pathlib import Path

from helpers import write

BOXES = [[10, 20, 40, 60], [120, 0, 200, 30]]
NAMES = ["car", "van"]
VISDRONE = "10,20,30,40,1,4,0,0\n120,0,80,30,1,5,0,0\n"
YOLO = "0 0.125 0.4 0.15 0.4\n1 0.8 0.15 0.4 0.3\n"
DOTA = "imagesource:GoogleEarth\r\ngsd:0.1\r\n"
DOTA += "25 20 40 40 25 60 10 40 car 0\r\n120 0 200 0 200 30 120 30 van 0\r\n"


def voc_object(name, *corners, extra=""):
    tags = "".join(
        f"<{t}>{v}</{t}>" for t, v in zip(("xmin", "ymin", "xmax", "ymax"), corners, strict=True)
    )
    return f"<object><name>{name}</name>{extra}<bndbox>{tags}</bndbox></object>"


def voc(*objects, size=(200, 100)):
    sides = f"<size><width>{size[0]}</width><height>{size[1]}</height></size>"
    return f"<annotation>{sides}{''.join(objects)}</annotation>"


VOC = voc(voc_object("car", 11, 21, 40, 60), voc_object("van", 121, 1, 200, 30))


def coco(file_name="a.jpg", **changes):
    return {
        "images": [{"id": 42, "file_name": file_name, "width": 200, "height": 100}],
        "categories": [{"id": 1, "name": "car"}, {"id": 7, "name": "van"}],
        "annotations": [
            {"id": 1, "image_id": 42, "category_id": 1, "bbox": [10, 20, 30, 40]},
            {
                "id": 2,
                "image_id": 42,
                "category_id": 7,
                "segmentation": [[120, 0, 200, 10, 150, 30]],
            },
        ],
    } | changes


def both(files):
    """The same files for train and val."""
    return {path.format(s): content for s in ("train", "val") for path, content in files.items()}


NAMES_YAML = "names: [car, van]\n"
LAYOUTS = {
    "visdrone": both(
        {
            "VisDrone2019-DET-{}/images/a.jpg": None,
            "VisDrone2019-DET-{}/annotations/a.txt": VISDRONE,
        }
    ),
    "visdrone, converted in place": both(
        {"{}/images/a.JPG": None, "{}/annotations/A.TXT": VISDRONE, "{}/labels/a.txt": YOLO}
    ),
    "dota": both({"{}/images/a.png": None, "{}/labelTxt/a.txt": DOTA}),
    "voc": {
        **both({"VOC2007/JPEGImages/{}.1.jpg": None, "VOC2007/Annotations/{}.1.xml": VOC}),
        "VOC2007/ImageSets/Main/trainval.txt": "train.1\r\nval.1\r\n",
        "VOC2007/ImageSets/Main/val.txt": "val.1\n",
        "VOC2007/ImageSets/Main/car_val.txt": "val.1 -1\n",
    },
    "voc, side by side": both({"{}/a.bmp": None, "{}/a.xml": VOC, "{}/._a.xml": b"\0\5"}),
    "coco": both(
        {
            "{}2017/a.jpg": None,
            "annotations/instances_{}2017.json": coco(),
            "annotations/captions_{}2017.json": coco(),
        }
    ),
    "coco, Roboflow": both({"{}/a.webp": None, "{}/_annotations.coco.json": coco("a.webp")}),
    "coco, AI-TOD": {
        **both({"images/{}/a.png": None, "annotations/aitod_{}.json": coco("C:\\data\\a.png")}),
        "annotations/aitod_trainval.json": coco(),
    },
    "yolo": {
        **both({"images/{}/a.tif": None, "labels/{}/a.txt": YOLO}),
        "data.yaml": "path: /home/someone/set\ntrain: images/train\nval: images/val\ntest:\n"
        "names:\n  0: car\n  1: van\n",
    },
    "yolo, Roboflow": {
        **both({"{}/images/a.jpg": None, "{}/labels/a.txt": YOLO}),
        "data.yaml": "train: ../train/images\nval: ../val/images\ntest: ../test/images\n"
        + NAMES_YAML,
        "README.roboflow.txt": "Exported.",
        "predictions/a.txt": VISDRONE,
    },
    "yolo, Darknet lists": {
        **both(
            {
                "obj/{}_0.jpeg": None,
                "obj/{}_0.txt": "0 0.05 0.2 0.2 0.2 0.1 0.6\n1 0.8 0.15 0.4 0.3",
            }
        ),
        "train.txt": "data/obj/train_0.jpeg\n",
        "valid.txt": "D:\\darknet\\obj\\val_0.jpeg\n",
        "obj.names": "car\r\nvan\r\n\r\n",
    },
}


def lay_out(files, root="."):
    for path, content in files.items():
        write(Path(root) / path, content)
    return Path(root)
