"""Everything that can be read, built and checked before training starts."""

from pathlib import Path
from typing import Any

import torch

from skyspeck.criterion import fit_to_objects, unused_mechanisms
from skyspeck.data.augment import Pipeline
from skyspeck.data.images import scaled_size
from skyspeck.data.opening import open_for_training
from skyspeck.data.preloading import cache_bytes, preload, preload_shared
from skyspeck.data.splitting import spread
from skyspeck.data.store import FrameStore
from skyspeck.data.survey import suited_frame_size, suited_side, usual_size
from skyspeck.errors import require
from skyspeck.evaluation.protocols import PROTOCOLS, protocol_for
from skyspeck.factory import build_model, import_from, without_download
from skyspeck.hardware import best_device, uses_bf16
from skyspeck.inference.checkpoint import read_stored
from skyspeck.inference.stored import Stored
from skyspeck.options import checked
from skyspeck.training.budget import steps_allowed
from skyspeck.training.finetuning import load_weights
from skyspeck.training.settings import Settings

WHOLE_FRAME_SIDE = 640
FEWEST_CELLS = 8
"""Along a tile, in the backbone's last map. With fewer, most cells would see the tile's edge."""
BATCH_PIXELS = {"cpu": 320_000, "cuda": 1_280_000}
FEWEST_TILES = 8
TRAINED_PER_VALIDATED = 15
"""Pixels between validations, for each one that a validation reads: about 3% of a run's time."""
FEWEST_STEPS_BETWEEN = 500


class Prepared:
    def __init__(self, config: dict[str, Any], resuming: bool = False) -> None:
        self.config = config
        self.settings = settings = checked(Settings, config)
        import_from(settings.job.project)
        self.device = _device(settings.trainer.accelerator, settings.trainer.devices)
        self.bf16 = uses_bf16(settings.trainer.precision, self.device)

        self.data = open_for_training(settings.data)
        self.frames = self.data.splits["val"]
        self.fingerprints = {split: self.data.fingerprint(split) for split in self.data.splits}
        options = settings.validation
        self.protocol = protocol_for(
            options.protocol, self.frames, options.bands, options.max_detections
        )
        chosen = spread(len(self.frames), options.frames or len(self.frames))
        self.subset = [self.frames[index] for index in chosen]

        torch.manual_seed(settings.seed)
        parts = without_download(config) if settings.weights else config
        self.detector, self.criterion = build_model(parts, len(self.data.classes))
        self.detector.to(memory_format=torch.channels_last)
        self.frame_size = self._frame_size()
        self.store = FrameStore(self.data.splits["train"], self.frame_size)
        self.pipeline = Pipeline(self.store, settings.augment, self._side())
        pixels = BATCH_PIXELS[self.device.type]
        self.batch_size = settings.data.batch_size or max(
            pixels // self.pipeline.size**2, FEWEST_TILES
        )
        fit_to_objects(self.detector, self.criterion, torch.from_numpy(self.store.object_sizes))
        if settings.weights and not resuming:
            source, weights = read_stored(settings.weights, settings.allow)
            loaded = load_weights(self.detector, self.data.classes, weights, source.classes)
            self.data.notes.append(f"From {settings.weights}: {loaded}")
        require(
            self.batch_size > 1 or self.detector.head.levels[-1].stride < self.pipeline.size,
            "BatchNorm cannot train on one tile whose last map is 1 x 1. Raise data.batch_size.",
        )

        tiles = self.batch_size * settings.trainer.accumulate_grad_batches
        self.pixels_per_step = tiles * settings.trainer.devices * self.pipeline.size**2
        self.steps = steps_allowed(settings.trainer, self.store.pixels / self.pixels_per_step)
        sizes = [scaled_size(x.width, x.height, self.frame_size) for x in self.frames]
        plans = (settings.predict.plan(*size, self.detector.tile) for size in sizes)
        self.frame_pixels = sum(plan.pixels for plan in plans) / len(sizes)
        # Counted in the frames' own pixels, so that every model validates equally often.
        read = sum(sizes[index][0] * sizes[index][1] for index in chosen)
        self.validate_every = options.every or max(
            round(TRAINED_PER_VALIDATED * read / self.pixels_per_step), FEWEST_STEPS_BETWEEN
        )

    def _frame_size(self) -> int | None:
        asked = self.settings.data.frame_size
        if isinstance(asked, int):
            return asked
        if not self.settings.augment.tile.enabled:
            return self._side()  # frames shrink to the input, in prediction as in training
        if asked and (side := suited_frame_size(self.data)):
            self.data.notes.append(
                f"Objects grow with their frames here, so each frame is scaled to {side} px. "
                "data.frame_size=null keeps native resolution."
            )
            return side
        return None

    def _side(self) -> int:
        """Of a training input: the model's, the user's, or what suits the objects and the model."""
        tile = self.settings.augment.tile
        if chosen := self.detector.input_size or tile.size:
            return chosen
        if not tile.enabled:
            return WHOLE_FRAME_SIDE
        deepest = int(self.detector.backbone.levels[-1].stride)
        return max(suited_side(self.store.object_sizes), FEWEST_CELLS * deepest)

    def stored(self) -> Stored:
        sides = [max(x.width, x.height) for x in (*self.store.frames, *self.frames)]
        return Stored(
            self.config,
            self.data.classes,
            self.data.file_ids,
            self.data.file_places,
            self.fingerprints["val"],
            self.protocol.max_detections,
            list(usual_size(self.frames)),
            self.frame_size,
            [min(sides), max(sides)],
        )

    def load_images(self, shelf: Path | None = None) -> None:
        gigabytes, ranks = self.settings.data.cache_gb, self.settings.trainer.devices
        if shelf:
            preload_shared(self.store, gigabytes, self.frames, shelf)
        else:
            preload(self.store, cache_bytes(gigabytes) / ranks, self.frames)

    def notes(self) -> list[str]:
        """What the user should know before waiting for the result."""
        notes = [*self.data.notes, *unused_mechanisms(self.detector, self.criterion)]
        asked = {override.partition("=")[0] for override in self.settings.job.overrides}
        if "optim.p2_rate" in asked and 2 not in self.settings.levels:
            notes.append("optim.p2_rate has no effect: the levels have no P2.")
        if "augment.tile.size" in asked and self.detector.input_size:
            notes.append(
                f"augment.tile.size has no effect: this model takes {self.pipeline.size} px."
            )
        if self.protocol.max_detections > PROTOCOLS[self.protocol.name].max_detections:
            notes.append(
                f"Scoring counts up to {self.protocol.max_detections} detections an image."
            )
        return notes


def _device(accelerator: str, count: int) -> torch.device:
    device = torch.device("cpu") if accelerator == "cpu" else best_device()
    gpus = torch.cuda.device_count()
    require(
        gpus >= count or (device.type == "cpu" and accelerator in ("auto", "cpu")),
        f"This job needs {count} CUDA device(s) and finds {gpus}. Lower trainer.devices, or pass "
        "trainer.accelerator=cpu.",
    )
    return device
