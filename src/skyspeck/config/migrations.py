"""The version of each stored format, and the steps that bring an older one up to date.

A change that would alter what a stored file means raises its version here and adds one step. Files
are migrated as they are read, and never rewritten. A step spells out its values, since the
defaults move on.
"""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from skyspeck.runtime.errors import UserError, require

CONFIG_FORMAT = 2
"""Of `config.yaml`, and of the configurations in sweeps, checkpoints and exports."""
MODEL_FORMAT = 2
"""Of checkpoints and exports."""
RESULTS_FORMAT = 1
"""Of `results.json` and `sweep.json`."""
KEY = "skyspeck"
"""Under which a checkpoint or an export holds what is ours."""


def require_readable(version: int, newest: int, file: object) -> None:
    require(version <= newest, f"{file} has format {version}. Upgrade skyspeck to read it.")


def read_versioned(path: Path) -> dict[str, Any]:
    try:
        content = json.loads(path.read_text("utf-8"))
        require_readable(content["format"], RESULTS_FORMAT, path)
    except (ValueError, KeyError, TypeError) as error:
        raise UserError(f"{path} is damaged, or is not skyspeck's. Move it away.") from error
    return content


def migrate_config(config: Mapping[str, Any], file: object) -> dict[str, Any]:
    version, config = config.get("format", 1), dict(config)
    require_readable(version, CONFIG_FORMAT, file)
    for step in (_config_to_2,)[version - 1 :]:
        config = step(config)
    return config | {"format": CONFIG_FORMAT}


def migrate_checkpoint(checkpoint: dict[str, Any], file: object) -> None:
    """In place, for Lightning's own state. `Metadata.read` migrates the configuration."""
    version = checkpoint[KEY]["format"]
    require_readable(version, MODEL_FORMAT, file)
    for step in (_checkpoint_to_2,)[version - 1 :]:
        step(checkpoint)
    checkpoint[KEY]["format"] = MODEL_FORMAT


def _config_to_2(old: dict[str, Any]) -> dict[str, Any]:
    """Optimisers, callbacks and loggers became `_target_`s. An export holds only some blocks."""
    ours = "skyspeck.training"
    new = old | _parts_to_2(old)
    new |= {
        "predict": old["predict"] | {"one_class": False},
        "module": {"_target_": f"{ours}.DetectionModule"},
        "criterion": {"_target_": "skyspeck.criterion.Criterion"},
        "finetune": None,
        "teacher": None,
        "distil": {"maps": 10.0, "scores": 1.0},
        "postprocess": {"_target_": "skyspeck.postprocess.PostProcessor"},
    }
    data = {"hold_out": "name", "follow_budget": False}
    if "optim" not in old:
        return new | {"data": old["data"] | data}
    optim, wandb = dict(old["optim"]), old["logger"]["wandb"]
    name = optim.pop("name")
    targets = {"muon": f"{ours}.optim.Muon", "adamw": "torch.optim.AdamW", "sgd": "torch.optim.SGD"}
    one_machine = {"num_nodes": 1, "strategy": "auto", "profiler": None, "fast_dev_run": False}
    return new | {
        "data": old["data"] | data | {"start_method": None},
        "optim": optim | {"_target_": targets.get(name), "scale_outputs": name != "sgd"},
        "trainer": old["trainer"] | one_machine,
        "callbacks": {
            "checkpoint_minutes": old["callbacks"]["checkpoint_minutes"],
            "ema": {"_target_": f"{ours}.callbacks.EMA", **old["callbacks"]["ema"]},
            "best": {
                "_target_": f"{ours}.callbacks.BestCheckpoint",
                "monitor": "val/AP",
                "mode": None,
            },
        },
        "logger": {"csv": {"_target_": f"{ours}.loggers.CsvLogger"}}
        | ({"wandb": {"_target_": f"{ours}.loggers.WandbLogger", **wandb}} if wandb else {}),
    }


def _parts_to_2(old: dict[str, Any]) -> dict[str, Any]:
    """SPDC's C, HSE, NAM and PAFEN's priors are built in another way by default."""
    if "backbone" not in old:
        return {}
    backbone, neck = dict(old["backbone"]), dict(old["neck"])
    light = {"split": [0.25, 0.5], "light_until": 256}
    if backbone["_target_"] == "skyspeck.backbones.CSPNet" and backbone.get("light"):
        backbone |= light | {"depths": [-(-x // 2) for x in backbone.get("depths", [1, 2, 2, 1])]}
    if backbone["_target_"] == "skyspeck.backbones.Timm" and backbone.get("nam"):
        backbone["nam_rescaled"] = False
    if neck["_target_"] == "skyspeck.necks.SPDC" and neck.get("light", True):
        neck |= light | {"repeats": -(-neck.get("repeats", 1) // 2)}
    if neck["_target_"] in ("skyspeck.necks.FPN", "skyspeck.necks.PSFF") and neck.get("hse"):
        neck["hse_from_identity"] = False
    if neck["_target_"] == "skyspeck.necks.PAFEN":
        neck["centred"] = False
    return {"backbone": backbone, "neck": neck}


def _checkpoint_to_2(checkpoint: dict[str, Any]) -> None:
    """One callback that saved became two, and one endless epoch became many."""
    if "callbacks" not in checkpoint:  # the weights alone
        return
    saves = checkpoint["callbacks"].pop("Checkpoints")
    best = saves.pop("best_ap")
    checkpoint["callbacks"]["BestCheckpoint"] = {"score": best if best >= 0 else None}
    checkpoint["callbacks"]["LastCheckpoint"] = saves
    checkpoint["lr_schedulers"] = [{}]
    batches = checkpoint["loops"]["fit_loop"]["epoch_loop.batch_progress"]
    batches["current"] = {k: v - batches["current"]["ready"] for k, v in batches["current"].items()}
