"""A checkpoint alone rebuilds its model. It holds tensors and plain data, and runs no code."""

import pickle
import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from skyspeck.constants import PARTS
from skyspeck.detector import Detector
from skyspeck.errors import UserError, require
from skyspeck.factory import build_model, import_from, without_download
from skyspeck.inference.stored import KEY, Stored

_OWN_PART = re.compile(r"skyspeck\.(backbones|necks|heads|assigners|losses)\.[A-Z]\w*")


def read_checkpoint(path: Path) -> dict[str, Any]:
    """From a checkpoint file, or a run's folder for its best."""
    file = path / "checkpoints" / "best.ckpt" if path.is_dir() else path
    require(file.is_file(), f"{file} does not exist. Give a run's folder or a .ckpt file.")
    try:
        checkpoint = torch.load(file, map_location="cpu", weights_only=True, mmap=True)
        Stored.of(checkpoint[KEY], file)
    except (pickle.UnpicklingError, RuntimeError, OSError, KeyError, TypeError) as error:
        raise UserError(f"{file} is damaged, or is not a skyspeck checkpoint.") from error
    return checkpoint


def read_stored(path: Path, allow: Collection[str] = ()) -> tuple[Stored, dict[str, Tensor]]:
    """With the weights that were validated. `allow` names the modules that its parts may be in."""
    saved = read_checkpoint(path)[KEY]
    stored = Stored.of(saved, path)
    parts = [stored.config[part] for part in PARTS]
    for target in _targets(parts):
        module = target.rpartition(".")[0]
        require(
            bool(_OWN_PART.fullmatch(target)) or module in allow,
            f"{path} wants to run {target}. If you trust that code, pass --allow {module}, "
            f"or allow=[{module}] to train.",
        )
    # timm reads a prefix such as hf-hub: as a place to fetch a model from.
    require(":" not in str(parts[0].get("name")), f"{path} names a backbone outside timm.")
    return stored, saved["weights"]


def load_detector(path: Path, allow: Collection[str] = ()) -> tuple[Detector, Stored]:
    stored, weights = read_stored(path, allow)
    if allow:
        import_from(Path.cwd())  # never from a folder that the checkpoint names
    detector, _ = build_model(without_download(stored.config), len(stored.classes))
    detector.load_state_dict(weights)
    return detector.eval(), stored


def _targets(config: Any) -> Iterator[str]:
    if isinstance(config, Mapping):
        if "_target_" in config:
            yield str(config["_target_"])
        config = list(config.values())
    if isinstance(config, list | tuple):
        for each in config:
            yield from _targets(each)
