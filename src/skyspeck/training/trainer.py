"""The `trainer`, `callbacks` and `logger` blocks as a Lightning `Trainer`."""

import logging
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import lightning as L
import torch
from lightning.fabric.utilities.exceptions import MisconfigurationException
from lightning.pytorch.callbacks import ProgressBar
from lightning.pytorch.loggers import Logger
from lightning.pytorch.plugins import CheckpointIO, ClusterEnvironment, Precision
from lightning.pytorch.strategies import DDPStrategy, DeepSpeedStrategy, SingleDeviceStrategy

from skyspeck.config.options import Target
from skyspeck.config.schema import Callbacks, TrainerOptions
from skyspeck.config.targets import parameters_of, prepare
from skyspeck.runtime.errors import UserError, did_you_mean, in_one_line, require
from skyspeck.runtime.hardware import fastest_dtype
from skyspeck.training.callbacks import Budget, BudgetBar, LastCheckpoint, LossLog
from skyspeck.training.callbacks.checkpoints import AtomicCheckpointIO
from skyspeck.training.cluster import Hardware, accelerator_of, environment_for

REFUSED = {
    "callbacks": "Use the `callbacks` group, as in +callbacks.NAME._target_=CLASS",
    "logger": "Use the `logger` group, as in logger=tensorboard",
    "default_root_dir": "It is the run's folder: set `output` or hydra.run.dir",
    "enable_checkpointing": "A run's scores and its resuming both need checkpoints",
    "barebones": "It turns off the checkpoints and logs that a run consists of",
    "overfit_batches": "Tiles are drawn afresh for each batch. Use a small folder and augment=none",
    "model_registry": "Checkpoints stay in the run's folder",
}
PRECISIONS = {torch.bfloat16: "bf16-mixed", torch.float16: "16-mixed", torch.float32: "32-true"}
HARMLESS = (
    ".*does not have many workers",  # on a CPU they would take the network's cores
    ".*smaller than the logging interval",  # steps are counted across epochs
    ".*in eval mode at the start of training",  # frozen norms
    ".*resuming from a checkpoint that ended before the epoch ended",  # batches are numbered
    ".*isinstance.treespec, LeafSpec",  # Lightning's own use of PyTorch
)


@contextmanager
def without_noise() -> Iterator[None]:
    """Lightning's warnings are shown, but for its greetings and those that do not hold here."""
    logs = [logging.getLogger(f"lightning.{name}") for name in ("pytorch", "fabric")]
    levels = [log.level for log in logs]
    with warnings.catch_warnings():
        for message in HARMLESS:
            warnings.filterwarnings("ignore", message)
        for log in logs:
            log.setLevel(logging.WARNING)
        try:
            yield
        finally:
            for log, level in zip(logs, levels, strict=True):
                log.setLevel(level)


@contextmanager
def _blaming(option: str) -> Iterator[None]:
    try:
        yield
    except (MisconfigurationException, ValueError, TypeError, ImportError) as error:
        raise UserError(f"{option}: {in_one_line(error)}") from error


def _built(group: str, blocks: Mapping[str, Target | None], kind: type, **ours: Any) -> list[Any]:
    """`ours` go to each class that takes them and is not given its own."""
    built = []
    for name, block in blocks.items():
        if block is not None:
            make = prepare(f"{group}.{name}", block)
            taken = {key: value for key, value in ours.items() if key in parameters_of(make.func)}
            with _blaming(f"{group}.{name}"):
                built.append(make(**(taken | make.keywords)))
            require(
                isinstance(built[-1], kind),
                f"{group}.{name}._target_ must name a subclass of Lightning's {kind.__name__}.",
            )
    return built


def build_loggers(blocks: Mapping[str, Target | None], folder: Path) -> list[Logger]:
    return _built("logger", blocks, Logger, save_dir=folder)


def build_callbacks(options: Callbacks, budget: Budget) -> list[L.Callback]:
    """The last checkpoint comes last, so that it holds what the others have just decided."""
    chosen = _built("callbacks", options.further, L.Callback)
    return [budget, LossLog(), *chosen, LastCheckpoint(options.checkpoint_minutes)]


def build_trainer(
    options: TrainerOptions,
    hardware: Hardware,
    callbacks: list[L.Callback],
    folder: Path,
    **schedule: Any,
) -> L.Trainer:
    """`schedule` holds the limits and the validation interval, in Lightning's terms."""
    known = parameters_of(L.Trainer)
    for name in options.further:
        require(name not in REFUSED, f"trainer.{name} cannot be set. {REFUSED.get(name)}.")
        hint = did_you_mean(f"trainer.{name}", (f"trainer.{each}" for each in known))
        require(name in known, f"trainer.{name} is not an option.{hint}")
    given = {key: value for key, value in options.plain().items() if not key.startswith("max_")}
    given["accelerator"] = accelerator_of(options)
    del given["compile"]
    if options.precision == "auto":
        given["precision"] = PRECISIONS[fastest_dtype(hardware.device)]
    if options.strategy == "auto" and hardware.ranks > 1:
        given["strategy"] = "ddp"
    if {"val_check_interval", "check_val_every_n_epoch"} & given.keys():
        del schedule["val_check_interval"]
        if not isinstance(given.get("val_check_interval"), int):
            del schedule["check_val_every_n_epoch"]
    with _blaming("trainer"):
        given = prepare("trainer", {"_target_": "lightning.Trainer", **given}).keywords

    plugins = given.pop("plugins", None) or []
    plugins = plugins if isinstance(plugins, list) else [plugins]
    if any(isinstance(each, Precision) for each in plugins):
        del given["precision"]
    if not any(isinstance(each, CheckpointIO) for each in plugins):
        plugins.append(AtomicCheckpointIO())
    if not any(isinstance(each, ClusterEnvironment) for each in plugins):
        plugins.append(environment_for(options, hardware))
    has_bar = any(isinstance(each, ProgressBar) for each in callbacks)
    bar = [] if has_bar or given.get("enable_progress_bar") is False else [BudgetBar()]
    ours: dict[str, Any] = {
        "num_sanity_val_steps": 0,
        "sync_batchnorm": hardware.ranks > 1,
        "enable_model_summary": False,
        "enable_autolog_hparams": False,
    }
    with _blaming("trainer"):
        trainer = L.Trainer(
            **(ours | schedule | given),
            callbacks=[*callbacks, *bar],
            plugins=plugins,
            logger=False,
            default_root_dir=folder,
        )
    require(
        not options.compile or hardware.ranks == 1 or given.get("sync_batchnorm") is False,
        "Norms that are synced between devices cannot be recorded. Pass trainer.compile=false or "
        "trainer.sync_batchnorm=false.",
    )
    strategy = trainer.strategy
    plain_ddp = isinstance(strategy, DDPStrategy) and strategy._start_method == "popen"
    require(
        isinstance(strategy, SingleDeviceStrategy)
        or (plain_ddp and not isinstance(strategy, DeepSpeedStrategy)),
        f"trainer.strategy={options.strategy} cannot be used: each rank must hold the whole model, "
        "in a process that is started already. Use ddp, or one of its variants that do not spawn.",
    )
    return trainer
