"""What a run's folder holds besides its curves and checkpoints."""

import json
import platform
import subprocess
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from skyspeck import __version__
from skyspeck.data.augment import Pipeline
from skyspeck.data.images import read_image
from skyspeck.data.pictures import draw_boxes, legend_of, picture, save_picture, sheet
from skyspeck.data.records import Frame
from skyspeck.data.splitting import spread
from skyspeck.evaluation.found import Found
from skyspeck.hardware import device_name
from skyspeck.training.preparation import Prepared

PACKAGES = "torch torchvision lightning timm torchmetrics albumentations hydra-core numpy pillow"
FRAMES_PICTURED = 4
SCORE_PICTURED = 0.25


def provenance(prepared: Prepared) -> dict[str, Any]:
    return {
        "skyspeck": __version__,
        "commit": _commit(),
        "python": platform.python_version(),
        "packages": {name: metadata.version(name) for name in PACKAGES.split()},
        "device": device_name(prepared.device),
        "data": {
            split: {"images": len(frames), "fingerprint": prepared.fingerprints[split]}
            for split, frames in prepared.data.splits.items()
        },
    }


def _commit() -> str | None:
    """Of skyspeck's own checkout, or of the git URL that it was installed from."""
    checkout = Path(__file__).parents[3]
    if (checkout / ".git").exists():
        command = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
        try:
            return subprocess.check_output(
                command, cwd=checkout, text=True, stderr=subprocess.DEVNULL
            ).strip()
        except (OSError, subprocess.CalledProcessError):
            return None
    origin = metadata.distribution("skyspeck").read_text("direct_url.json")
    return json.loads(origin or "{}").get("vcs_info", {}).get("commit_id")


def tile_sheet(pipeline: Pipeline, seed: int, classes: Sequence[str]) -> Image.Image:
    """The first 16 tiles of training."""
    samples = [pipeline(np.random.default_rng([seed, number])) for number in range(16)]
    labels = np.concatenate([sample.labels for sample in samples])
    return picture(sheet([draw_boxes(*each) for each in samples]), legend_of(labels, classes))


def picture_detections(
    folder: Path, frames: Sequence[Frame], found: Sequence[Found], classes: Sequence[str]
) -> None:
    """The same few frames for every model."""
    for number, index in enumerate(spread(len(frames), FRAMES_PICTURED)):
        shown = found[index].keeping(found[index].scores >= SCORE_PICTURED)
        image = draw_boxes(read_image(frames[index].path), shown.boxes, shown.labels)
        save_picture(
            folder / f"detections_{number}.jpg", picture(image, legend_of(shown.labels, classes))
        )
