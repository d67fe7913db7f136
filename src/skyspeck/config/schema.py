"""A job's configuration. The defaults are in `conf/`."""

import re
from collections.abc import Iterator, Mapping
from datetime import timedelta
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from pydantic import (
    ConfigDict,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    field_validator,
)

from skyspeck.config.data import Augmentation, Data
from skyspeck.config.migrations import CONFIG_FORMAT
from skyspeck.config.options import Options, Share, Target, checked
from skyspeck.config.paths import CONF

PARTS = ("backbone", "neck", "head", "assigner", "loss")
ModuleFile = Annotated[str, Field(pattern=r"^[\w-]+(/[\w-]+)*\.py$")]
SHORT_PRECISIONS = {"32": "32-true", "bf16": "bf16-mixed", "16": "16-mixed"}


class OpenOptions(Options):
    """Its further keys go on to the object that it describes."""

    model_config = ConfigDict(extra="allow")

    @property
    def further(self) -> dict[str, Any]:
        return dict(self.model_extra or {})


class Schedule(Options):
    warmup: Share
    hold: Share
    decay: Literal["linear", "cosine", "steps"]
    final: Share


class Optim(OpenOptions):
    target: str = Field(alias="_target_")
    lr: PositiveFloat
    momentum: float | None = Field(ge=0, lt=1)
    weight_decay: NonNegativeFloat | Literal["auto"]
    p2_rate: NonNegativeFloat
    pretrained_rate: NonNegativeFloat
    scale_outputs: bool
    clip_norm: PositiveFloat | None
    schedule: Schedule


class TrainerOptions(OpenOptions):
    max_epochs: PositiveFloat | None
    max_steps: PositiveInt | None
    max_time: str | None
    accelerator: str | Target
    devices: PositiveInt | Literal[-1] | list[NonNegativeInt] | str
    num_nodes: PositiveInt
    strategy: str | Target
    precision: Literal["auto", "32-true", "bf16-mixed", "16-mixed"]
    compile: bool | Literal["graph"] = False
    accumulate_grad_batches: PositiveInt
    log_every_n_steps: PositiveInt
    profiler: str | Target | None
    fast_dev_run: bool | NonNegativeInt

    @field_validator("max_epochs", "max_steps", mode="before")
    @classmethod
    def _no_limit(cls, value: Any) -> Any:
        return None if value == -1 else value  # as Lightning writes it

    @field_validator("precision", mode="before")
    @classmethod
    def _in_full(cls, value: Any) -> Any:
        return SHORT_PRECISIONS.get(str(value), value)

    @field_validator("max_time", mode="before")
    @classmethod
    def _as_text(cls, value: Any) -> Any:
        if isinstance(value, Mapping) and set(value) <= {"days", "hours", "minutes", "seconds"}:
            value = f"00:00:00:{timedelta(**value).total_seconds():.0f}"
        if value is not None and not re.fullmatch(r"(?=.*[1-9])(\d+:){2,3}\d+", str(value)):
            raise ValueError("write it as DD:HH:MM:SS, such as 00:00:10:00 for ten minutes")
        return value

    @property
    def seconds(self) -> int | None:
        parts = reversed(self.max_time.split(":")) if self.max_time else ()
        return sum(int(x) * y for x, y in zip(parts, (1, 60, 3600, 86400), strict=False)) or None


class Finetune(Options):
    rate: PositiveFloat
    new_class_rate: PositiveFloat
    frozen_stride: NonNegativeInt
    frozen_norms: bool


class Distil(Options):
    maps: NonNegativeFloat
    scores: NonNegativeFloat


class Validation(Options):
    every: PositiveInt | None
    times: PositiveInt | None = None
    frames: PositiveInt | None
    protocol: str
    bands: tuple[PositiveFloat, ...] | None
    max_detections: PositiveInt | None


class PredictOptions(Options):
    score: Share = 0.001
    iou: Share = 0.55
    vote: bool = True
    one_class: bool = True
    glance: Annotated[float, Field(gt=0, le=1)] | Literal["auto", False] = False
    augment: bool = False
    tile: int | None = Field(default=None, ge=32, le=8192)
    overlap: NonNegativeInt | None = None
    max_pixels: int = Field(default=2048 * 2048, ge=256 * 256)


class Callbacks(OpenOptions):
    __pydantic_extra__: dict[str, Target | None]
    checkpoint_minutes: PositiveFloat


class JobName(Options):
    """How the command line named a job."""

    choices: dict[str, str | None] = Field(default_factory=dict)
    overrides: tuple[str, ...] = ()
    variant: str | None = None
    baseline: str | None = None
    sweep: str | None = None
    label: str = ""
    project: Path = Path()  # where the user's own parts are imported from
    hydra: dict[str, Any] | None = None  # Hydra's own block, where it has callbacks
    own: dict[str, str] = Field(default_factory=dict)  # the real name of each part chosen as `own`
    code: dict[ModuleFile, str] = Field(default_factory=dict)  # the user's modules
    code_hash: str | None = None  # of those that can change the result


class Parts(Options):
    """All that a model is built from. An exported file, which is built already, has the last."""

    levels: Any = None
    backbone: Target = Field(default_factory=dict)
    neck: Target = Field(default_factory=dict)
    head: Target = Field(default_factory=dict)
    assigner: Target = Field(default_factory=dict)
    loss: Target = Field(default_factory=dict)
    criterion: Target
    postprocess: Target


class Config(Parts):
    """What `skyspeck.compose` returns, with an attribute for each block of the configuration."""

    format: int = CONFIG_FORMAT
    seed: NonNegativeInt
    output: Path
    weights: Path | None
    finetune: Finetune | None = None  # None without `weights`
    teacher: str | None
    distil: Distil
    allow: tuple[str, ...]
    module: Target
    data: Data
    augment: Augmentation
    optim: Optim
    trainer: TrainerOptions
    validation: Validation
    predict: PredictOptions
    callbacks: Callbacks
    logger: dict[str, Target | None]
    job: JobName = JobName()

    @property
    def model(self) -> Parts:
        """The levels, the five parts, the criterion and the post-processor."""
        return Parts(**{name: getattr(self, name) for name in Parts.model_fields})

    def flat(self) -> dict[str, Any]:
        """Every value under its dotted name."""
        return dict(_flattened(self.plain()))


def _flattened(block: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in block.items():
        if isinstance(value, Mapping):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


@cache
def _shipped() -> dict[str, Any]:
    def read(name: str) -> dict[str, Any]:
        return yaml.load((CONF / f"{name}.yaml").read_text("utf-8"), yaml.CSafeLoader)

    main = read("config")
    groups = {k: v for entry in main["defaults"][1:] for k, v in entry.items()}
    blocks = {x: read(f"{x}/{groups[x]}") for x in ("data", "augment", "optim", "trainer")}
    return {
        k: v
        for k, v in main.items()
        if k in Config.model_fields and k not in ("levels", "finetune")
    } | blocks


def with_defaults(**blocks: Any) -> Config:
    """These blocks, with the shipped defaults for the keys that they lack. It needs no Hydra."""
    merged = dict(_shipped())
    for name, block in blocks.items():
        block = block.plain() if isinstance(block, Options) else block
        merges = isinstance(block, dict) and name in ("data", "trainer")
        merged[name] = merged[name] | block if merges else block
    return checked(Config, merged)
