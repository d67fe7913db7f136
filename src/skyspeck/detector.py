"""A backbone, a neck and a head, each built from what the one before declares."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import cast

import torch
from torch import Tensor, nn

from skyspeck.backbones import Backbone
from skyspeck.heads import Head
from skyspeck.layers.fold import fold
from skyspeck.logits import Logits
from skyspeck.necks import Neck
from skyspeck.runtime.errors import require
from skyspeck.structures import Predictions


class Detector(nn.Module):
    """RGB images with values of 0 to 255, of any dtype, to `Predictions`.

    Each part is given as its class, or as a `functools.partial` that holds its options.

    Args:
        backbone: is built from the strides that the neck reads.
        neck: is built from the backbone's levels.
        head: is built from the neck's levels.
        classes: how many there are.
        levels: of the pyramid. Level n has stride 2 ** n.
        logits: what the logits mean, as the loss declares it.
    """

    mean: Tensor
    std: Tensor

    def __init__(
        self,
        backbone: Callable[..., Backbone],
        neck: type[Neck] | partial[Neck],
        head: Callable[..., Head],
        classes: int,
        levels: Sequence[int] = (3, 4, 5),
        logits: Logits = Logits.SIGMOID,
    ) -> None:
        super().__init__()
        in_range = len(levels) > 0 and 1 <= levels[0] <= 5 and levels[-1] <= 8
        require(
            in_range and all(fine + 1 == coarse for fine, coarse in pairwise(levels)),
            f"levels={list(levels)} must count up in ones, from 1-5 to at most 8: [2,3,4,5].",
        )
        strides = [2**level for level in levels]
        reads = cast(type[Neck], getattr(neck, "func", neck)).reads
        self.backbone = backbone(strides=reads(strides))
        self.neck = neck(inputs=self.backbone.levels, strides=strides)
        self.head = head(levels=self.neck.levels, classes=classes, logits=logits)
        for name in ("mean", "std"):
            values = torch.tensor(getattr(self.backbone, name))[:, None, None] * 255
            self.register_buffer(name, values)

        sizes = {self.backbone.input_size, self.neck.input_size} - {None}
        require(
            len(sizes) < 2,
            f"This backbone takes one input size: pass neck.input_size={self.backbone.input_size}.",
        )
        self.input_size = sizes.pop() if sizes else None

    def forward(self, images: Tensor) -> Predictions:
        return self.head(self.maps(images)[1])

    def maps(self, images: Tensor) -> tuple[list[Tensor], list[Tensor]]:
        """The backbone's, and the neck's."""
        if self.input_size and images.shape[-2:] != (self.input_size, self.input_size):
            raise ValueError(f"This detector takes {self.input_size} px squares: {images.shape}")
        features = self.backbone(self._normalised(images))
        return features, self.neck(features)

    def _normalised(self, images: Tensor) -> Tensor:
        if torch.compiler.is_compiling():
            return (images - self.mean) / self.std
        # Row by row, since a loop over three channels cannot be vectorised.
        batch, _, rows, columns = images.shape
        mean, scale = (x.flatten().repeat(columns) for x in (self.mean, 1 / self.std))
        flat = images.permute(0, 2, 3, 1).flatten(2).to(mean.dtype, copy=True)
        return flat.sub_(mean).mul_(scale).view(batch, rows, columns, 3).permute(0, 3, 1, 2)

    @property
    def tile(self) -> tuple[int, int] | None:
        """The only width and height that it takes, if it is tied to one."""
        return (self.input_size, self.input_size) if self.input_size else None

    def example(self, side: int = 64) -> Tensor:
        """A blank image of that side, or of the only side that the detector takes."""
        side = self.input_size or side
        return self.mean.new_zeros(1, 3, side, side)

    def folded(self) -> Detector:
        """A faster copy for inference that computes the same."""
        return fold(self, self.example()).to(memory_format=torch.channels_last)
