from abc import ABC, abstractmethod
from collections.abc import Sequence

import torch
from torch import Tensor, nn

from skyspeck.heads.anchors import fit_anchors
from skyspeck.heads.coders import Coder
from skyspeck.logits import Logits
from skyspeck.part import Part
from skyspeck.structures import Grid, Level, Predictions, Priors


class Head(Part, ABC):
    """The base of all heads. It owns the priors and the box coder.

    A subclass supplies `predict` for one level.

    Args:
        levels: the neck's levels.
        classes: how many there are.
        logits: what the logits mean, as the loss declares it.
        coder: turns regressions into boxes.
        anchors: each level's (anchors, 2) widths and heights in pixels.
        fit_priors: fit the anchors to the training boxes.
    """

    anchors: Tensor  # (anchors of all levels, 2) widths and heights in pixels

    def __init__(
        self,
        levels: Sequence[Level],
        classes: int,
        logits: Logits,
        coder: Coder,
        anchors: Sequence[Tensor],
        fit_priors: bool,
    ) -> None:
        super().__init__()
        self.levels, self.classes, self.logits, self.coder = list(levels), classes, logits, coder
        self.fit_priors = fit_priors
        self.anchor_counts = [len(each) for each in anchors]
        self.register_buffer("anchors", torch.cat([*anchors]).float())

    @abstractmethod
    def predict(self, name: str, x: Tensor) -> tuple[Tensor, Tensor]:
        """One level's logits and regressions as maps, with an anchor's channels side by side."""

    def forward(self, maps: list[Tensor]) -> Predictions:
        logits, regressions = zip(
            *(self.predict(level.name, x) for level, x in zip(self.levels, maps, strict=True)),
            strict=True,
        )
        return Predictions(
            _flatten(logits, self.logits.width(self.classes)),
            _flatten(regressions, self.coder.width),
            self.priors([x.shape[-2:] for x in maps]),
        )

    def priors(self, shapes: Sequence[Sequence[int]]) -> Priors:
        """The priors of maps with these rows and columns."""
        tables, grids, start, first = [], [], 0, 0
        for level, count, (rows, columns) in zip(
            self.levels, self.anchor_counts, shapes, strict=True
        ):
            anchors, first = self.anchors[first : first + count], first + count
            spacing = level.spacing or level.stride
            x, y = (
                (torch.arange(cells, device=anchors.device).float() + 0.5) * spacing + level.margin
                for cells in (columns, rows)
            )
            fields = (
                x[:, None],
                y[:, None, None],
                *anchors.T,
                anchors.new_full((1,), level.stride),
            )
            tables.append(
                torch.stack([each.expand(rows, columns, count) for each in fields]).flatten(1)
            )
            grids.append(Grid(start, rows, columns, count, spacing, level.margin))
            start += rows * columns * count
        table = torch.cat(tables, dim=1).T
        return Priors(table[:, :2], table[:, 2:4], table[:, 4:], tuple(grids))

    def fit(self, object_sizes: Tensor) -> None:
        if self.fit_priors:
            aligned = sum(level.aligned for level in self.levels)
            published = self.anchors.split(self.anchor_counts)
            misplaced = not any(level.spacing for level in self.levels)
            fitted = fit_anchors(published, object_sizes, aligned, misplaced)
            self.anchors.copy_(torch.cat(fitted))

    def class_output(self, inputs: int, anchors: int, kernel: int = 1) -> nn.Conv2d:
        return ClassOutput(inputs, self.logits.initial_bias(self.classes).repeat(anchors), kernel)

    def box_output(self, inputs: int, anchors: int, kernel: int = 1) -> nn.Conv2d:
        return Output(inputs, self.coder.initial_bias().repeat(anchors), kernel)


class Output(nn.Conv2d):
    """A head's last convolution, which starts out giving little but its bias."""

    def __init__(self, inputs: int, bias: Tensor, kernel: int) -> None:
        super().__init__(inputs, len(bias), kernel, padding=kernel // 2)
        nn.init.normal_(self.weight, std=0.01 / kernel)
        self.bias = nn.Parameter(bias)


class ClassOutput(Output):
    """Its rows belong to classes, so fine-tuning matches them by name."""


def _flatten(maps: Sequence[Tensor], width: int) -> Tensor:
    return torch.cat([x.permute(0, 2, 3, 1).reshape(len(x), -1, width) for x in maps], dim=1)
