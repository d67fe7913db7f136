"""The detector and its criterion as a LightningModule."""

import copy
from collections.abc import Collection, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, Literal, Self

import lightning as L
import torch
from lightning.pytorch.plugins import TorchSyncBatchNorm
from torch import Tensor, nn

from skyspeck.backbones import Timm
from skyspeck.config.building import build_model, without_download
from skyspeck.config.migrations import KEY, migrate_checkpoint
from skyspeck.config.schema import (
    Config,
    Distil,
    Finetune,
    Optim,
    Parts,
    PredictOptions,
    Validation,
    with_defaults,
)
from skyspeck.config.targets import prepare
from skyspeck.criterion import fit_to_objects
from skyspeck.data.batches import Batch
from skyspeck.data.sizes import Demands, usual_size
from skyspeck.detector import Detector
from skyspeck.evaluation.evaluator import unknown_classes
from skyspeck.evaluation.metric import AveragePrecision
from skyspeck.evaluation.protocols import validation_protocol
from skyspeck.evaluation.scores import figures
from skyspeck.evaluation.thresholds import Aim, thresholds_for
from skyspeck.inference.checkpoint import read_checkpoint
from skyspeck.inference.gate import choose_gate
from skyspeck.inference.metadata import Metadata
from skyspeck.inference.model import Model
from skyspeck.runtime.errors import require
from skyspeck.structures import Detections, Predictions
from skyspeck.training.callbacks import EMA, Budget, LossLog
from skyspeck.training.callbacks.budget import budget_of, callback_of
from skyspeck.training.datamodule import DetectionDataModule
from skyspeck.training.frames import FrameQueue
from skyspeck.training.loaders import WholeFrame, WholeFrames
from skyspeck.training.norms import SyncedBatchNorm, TimmSync
from skyspeck.training.optim import BudgetLR, Muon, build_optimiser
from skyspeck.training.optim.groups import for_steps
from skyspeck.training.recorded import RecordedStep
from skyspeck.training.teachers import Distiller, Teacher


