"""Average precision as a torchmetrics metric."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torchmetrics import Metric
from torchmetrics.utilities import dim_zero_cat

from skyspeck.data.records import Frame
from skyspeck.evaluation.found import Found
from skyspeck.evaluation.protocols import Protocol
from skyspeck.evaluation.scores import Scores, score
from skyspeck.structures import Detections


class AveragePrecision(Metric):
    """Scores the given frames. Each counts once, however often DDP's padding repeats it."""

    full_state_update = False
    higher_is_better = True
    rows: list[Tensor]  # (D, 6) box, score, label
    headers: list[Tensor]  # (1, 2) the frame's number and its D

    def __init__(self, frames: Sequence[Frame], classes: Sequence[str], protocol: Protocol) -> None:
        super().__init__()
        self.frames, self.classes, self.protocol = frames, classes, protocol
        self.add_state("rows", [], dist_reduce_fx="cat")
        self.add_state("headers", [], dist_reduce_fx="cat")

    def update(self, frame: int, detections: Detections) -> None:
        columns = [detections.boxes, detections.scores, detections.labels]
        self.rows.append(torch.column_stack(columns).to(self.device))
        self.headers.append(torch.tensor([[frame, len(detections)]], device=self.device))

    def found(self) -> list[Found]:
        """Each frame's detections. Across processes, call it inside `sync_context`."""
        found = [Found.nothing()] * len(self.frames)
        frames, counts = dim_zero_cat(self.headers).T.tolist()
        for frame, rows in zip(frames, dim_zero_cat(self.rows).split(counts), strict=True):
            found[frame] = Found.of(Detections(rows[:, :4], rows[:, 4], rows[:, 5].long()))
        return found

    def compute(self) -> Scores:
        return score(self.frames, self.found(), self.classes, self.protocol)
