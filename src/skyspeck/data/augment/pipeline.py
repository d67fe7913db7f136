"""The steps in their order."""

from typing import Any

import numpy as np

from skyspeck.data.augment.appearance import HSV, Albumentations, Flip, flip, jitter
from skyspeck.data.augment.mixing import CopyPaste, MixUp, Mosaic, Paster, mix_up, mosaic
from skyspeck.data.augment.sample import Sample
from skyspeck.data.augment.tiling import Tiler, Tiling
from skyspeck.data.store import FrameStore
from skyspeck.data.survey import suited_side
from skyspeck.errors import UserError
from skyspeck.factory import build
from skyspeck.options import Options


class Augmentation(Options):
    """Every step is off unless it is set. The `augment` group holds the defaults for training."""

    tile: Tiling = Tiling()
    mosaic: Mosaic = Mosaic()
    copy_paste: CopyPaste = CopyPaste()
    mixup: MixUp = MixUp()
    hsv: HSV = HSV()
    flip: Flip = Flip()
    transforms: tuple[dict[str, Any], ...] = ()


class Pipeline:
    """Draws square training samples. `size` overrides the tile's, for a model that needs to."""

    def __init__(self, store: FrameStore, options: Augmentation, size: int | None = None) -> None:
        self.options = options
        self.size = size or options.tile.size or suited_side(store.object_sizes)
        self.tiler = Tiler(store, options.tile)
        self.paster = Paster(store, options.copy_paste)
        self.extra = None
        if options.transforms:
            try:
                transforms = [build("augment.transforms", each) for each in options.transforms]
                self.extra = Albumentations(transforms)
            except (ValueError, TypeError) as error:
                raise UserError(f"augment.transforms: {' '.join(str(error).split())}") from error

    def __call__(self, rng: np.random.Generator, progress: float = 0.0) -> Sample:
        options = self.options
        sample = self._tile(rng, progress)
        if rng.random() < options.copy_paste.probability:
            sample = self.paster(sample, rng)
        if rng.random() < options.mixup.probability:
            sample = mix_up(sample, self._tile(rng, progress), rng)
        sample = flip(jitter(sample, options.hsv, rng), options.flip, rng)
        return self.extra(sample, rng) if self.extra else sample

    def _tile(self, rng: np.random.Generator, progress: float) -> Sample:
        options = self.options.mosaic
        if rng.random() < options.probability and progress < 1 - options.off_for_last:
            return mosaic(self.tiler, rng, self.size)
        return self.tiler(rng, self.size, self.size)