class DetectionModule(L.LightningModule):
    """Trains a detector on tiles, and scores it on whole frames, under any `Trainer`.

    To change one thing, override `losses`, `detect` or `configure_optimizers`, and name your class
    in `module._target_`. A block that is None has the shipped defaults.

    Args:
        model: the parts, as in `skyspeck.compose(...).model`.
        classes: the names that labels count in.
        optim: the `optim` block.
        predict: the `predict` block, which says how whole frames are run.
        validation: the `validation` block, which says how they are scored.
    """

    metric: AveragePrecision

    def __init__(
        self,
        model: Parts,
        classes: Sequence[str],
        optim: Optim | None = None,
        predict: PredictOptions | None = None,
        validation: Validation | None = None,
    ) -> None:
        super().__init__()
        self.detector, self.criterion = build_model(model, len(classes))
        self.detector.to(memory_format=torch.channels_last)
        blocks = {"optim": optim, "predict": predict, "validation": validation}
        config = with_defaults(**model.plain(), **{k: v for k, v in blocks.items() if v})
        places = list(range(len(classes)))
        ids = [place + 1 for place in places]
        self.metadata = Metadata(
            config, [*classes], ids, places, "", 500, [640] * 2, None, [1, 2048]
        )
        self.optim, self.validated_step, self.latency_ms = config.optim, -1, 0.0
        self._apart: dict[str, Any] = {}  # out of sight of DDP, the optimiser and `state_dict`
        self._priors_are_set = self._syncs_on_cpu = False
        self.distiller: Distiller | None = None
        self.pixels_a_frame = 0.0  # that the network ran on, in the last validation

    @classmethod
    def load_from_checkpoint(  # type: ignore[override]
        cls,
        checkpoint_path: str | PathLike[str],
        map_location: torch.device | str = "cpu",
        allow: Collection[str] = (),
        **options: Any,
    ) -> Self:
        """Rebuild the module, with no download and no code that the file chose.

        Args:
            checkpoint_path: a checkpoint, or a run's folder for its best.
            map_location: the device to put it on.
            allow: modules of yours that the checkpoint may run.
            **options: arguments of the constructor, which replace the stored ones.
        """
        checkpoint = read_checkpoint(path := Path(checkpoint_path).expanduser())
        metadata = Metadata.read(checkpoint[KEY], path)
        config, subclass = metadata.config, cls is not DetectionModule
        trusted = [*Parts.model_fields, *([] if subclass else ["module"])]
        metadata.require_trusted(trusted, allow, path)
        blocks = {name: getattr(config, name) for name in ("optim", "predict", "validation")}
        given = {"model": without_download(config.model), "classes": metadata.classes, **blocks}
        with metadata.importing(allow):
            module = (cls if subclass else prepare("module", config.module))(**(given | options))
        module.on_load_checkpoint(checkpoint)
        module.load_state_dict(checkpoint["state_dict"])
        return module.to(map_location)

    @property
    def scored(self) -> Detector:
        """The weights that are validated and shipped: the EMA's, where there is one."""
        return self._apart.get("average", self.detector)

    def use_average(self, wanted: bool) -> None:
        if not wanted:
            self._apart.pop("average", None)
        elif self.scored is self.detector:
            self._apart["average"] = copy.deepcopy(self.detector).requires_grad_(False).eval()

    def adapt(self, data: DetectionDataModule, config: Config | None = None) -> None:
        """Agree on the tiles' size, and fit the priors to the objects. `fit` calls it.

        Args:
            data: what it will train on.
            config: what checkpoints record; by default the blocks of this module and of the data.
        """
        dataset, own = data.dataset, self.metadata
        require(
            data.classes == own.classes,
            f"The module finds {', '.join(own.classes)}, and {dataset.root} labels "
            f"{', '.join(data.classes)}. Build it with the data's classes.",
        )
        deepest = int(self.detector.backbone.levels[-1].stride)
        data.suit(Demands(self.detector.input_size, deepest, data.demands.stretch))
        if not self._priors_are_set:
            fit_to_objects(self.detector, self.criterion, torch.from_numpy(data.store.object_sizes))
        val, blocks = dataset.splits["val"], {"data": data.options, "augment": data.augment}
        sides = [max(frame.width, frame.height) for frame in (*data.store.frames, *val)]
        self.metadata = Metadata(
            config or own.config.model_copy(update=blocks | {"seed": data.seed}),
            dataset.classes,
            dataset.file_ids,
            dataset.file_places,
            data.fingerprints["val"],
            validation_protocol(own.config.validation, val).max_detections,
            list(usual_size(val)),
            data.sizes.frame_size,
            [min(sides), max(sides)],
            data.fingerprints["train"],
            dataset.held_out,
            data.metres_per_pixel,
        )
        self._priors_are_set, self._apart["data"] = True, data

    def fine_tune(self, options: Finetune) -> None:
        """Go on from loaded weights gently."""
        self._apart["finetune"] = options
        for part in self.detector.modules():
            if isinstance(part, Timm) and options.frozen_stride:
                part.freeze(options.frozen_stride)
        self.train()

    def distil(self, teacher: Teacher, weights: Distil) -> None:
        """Add a teacher's loss terms. Call it before `fit`.

        Args:
            teacher: from `skyspeck.training.teachers.open_teacher`.
            weights: the `distil` block.
        """
        self.distiller = Distiller(teacher, self.detector, weights)

    def train(self, mode: bool = True) -> Self:
        super().train(mode)
        if (options := self._apart.get("finetune")) and options.frozen_norms:
            for part in self.detector.modules():
                if isinstance(part, nn.modules.batchnorm._BatchNorm):
                    part.eval()
        return self

    def record_steps(self, compile: bool | Literal["graph"] = "graph") -> None:
        """Replay each training step as a CUDA graph, as `trainer.compile` asks.

        Args:
            compile: `graph` records the step as it is, and true fuses it with `torch.compile`
                first.
        """
        self._apart["compile"] = compile

    def configure_callbacks(self) -> list[L.Callback]:
        return [kind() for kind in (Budget, LossLog) if not callback_of(self.trainer, kind)]

    def setup(self, stage: str) -> None:
        if stage != "fit":
            return
        trainer: Any = self.trainer
        data = trainer.datamodule
        if isinstance(data, DetectionDataModule) and data is not self._apart.get("data"):
            self.adapt(data)
        ema = callback_of(trainer, EMA)
        self.use_average(bool(ema and ema.enabled))
        if isinstance(getattr(trainer.strategy, "_layer_sync", None), TorchSyncBatchNorm):
            self._syncs_on_cpu = trainer.strategy.root_device.type == "cpu"
            trainer.strategy._layer_sync = None if self._syncs_on_cpu else TimmSync()

    def forward(self, images: Tensor) -> Predictions:
        """The head's raw outputs for (B, 3, H, W) RGB images with values of 0 to 255."""
        return self.detector(images)

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        """Named terms. Their sum is minimised, and each is logged as `train/NAME`."""
        if self.distiller is None:
            return self.criterion(self(batch.images), batch.targets)
        predictions, terms = self.distiller(self.detector, batch.images)
        return self.criterion(predictions, batch.targets) | terms

    def training_step(self, batch: Batch, batch_idx: int) -> dict[str, Any]:
        recorded, scale = self._apart.get("recorded"), getattr(self.trainer.scaler, "_scale", None)
        if replayed := recorded and recorded(batch, scale):
            return {"loss": replayed[0], "terms": replayed[1]}
        synced = self._syncs_on_cpu and self.trainer.world_size > 1
        with SyncedBatchNorm() if synced else nullcontext():
            terms = self.losses(batch)
        detached = {name: value.detach() for name, value in terms.items()}
        return {"loss": sum(terms.values()), "terms": detached}

    def configure_optimizers(self) -> Any:
        """The `optim` block's optimiser over our parameter groups, and its schedule."""
        trainer, budget = self.trainer, budget_of(self.trainer)
        options = for_steps(self.optim, trainer.max_steps)
        optimiser = build_optimiser(self, options, scaled_loss=trainer.scaler is not None)
        if finetune := self._apart.get("finetune"):
            for group in optimiser.param_groups:
                group["lr"] *= finetune.rate
        rates = BudgetLR(
            optimiser, self.optim.schedule, lambda: budget.progress(trainer.global_step)
        )
        return {"optimizer": optimiser, "lr_scheduler": {"scheduler": rates, "interval": "step"}}

    def on_train_start(self) -> None:
        if self.distiller:
            self.distiller.teacher.to(self.device)
        for each in self.trainer.lr_scheduler_configs:
            if isinstance(each.scheduler, BudgetLR):
                each.scheduler.step()  # the budget knows its limits only now
        if asked := self._apart.get("compile"):
            self._apart["recorded"] = RecordedStep(self, self.losses, fuse=asked is True)
            for optimiser in self.trainer.optimizers:
                if isinstance(optimiser, Muon):
                    optimiser.recorded = True

    def on_train_end(self) -> None:
        self._apart.pop("recorded", None)

    def configure_gradient_clipping(
        self, optimizer: Any, gradient_clip_val: Any = None, gradient_clip_algorithm: Any = None
    ) -> None:
        """Lightning's own clipping refuses fused optimisers under any mixed precision."""
        if gradient_clip_val and gradient_clip_algorithm == "value":
            torch.nn.utils.clip_grad_value_(self.parameters(), gradient_clip_val)
        elif limit := self.optim.clip_norm if gradient_clip_val is None else gradient_clip_val:
            torch.nn.utils.clip_grad_norm_(self.parameters(), limit)

    def detect(self, frame: WholeFrame) -> Detections:
        """One whole frame's detections, as validation, `test` and `predict` see them."""
        return self._apart["frames"].detect(frame)

    def _score(self, frames: Iterable[WholeFrame]) -> None:
        for frame in frames:
            self.metric.update(self.detect(frame))

    def _start_detecting(self, most: int | None = None) -> None:
        with torch.inference_mode(False), torch.no_grad():  # folding copies the weights
            model = Model.of(self.scored.to(self.device), self.metadata)
        data, config = self._apart.get("data"), self.metadata.config
        if data and config.predict.glance == "auto" and config.augment.tile.enabled:
            chosen = choose_gate(model, data.dataset.splits["val"])
            model.metadata = self.metadata = replace(self.metadata, gate=chosen)
        self._apart["frames"] = FrameQueue(model.predictor(most), self.device)

    def _start_scoring(self, loader: Any) -> None:
        split: WholeFrames = loader.dataset
        unknown_classes(self.metadata.classes, split.classes)
        protocol = validation_protocol(self.metadata.config.validation, split.frames)
        self.metric = AveragePrecision(split.frames, split.classes, protocol).to(self.device)
        self._start_detecting(protocol.max_detections)

    def _finish_scoring(self, loader: Any) -> None:
        self._score(self._apart["frames"].flush())
        scores, prefix = figures(self.metric.compute()), loader.dataset.split
        values = {f"{prefix}/{key}": value for key, value in scores.items() if value is not None}
        if self.trainer.state.fn == "fit":
            values["step"] = float(self.global_step)  # or loggers would count from 0
        if prefix == "val":
            best = thresholds_for(self.metric.evaluation, Aim())
            self.metadata = replace(self.metadata, thresholds=best)
        self.log_dict(values, sync_dist=True)
        self.validated_step = self.global_step
        frames = self._apart.pop("frames")
        self.latency_ms, self.pixels_a_frame = frames.latency_ms, frames.pixels_a_frame

    def on_validation_start(self) -> None:
        self._start_scoring(self.trainer.val_dataloaders)

    def validation_step(self, batch: WholeFrame, batch_idx: int) -> None:
        self._score(self._apart["frames"].add(batch))

    def on_validation_epoch_end(self) -> None:
        self._finish_scoring(self.trainer.val_dataloaders)

    def on_test_start(self) -> None:
        self._start_scoring(self.trainer.test_dataloaders)

    def test_step(self, batch: WholeFrame, batch_idx: int) -> None:
        self._score(self._apart["frames"].add(batch))

    def on_test_epoch_end(self) -> None:
        self._finish_scoring(self.trainer.test_dataloaders)

    def on_predict_start(self) -> None:
        self._start_detecting()

    def predict_step(self, batch: WholeFrame, batch_idx: int) -> Detections:
        return self.detect(batch)

    def on_predict_end(self) -> None:
        del self._apart["frames"]

    def on_save_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        own = {"weights": dict(self.scored.state_dict()), "step": self.global_step}
        checkpoint[KEY] = self.metadata.plain() | own

    def on_load_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        migrate_checkpoint(checkpoint, "The checkpoint")
        if self.distiller is None:  # the student is whole without its adapters
            state = checkpoint["state_dict"]
            for key in [key for key in state if key.startswith("distiller.")]:
                del state[key]
        if self._trainer is None or self._trainer.state.fn != "fit":
            self.use_average(True)  # or the raw weights, which are loaded next, would be scored
            saved = Metadata.read(checkpoint[KEY], "The checkpoint")
            self.metadata = replace(saved, config=self.metadata.config)
        self.scored.load_state_dict(checkpoint[KEY]["weights"])
        self._priors_are_set = True
