"""The detector and its criterion as a LightningModule."""

import statistics
import time
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

import lightning as L
import numpy as np
import torch
from torch import Tensor

from skyspeck.criterion import Criterion
from skyspeck.data.batches import Batch
from skyspeck.detector import Detector
from skyspeck.evaluation.found import Found
from skyspeck.evaluation.matching import Matched, match
from skyspeck.evaluation.metric import AveragePrecision
from skyspeck.evaluation.scores import Scores, summarise
from skyspeck.inference.stored import KEY, Stored
from skyspeck.structures import Detections
from skyspeck.training.optimiser import build_optimiser
from skyspeck.training.settings import Settings
from skyspeck.training.synced import SyncedBatchNorm


@dataclass(frozen=True)
class Validated:
    step: int
    scores: Scores
    found: list[Found]
    matched: Matched
    latency_ms: float  # the median frame, from pixels to boxes


class DetectionModule(L.LightningModule):
    """`training_step` returns the loss terms; callbacks log them, average weights and save."""

    def __init__(
        self,
        detector: Detector,
        criterion: Criterion,
        metric: AveragePrecision,
        settings: Settings,
        stored: Stored,
    ) -> None:
        super().__init__()
        self.detector, self.criterion, self.metric = detector, criterion, metric
        self.settings, self.stored = settings, stored
        self._apart: dict[str, Detector] = {}  # out of sight of DDP and the optimiser
        self.predictor: Callable[[np.ndarray], Detections] | None = None
        self.validated: Validated | None = None
        self.frame_seconds: list[float] = []

    @property
    def scored(self) -> Detector:
        """The weights that are validated and shipped: the EMA's, unless it is off."""
        return self._apart.get("scored", self.detector)

    def score_instead(self, detector: Detector) -> None:
        self._apart["scored"] = detector

    def configure_optimizers(self) -> torch.optim.Optimizer:
        return build_optimiser(self.detector, self.settings.optim)

    def transfer_batch_to_device(
        self, batch: Any, device: torch.device, dataloader_idx: int
    ) -> Any:
        return batch.to(device) if isinstance(batch, Batch) else batch

    def training_step(self, batch: Batch, batch_idx: int) -> dict[str, Any]:
        on_cpu_ranks = self.trainer.world_size > 1 and self.device.type == "cpu"
        with SyncedBatchNorm() if on_cpu_ranks else nullcontext():
            predictions = self.detector(batch.images)
        terms: dict[str, Tensor] = self.criterion(predictions, batch.targets)
        detached = {name: value.detach() for name, value in terms.items()}
        return {"loss": sum(terms.values()), "terms": detached}

    def on_before_optimizer_step(self, optimizer: torch.optim.Optimizer) -> None:
        if limit := self.settings.optim.clip_norm:  # Lightning's own refuses fused optimisers
            torch.nn.utils.clip_grad_norm_(self.detector.parameters(), limit, foreach=True)

    def on_validation_start(self) -> None:
        self.predictor = self.stored.predictor(self.stored.runner(self.scored.to(self.device)))
        self.frame_seconds = []

    def validation_step(self, batch: tuple[int, np.ndarray], batch_idx: int) -> None:
        assert self.predictor is not None
        start = time.perf_counter()
        with torch.autocast(self.device.type, enabled=False):  # the runner sets its own
            detections = self.predictor(batch[1])
        self.frame_seconds.append(time.perf_counter() - start)
        self.metric.update(batch[0], detections)

    def on_validation_epoch_end(self) -> None:
        metric = self.metric
        with metric.sync_context():
            found = metric.found()
        matched = match(metric.frames, found, metric.protocol)
        scores = summarise(matched, metric.classes, metric.protocol)
        latency = 1000 * statistics.median(self.frame_seconds)
        self.validated = Validated(self.global_step, scores, found, matched, latency)
        metric.reset()
        self.predictor = None

    def on_save_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        own = {"weights": dict(self.scored.state_dict()), "step": self.global_step}
        checkpoint[KEY] = self.stored.plain() | own

    def on_load_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        self.scored.load_state_dict(checkpoint[KEY]["weights"])
