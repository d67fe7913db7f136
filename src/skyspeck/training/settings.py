"""A job's configuration, checked before anything runs. The defaults are in `conf/`."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    field_validator,
)

from skyspeck.data.augment import Augmentation
from skyspeck.data.opening import Source
from skyspeck.inference.predictor import Prediction
from skyspeck.options import Options, Share


class Data(Source):
    frame_size: Annotated[int, Field(ge=32)] | Literal["auto"] | None
    batch_size: PositiveInt | None
    workers: NonNegativeInt | None
    cache_gb: NonNegativeFloat | None


class Schedule(Options):
    warmup: Share
    hold: Share
    decay: Literal["linear", "cosine", "steps"]
    final: Share


class Optim(Options):
    name: Literal["muon", "adamw", "sgd"]
    lr: PositiveFloat
    momentum: float = Field(ge=0, lt=1)
    weight_decay: NonNegativeFloat
    p2_rate: NonNegativeFloat
    pretrained_rate: NonNegativeFloat
    clip_norm: PositiveFloat | None
    schedule: Schedule


class Trainer(Options):
    max_epochs: PositiveFloat | None
    max_steps: PositiveInt | None
    max_time: PositiveFloat | None  # seconds
    accelerator: Literal["auto", "cpu", "gpu", "cuda"]
    devices: PositiveInt
    precision: Literal["auto", "bf16-mixed", "bf16", "32-true", "32", 32]
    accumulate_grad_batches: PositiveInt
    log_every_n_steps: PositiveInt

    @field_validator("max_time", mode="before")
    @classmethod
    def _seconds(cls, text: Any) -> int | None:
        if text is None:
            return None
        if not re.fullmatch(r"(\d+:)?\d+:\d+:\d+", str(text)):
            raise ValueError("write it as DD:HH:MM:SS, such as 00:00:10:00 for ten minutes")
        parts = reversed(str(text).split(":"))
        return sum(
            int(part) * unit for part, unit in zip(parts, (1, 60, 3600, 86400), strict=False)
        )


class Validation(Options):
    every: PositiveInt | None
    frames: PositiveInt | None
    protocol: str
    bands: tuple[PositiveFloat, ...] | None
    max_detections: PositiveInt | None


class Averaging(Options):
    enabled: bool
    decay: Share


class Callbacks(Options):
    ema: Averaging
    checkpoint_minutes: PositiveFloat


class Wandb(Options):
    project: str
    entity: str | None
    offline: bool
    checkpoint: bool


class Logger(Options):
    wandb: Wandb | None


class Job(Options):
    """How the command line named this job."""

    choices: dict[str, str | None]
    overrides: tuple[str, ...]
    variant: str | None
    baseline: str | None
    sweep: str | None
    label: str
    project: Path  # where the user's own parts are imported from


class Settings(Options):
    seed: NonNegativeInt
    output: Path
    weights: Path | None
    allow: tuple[str, ...]
    levels: Any  # this and the five parts are checked as they are built
    backbone: dict[str, Any]
    neck: dict[str, Any]
    head: dict[str, Any]
    assigner: dict[str, Any]
    loss: dict[str, Any]
    data: Data
    augment: Augmentation
    optim: Optim
    trainer: Trainer
    validation: Validation
    predict: Prediction
    callbacks: Callbacks
    logger: Logger
    job: Job
