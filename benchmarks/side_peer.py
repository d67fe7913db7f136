"""Ultralytics and SAHI at their best settings. `compare.py` runs this in their own environment."""

import json
import shutil
import time
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import timing
import torch
from ultralytics import YOLO
from ultralytics.cfg import get_cfg
from ultralytics.data.build import build_yolo_dataset
from ultralytics.data.utils import check_det_dataset
from ultralytics.nn.tasks import DetectionModel
from ultralytics.utils import torch_utils

torch_utils.NUM_THREADS = torch.get_num_threads()  # it would leave a core idle
NETWORKS = {"YOLOv8n": "yolov8n.yaml", "YOLOv8n-P2": "yolov8n-p2.yaml", "YOLOv8s": "yolov8s.yaml"}
ON_TILES = {"imgsz": timing.TILE, "batch": timing.BATCH, "nbs": timing.BATCH, "cache": "ram"}
QUIET = {"val": False, "plots": False, "exist_ok": True}
TUNED = {"warmup_epochs": 0.2, "warmup_bias_lr": 0, "mosaic": 0, "scale": 0.25, "lrf": 0.1}
MUSGD = {"optimizer": "MuSGD", "lr0": 0.02, "momentum": 0.9}


def loop(network: str, tiles: str, steps: int, compile: bool | str = False) -> dict[str, float]:
    """On a CPU it trains in float32 alone."""

    def note(trainer: Any) -> None:
        ends.append(time.perf_counter())
        if len(ends) == steps:
            raise StopIteration(sum(x.numel() for x in trainer.model.parameters()))

    ends: list[float] = []
    model = YOLO(NETWORKS[network])
    model.add_callback("on_train_batch_end", note)
    amp = "bf16" if timing.device() == "cuda" else False
    try:
        options = {"optimizer": "AdamW", "amp": amp, "compile": compile, "close_mosaic": 0}
        model.train(data=tiles, **options, **ON_TILES, **QUIET)
    except StopIteration as stop:
        return {"rate": timing.images_a_second(ends), "params": stop.value}
    raise RuntimeError("Training ended early.")


def loss(counts: list[int], side: int, repeats: int) -> dict[str, float]:
    model = DetectionModel(NETWORKS["YOLOv8n-P2"], nc=10, verbose=False).to(timing.device())
    model.args = get_cfg()
    images, labels, boxes = timing.random_objects(counts, side)
    batch = {"batch_idx": images.float(), "cls": labels.float(), "bboxes": boxes / side}
    with torch.no_grad():
        outputs = model(torch.rand(len(counts), 3, side, side, device=timing.device()))
    for key in ("boxes", "scores"):
        outputs[key].requires_grad_()
    criterion = model.init_criterion()
    return timing.loss_cost(lambda: criterion(outputs, batch)[0].sum(), repeats)


def augment(tiles: str, samples: int) -> float:
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    data = check_det_dataset(tiles)
    dataset = build_yolo_dataset(get_cfg(overrides=ON_TILES), data["train"], timing.BATCH, data)

    def batch(first: int) -> Any:
        return dataset.collate_fn(
            [dataset[(first + x) % len(dataset)] for x in range(timing.BATCH)]
        )

    return 1000 * timing.BATCH / timing.median_ms(batch, range(0, samples, timing.BATCH))


def train(tiles: str, minutes: float, out: str) -> None:
    model = YOLO(NETWORKS["YOLOv8n"])
    model.train(data=tiles, time=minutes / 60, **ON_TILES, **QUIET, **TUNED, **MUSGD)
    shutil.copy(model.trainer.last, out)


def export(weights: str, size: list[int], tiles: str, **options: Any) -> dict[str, Any]:
    start = time.perf_counter()
    file = YOLO(weights).export(imgsz=size[::-1], data=tiles, **options)
    return {"file": str(file), "seconds": time.perf_counter() - start}


def _results(model: YOLO, source: str, size: list[int], conf: float, **more: Any) -> Any:
    options = {"iou": 0.6, "max_det": 500, "verbose": False}
    half = {"quantize": 16} if timing.device() == "cuda" else {}
    return model.predict(source, imgsz=size, conf=conf, **options, **half, **more)


def _whole(model: YOLO, file: str, size: list[int], conf: float) -> Any:
    return _results(model, file, size, conf)[0].boxes


def predict(model: str, files: list[str], size: list[int], conf: float) -> float:
    loaded = YOLO(model, task="detect")
    return timing.median_ms(lambda file: _whole(loaded, file, size[::-1], conf).cpu(), 3 * files)


def folder(model: str, folder: str, size: list[int], conf: float) -> float:
    """With the best of three batch sizes."""

    def boxes(batch: int) -> Any:
        found = _results(loaded, folder, size[::-1], conf, stream=True, batch=batch)
        return (each.boxes.cpu() for each in found)

    loaded = YOLO(model, task="detect")
    return min(timing.ms_each(partial(boxes, batch)) for batch in (1, 8, 32))


def sliced(model: str, files: list[str], conf: float) -> float:
    """At its fastest: with the best of three batch sizes, and no pass over the whole frame."""
    from sahi import AutoDetectionModel
    from sahi.predict import get_sliced_prediction

    loaded = AutoDetectionModel.from_pretrained(
        "ultralytics", model, confidence_threshold=conf, image_size=640, device=timing.device()
    )

    def at(batch: int, files: list[str]) -> float:
        options = {"batch_size": batch, "perform_standard_pred": False, "verbose": 0}
        return timing.median_ms(
            lambda file: get_sliced_prediction(file, loaded, 640, 640, **options), files
        )

    return at(min((1, 3, 8), key=lambda batch: at(batch, files[:3])), files)


def detect(model: str, frames: list[list[Any]], out: str, size: list[int] | None = None) -> None:
    """COCO results, each frame at native size unless the model has a fixed one."""
    loaded, entries = YOLO(model, task="detect"), []
    for name, file, width, height in frames:
        found = _whole(loaded, file, size[::-1] if size else [height, width], 0.001)
        entries += [
            {"image_id": name, "category_id": int(c), "bbox": [x, y, r - x, b - y], "score": score}
            for x, y, r, b, score, c in found.data.tolist()
        ]
    Path(out).write_text(json.dumps(entries))


def validate(model: str, data: str, side: int) -> float:
    options = {"imgsz": side, "batch": 1, "iou": 0.6, "max_det": 500, "plots": False}
    return timing.seconds(lambda: YOLO(model).val(data=data, **options))


if __name__ == "__main__":
    timing.answer(globals())
