"""A checkpoint alone rebuilds its model. It holds tensors and plain data, and runs no code."""

import pickle
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from skyspeck.detector import Detector
from skyspeck.errors import UserError, require
from skyspeck.factory import build_model, without_download
from skyspeck.hardware import best_device, has_bf16
from skyspeck.inference.predictor import Prediction, Predictor, TorchRunner

KEY = "skyspeck"
FORMAT = 1
PARTS = ("backbone", "neck", "head", "assigner", "loss")
_OWN_PART = re.compile(r"skyspeck\.(backbones|necks|heads|assigners|losses)\.[A-Z]\w*")


@dataclass(frozen=True)
class Stored:
    """What a model needs besides its weights."""

    config: dict[str, Any]
    classes: list[str]
    class_ids: list[int]
    val_fingerprint: str

    def with_weights(self, weights: Mapping[str, Tensor], step: int) -> dict[str, Any]:
        return {"format": FORMAT, **asdict(self), "weights": dict(weights), "step": step}


def read_checkpoint(path: Path) -> dict[str, Any]:
    """From a checkpoint file, or a run's folder for its best."""
    file = path / "checkpoints" / "best.ckpt" if path.is_dir() else path
    require(file.is_file(), f"{file} does not exist. Give a run's folder or a .ckpt file.")
    try:
        checkpoint = torch.load(file, map_location="cpu", weights_only=True, mmap=True)
        version = checkpoint[KEY]["format"]
    except (pickle.UnpicklingError, RuntimeError, OSError, KeyError, TypeError) as error:
        raise UserError(f"{file} is damaged, or is not a skyspeck checkpoint.") from error
    require(version <= FORMAT, f"{file} has format {version}. Upgrade skyspeck to read it.")
    return checkpoint


def load_detector(path: Path, allow: Collection[str] = ()) -> tuple[Detector, Stored]:
    """The weights that were validated. `allow` names the user's own modules that it may import."""
    saved = read_checkpoint(path)[KEY]
    stored = Stored(*(saved[field.name] for field in fields(Stored)))
    for target in _targets([stored.config[part] for part in PARTS]):
        module = target.rpartition(".")[0]
        require(
            bool(_OWN_PART.fullmatch(target)) or module in allow,
            f"{path} wants to run {target}. If you trust that code, pass --allow {module}.",
        )
    detector, _ = build_model(without_download(stored.config), len(stored.classes))
    detector.load_state_dict(saved["weights"])
    return detector.eval(), stored


def _targets(config: Any) -> Iterator[str]:
    if isinstance(config, Mapping):
        if "_target_" in config:
            yield str(config["_target_"])
        config = list(config.values())
    if isinstance(config, list | tuple):
        for each in config:
            yield from _targets(each)


def stored_predictor(detector: Detector, stored: Stored, max_detections: int) -> Predictor:
    """With the scale, tiling and thresholds that validation used, on this machine's best device."""
    device, config = best_device(), stored.config
    bf16 = has_bf16(device) and not str(config["trainer"]["precision"]).startswith("32")
    options = Prediction(**config["predict"])
    runner = TorchRunner(detector.to(device), bf16)
    return Predictor(runner, options, config["data"]["frame_size"], max_detections)
