"""The detector and its criterion as a LightningModule."""

from collections.abc import Callable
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
from skyspeck.evaluation.metric import AveragePrecision
from skyspeck.evaluation.scores import Scores
from skyspeck.inference.checkpoint import KEY, Stored
from skyspeck.inference.predictor import Predictor, TorchRunner
from skyspeck.structures import Detections
from skyspeck.training.optimiser import build_optimiser
from skyspeck.training.settings import Settings


@dataclass(frozen=True)
class Validated:
    step: int
    scores: Scores
    found: list[Found]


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
        terms: dict[str, Tensor] = self.criterion(self.detector(batch.images), batch.targets)
        detached = {name: value.detach() for name, value in terms.items()}
        return {"loss": sum(terms.values()), "terms": detached}

    def on_before_optimizer_step(self, optimizer: torch.optim.Optimizer) -> None:
        if limit := self.settings.optim.clip_norm:  # Lightning's own refuses fused optimisers
            torch.nn.utils.clip_grad_norm_(self.detector.parameters(), limit, foreach=True)

    def on_validation_start(self) -> None:
        if self.trainer.world_size > 1:  # norms' statistics differ, and rank 0's are those saved
            for buffer in self.scored.to(self.device).buffers():
                torch.distributed.broadcast(buffer, 0)
        runner = TorchRunner(self.scored.to(self.device), self.trainer.precision == "bf16-mixed")
        cap = self.metric.protocol.max_detections
        self.predictor = Predictor(
            runner, self.settings.predict, self.settings.data.frame_size, cap
        )

    def validation_step(self, batch: tuple[int, np.ndarray], batch_idx: int) -> None:
        assert self.predictor is not None
        with torch.autocast(self.device.type, enabled=False):  # the runner sets its own
            self.metric.update(batch[0], self.predictor(batch[1]))

    def on_validation_epoch_end(self) -> None:
        with self.metric.sync_context():
            found = self.metric.found()
        self.validated = Validated(self.global_step, self.metric.compute(), found)
        self.metric.reset()
        self.predictor = None

    def on_save_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        checkpoint[KEY] = self.stored.with_weights(self.scored.state_dict(), self.global_step)

    def on_load_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        self.scored.load_state_dict(checkpoint[KEY]["weights"])
