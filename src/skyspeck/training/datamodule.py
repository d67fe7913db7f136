"""A labelled folder as a LightningDataModule."""

import math
import statistics
from collections.abc import Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import lightning as L
from torch.utils.data import DataLoader, DistributedSampler

from skyspeck.config.data import Augmentation, Data
from skyspeck.config.schema import with_defaults
from skyspeck.data.augment import Pipeline
from skyspeck.data.batches import Batches
from skyspeck.data.cache import fill_cache
from skyspeck.data.dataset import DataSet, Frame, HeldOut
from skyspeck.data.rasters import open_raster
from skyspeck.data.sizes import Demands, InputSizes, input_sizes
from skyspeck.data.source import open_for_training
from skyspeck.data.splits import spread
from skyspeck.data.store import FrameStore
from skyspeck.runtime.console import say
from skyspeck.training.loaders import Tickets, WholeFrames, loader, spare_cores

BATCH_PIXELS_ON_CPU, BATCH_PIXELS = (320_000, 1_280_000), (1_280_000, 3_840_000)
"""The least and the most."""
FEWEST_TILES = 8


class DetectionDataModule(L.LightningDataModule):
    """Trains on augmented tiles, and validates, tests and predicts on whole frames.

    An epoch draws as many pixels as the training frames hold.

    Args:
        data: a data set's folder, or the `data` block of a configuration.
        augment: the `augment` block; by default the shipped one.
        seed: with a tile's number, it fixes that tile.
        val_frames: how many of the validation frames to use during training; by default all.
        held_out: what an earlier run held out, as its model's `metadata.held_out` has it.
    """

    def __init__(
        self,
        data: Data | str | PathLike[str],
        augment: Augmentation | None = None,
        seed: int = 0,
        val_frames: int | None = None,
        held_out: HeldOut | None = None,
    ) -> None:
        super().__init__()
        config = with_defaults(data=data if isinstance(data, Data) else {"root": Path(data)})
        self.options, self.augment = config.data, augment or config.augment
        self.seed, self.val_frames, self.held_out = seed, val_frames, held_out
        self.demands = Demands()
        self._loaded = False

    @cached_property
    def dataset(self) -> DataSet:
        """The labels, read on first use. Frames are held out where there is no validation split."""
        return open_for_training(self.options, self.held_out)

    @property
    def classes(self) -> list[str]:
        """The names that labels count in."""
        return self.dataset.classes

    @cached_property
    def fingerprints(self) -> dict[str, str]:
        return {split: self.dataset.fingerprint(split) for split in self.dataset.splits}

    def suit(self, demands: Demands) -> None:
        """Cut tiles that a model with these demands can take. `DetectionModule` calls it."""
        if demands != self.demands:
            self.demands, self._loaded = demands, False
            for stale in ("sizes", "store", "pipeline"):
                vars(self).pop(stale, None)

    @cached_property
    def sizes(self) -> InputSizes:
        """The long side of a frame, and the side of a tile."""
        return input_sizes(self.dataset, self.options.frame_size, self.augment.tile, self.demands)

    @cached_property
    def store(self) -> FrameStore:
        return FrameStore(self.dataset.splits["train"], self.sizes.frame_size)

    @cached_property
    def pipeline(self) -> Pipeline:
        """Draws one training tile from a random generator."""
        return Pipeline(self.store, self.augment, self.sizes.side)

    @property
    def metres_per_pixel(self) -> float | None:
        """On the ground at training scale, where the frames are GeoTIFFs."""
        store, known = self.store, []
        for index in spread(len(store), 15):
            frame = store.frames[index]
            raster = open_raster(frame.path)
            if raster and raster.metres_per_pixel:
                known.append(raster.metres_per_pixel * frame.width / store.sizes[index][0])
        return statistics.median(known) if known else None

    @property
    def val_subset(self) -> list[Frame]:
        frames = self.dataset.splits["val"]
        return [frames[index] for index in spread(len(frames), self.val_frames or len(frames))]

    def batch_size(self, device_type: str) -> int:
        """Tiles in a batch, on each device."""
        tiles = self.batch_pixels(device_type) // self.sizes.side**2
        return self.options.batch_size or max(tiles, FEWEST_TILES)

    def batch_pixels(self, device_type: str) -> int:
        """What a batch aims at. A longer run affords steadier steps."""
        least, most = BATCH_PIXELS_ON_CPU if device_type == "cpu" else BATCH_PIXELS
        return int(min(max(BATCH_PIXELS_ON_CPU[0] * self.demands.stretch ** (1 / 3), least), most))

    def load_images(self) -> None:
        """Decode the training frames that the cache lacks and has room for. Check all others."""
        if not self._loaded:
            options, val = self.options, self.dataset.splits["val"]
            fill_cache(self.store, options.cache_gb, options.cache_disk_gb, val)
            self._loaded = True

    @property
    def _device_type(self) -> str:
        return self.trainer.strategy.root_device.type if self.trainer else "cpu"

    def _loader(self, items: Any, order: Any, **options: Any) -> DataLoader[Any]:
        workers = self.options.workers
        if workers is None:  # on a CPU, workers would only take the network's cores
            on_cpu = self.trainer is None or self._device_type == "cpu"
            workers = 0 if on_cpu else spare_cores(self.trainer.num_devices if self.trainer else 1)
        return loader(items, order, workers, self.options.start_method, **options)

    def train_dataloader(self) -> DataLoader[Any]:
        trainer, batch_size = self.trainer, self.batch_size(self._device_type)
        self.load_images()
        accumulate = trainer.accumulate_grad_batches if trainer else 1
        tiles = batch_size * accumulate * (trainer.world_size if trainer else 1)
        steps = math.ceil(self.store.pixels / tiles / self.sizes.side**2)
        return self._loader(
            Batches(self.pipeline, batch_size, self.seed),
            Tickets(trainer, batch_size, steps * accumulate),
            pin_memory=self._device_type == "cuda",
        )

    def _scored(self, frames: Sequence[Frame], split: str) -> DataLoader[Any]:
        """Every rank gets as many frames as the others. The metric drops the repeats."""
        items, trainer = WholeFrames(frames, self.classes, split), self.trainer
        ranks = (trainer.world_size, trainer.global_rank) if trainer else (1, 0)
        return self._loader(items, DistributedSampler(items, *ranks, shuffle=False))

    def val_dataloader(self, subset: bool = False) -> DataLoader[Any]:
        fitting = self.trainer is not None and self.trainer.state.fn == "fit"
        return self._scored(
            self.val_subset if fitting or subset else self.dataset.splits["val"], "val"
        )

    @cached_property
    def _held_back(self) -> str:
        if "test" in self.dataset.splits:
            return "test"
        say(f"Note: {self.dataset.root} has no test split, so the validation frames stand in.")
        return "val"

    def test_dataloader(self) -> DataLoader[Any]:
        return self._scored(self.dataset.splits[self._held_back], self._held_back)

    def predict_dataloader(self) -> DataLoader[Any]:
        split = self._held_back
        return self._loader(WholeFrames(self.dataset.splits[split], self.classes, split), None)
