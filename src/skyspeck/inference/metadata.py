"""What a checkpoint or an exported file holds besides its weights."""

import re
from collections.abc import Collection, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, Self

from skyspeck.config.migrations import MODEL_FORMAT, migrate_config, require_readable
from skyspeck.config.schema import Config, PredictOptions, with_defaults
from skyspeck.data.dataset import HeldOut
from skyspeck.data.origin import Origin
from skyspeck.inference.scale import Scale
from skyspeck.runtime.errors import require
from skyspeck.runtime.imports import importing_from
from skyspeck.runtime.own_code import files_of, gather, targets_in

MOST_CLASS_PIXELS = 2**29
_OURS = re.compile(
    r"skyspeck\.(backbones|necks|heads|assigners|losses)\.[A-Z]\w*"
    r"|skyspeck\.(criterion\.Criterion|postprocess\.PostProcessor|training\.DetectionModule)"
)


@dataclass(frozen=True)
class Metadata:
    config: Config
    classes: list[str]
    class_ids: list[int]  # as the label files number them
    class_places: list[int]  # in the label files' list, from 0
    val_fingerprint: str
    max_detections: int
    usual_size: list[int]  # the commonest validation frame's width and height
    frame_size: int | None  # the long side that frames were scaled to
    side_range: list[int]  # the shortest and longest that they had before
    train_fingerprint: str | None = None
    held_out: HeldOut | None = None
    metres_per_pixel: float | None = None  # on the ground, at training scale
    thresholds: dict[str, float] | None = None  # each class's, for `conf="best"`
    gate: float | None = None  # what validation chose for `predict.glance=auto`

    def plain(self) -> dict[str, Any]:
        return {"format": MODEL_FORMAT, **vars(self), "config": self.config.plain()}

    @classmethod
    def read(cls, saved: Mapping[str, Any], file: object) -> Self:
        require_readable(saved["format"], MODEL_FORMAT, file)
        config = with_defaults(**migrate_config(saved["config"], file))
        return cls(config, **{x.name: saved[x.name] for x in fields(cls)[1:] if x.name in saved})

    @property
    def origin(self) -> Origin:
        return Origin(
            classes=self.classes,
            data=self.config.data.source,
            validation=self.config.validation,
            val_fingerprint=self.val_fingerprint,
            held_out=self.held_out,
        )

    @property
    def scale(self) -> Scale:
        shortest, longest = self.side_range
        return Scale(
            self.frame_size, shortest, longest, max(self.usual_size), self.metres_per_pixel
        )

    @property
    def predict(self) -> PredictOptions:
        """With what the configuration leaves to the model filled in."""
        options, changes = self.config.predict, dict[str, Any]()
        if options.glance == "auto":
            changes["glance"] = self.gate or False
        # A pass holds a score for each prior and class, so many classes get smaller passes.
        most = max(MOST_CLASS_PIXELS // len(self.classes), 512 * 512)
        if most < options.max_pixels == PredictOptions().max_pixels:
            changes["max_pixels"] = most
        return options.model_copy(update=changes)

    def predicting(self, **changes: Any) -> Self:
        """With these changes to its `predict` options."""
        options = self.config.predict.model_copy(update=changes)
        return replace(self, config=self.config.model_copy(update={"predict": options}))

    @property
    def in_float32(self) -> bool:
        return self.config.trainer.precision == "32-true"

    def require_trusted(
        self, blocks: Collection[str], allow: Collection[str], file: object
    ) -> None:
        """A file must not choose the code that runs. `allow` names the modules that it may."""
        for target in targets_in([getattr(self.config, name) for name in blocks]):
            module = target.rpartition(".")[0]
            whose = ", from its own copy" * bool(self.config.job.code.keys() & files_of(module))
            require(
                bool(_OURS.fullmatch(target)) or module in allow,
                f"{file} wants to run {target}{whose}. If you trust that code, pass --allow "
                f"{module}, or allow=[{module}] to train.",
            )
        # timm reads a prefix such as hf-hub: as a place to fetch a model from.
        name = str(self.config.backbone.get("name"))
        require(":" not in name, f"{file} names a backbone outside timm.")

    def importing(self, allow: Collection[str]) -> AbstractContextManager[None]:
        """The allowed modules, as they were in training. Others come from the working folder."""
        code = gather(allow, self.config.job.code)
        return importing_from(Path.cwd(), code) if allow else nullcontext()
