"""`skyspeck.load`: a trained model, ready for any frame."""

from collections.abc import Collection
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from skyspeck.data.images import as_rgb, read_image
from skyspeck.data.pixels import Pixels
from skyspeck.data.rasters import open_raster
from skyspeck.errors import require
from skyspeck.hardware import best_device, reuse_freed_memory
from skyspeck.inference.checkpoint import load_detector
from skyspeck.inference.exported import RUNNERS
from skyspeck.inference.predictor import CONFIDENT, Predictor
from skyspeck.inference.runners import Runner
from skyspeck.inference.stored import Stored


@dataclass(frozen=True)
class Result:
    """One image's detections, best first."""

    boxes: np.ndarray  # (N, 4) left, top, right, bottom, in the upright image's pixels
    scores: np.ndarray
    labels: np.ndarray  # places in the model's `classes`
    names: list[str]

    def __len__(self) -> int:
        return len(self.scores)


@dataclass(frozen=True)
class Model:
    stored: Stored
    runner: Runner

    @property
    def classes(self) -> list[str]:
        return self.stored.classes

    def predictor(self, conf: float = CONFIDENT, **options: Any) -> Predictor:
        """`options` are those of the `predict` block. None keeps the model's own."""
        changes = {name: value for name, value in options.items() if value is not None}
        return self.stored.predictor(self.runner, score=conf, **changes)

    def predict(
        self,
        image: str | PathLike[str] | np.ndarray,
        conf: float = CONFIDENT,
        *,
        iou: float | None = None,
        tile: int | None = None,
        overlap: int | None = None,
        max_pixels: int | None = None,
    ) -> Result:
        """From a file, or an array of (H, W) or (H, W, channels) in RGB order."""
        predictor = self.predictor(conf, iou=iou, tile=tile, overlap=overlap, max_pixels=max_pixels)
        found = predictor(_pixels_of(image))
        labels = found.labels.numpy()
        names = [self.classes[label] for label in labels.tolist()]
        return Result(found.boxes.numpy(), found.scores.numpy(), labels, names)


def _pixels_of(image: Any) -> np.ndarray | Pixels:
    if isinstance(image, str | PathLike):
        path = Path(image).expanduser()
        return open_raster(path) or read_image(path)
    values = np.asarray(image.convert("RGB") if getattr(image, "palette", None) else image)
    require(
        values.size > 0 and (values.ndim == 2 or (values.ndim == 3 and values.shape[2] <= 4)),
        f"An image is (height, width) or (height, width, channels), and this is {values.shape}.",
    )
    return as_rgb(values)


def load(path: str | PathLike[str], allow: Collection[str] = (), float32: bool = False) -> Model:
    """From a run's folder, a checkpoint, or an exported file.

    Args:
        allow: modules of yours that a checkpoint may run.
        float32: do not use bf16 where the device has it.
    """
    path = Path(path).expanduser()
    require(path.exists(), f"{path} does not exist. Give a run's folder, or a model's file.")
    reuse_freed_memory()
    if path.is_file() and path.suffix.lower() in RUNNERS:
        exported = RUNNERS[path.suffix.lower()](path, float32)
        return Model(exported.stored, exported)
    detector, stored = load_detector(path, [allow] if isinstance(allow, str) else allow)
    return Model(stored, stored.runner(detector.to(best_device()), float32))
