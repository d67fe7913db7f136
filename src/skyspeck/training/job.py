"""One job, from its resolved configuration to `results.json`."""

import logging
import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any

import lightning as L
from lightning.pytorch.plugins.environments import LightningEnvironment, TorchElasticEnvironment
from timm.layers import convert_sync_batchnorm

from skyspeck.console import say
from skyspeck.data.batches import Batches
from skyspeck.data.opening import report_problems
from skyspeck.data.pictures import save_picture
from skyspeck.errors import UserError, require
from skyspeck.evaluation.diagnosis import Diagnosis
from skyspeck.evaluation.evidence import save_evidence
from skyspeck.evaluation.metric import AveragePrecision
from skyspeck.evaluation.results import write_detections
from skyspeck.files import write_json
from skyspeck.hardware import is_out_of_memory, reuse_freed_memory
from skyspeck.inference.checkpoint import read_checkpoint
from skyspeck.inference.stored import KEY
from skyspeck.runs import RESULTS, Run
from skyspeck.training import records
from skyspeck.training.budget import Budget
from skyspeck.training.checkpoints import AtomicCheckpointIO, Checkpoints
from skyspeck.training.ema import EMA
from skyspeck.training.loaders import frame_loader, tile_loader, worker_count
from skyspeck.training.logs import CsvLog, Log
from skyspeck.training.module import DetectionModule, Validated
from skyspeck.training.monitor import Monitor
from skyspeck.training.preparation import Prepared
from skyspeck.training.summary import results_of
from skyspeck.training.wandb_log import WandbLog


def run(config: dict[str, Any], folder: Path, shelf: Path | None = None) -> None:
    """Train and score. Where the folder holds `checkpoints/last.ckpt`, go on from there."""
    logging.getLogger("lightning.pytorch").setLevel(logging.ERROR)
    logging.getLogger("lightning.fabric").setLevel(logging.ERROR)
    warnings.filterwarnings("ignore", module="lightning")
    reuse_freed_memory()
    job = Job(Prepared(config, (folder / "checkpoints" / "last.ckpt").exists()), folder)
    results = None
    try:
        results = job.run(shelf)
    except SystemExit as stop:  # how Lightning answers Ctrl-C and SIGTERM, the latter with code 0
        raise KeyboardInterrupt from stop
    except (RuntimeError, MemoryError) as error:
        if not is_out_of_memory(error):
            raise
        raise UserError(
            "Out of memory. In training, halve data.batch_size and double "
            "trainer.accumulate_grad_batches; in validation, lower predict.max_pixels; for the "
            "image cache, lower data.cache_gb."
        ) from error
    finally:
        for log in job.logs:
            log.close(results)


class Job:
    def __init__(self, prepared: Prepared, folder: Path) -> None:
        self.prepared, self.folder, self.settings = prepared, folder, prepared.settings
        settings, data = prepared.settings, prepared.data
        self.logs: list[Log] = []
        self.wandb: WandbLog | None = None
        self.budget = Budget(prepared.steps, settings.trainer.max_time, settings.optim)
        every = settings.trainer.log_every_n_steps
        self.monitor = Monitor(self.budget, self.logs, every, prepared.pixels_per_step)
        self.checkpoints = Checkpoints(
            folder / "checkpoints", self.budget, self.monitor, settings.callbacks.checkpoint_minutes
        )
        self.module = DetectionModule(
            prepared.detector,
            prepared.criterion,
            AveragePrecision(prepared.subset, data.classes, prepared.protocol),
            settings,
            prepared.stored(),
        )
        self.trainer = self._trainer()
        on_gpu = prepared.device.type == "cuda"
        self.workers = worker_count(settings.data.workers, on_gpu, settings.trainer.devices)

    def _trainer(self) -> L.Trainer:
        options, prepared = self.settings.trainer, self.prepared
        averaging, several = self.settings.callbacks.ema, options.devices > 1
        ema = [EMA(averaging.decay)] if averaging.enabled else []
        if several and prepared.device.type == "cuda":  # torch's own would drop timm's activations
            self.module.detector = convert_sync_batchnorm(self.module.detector)
        return L.Trainer(
            accelerator=prepared.device.type,
            devices=options.devices,
            strategy="ddp" if several else "auto",
            precision="bf16-mixed" if prepared.bf16 else "32-true",
            plugins=[
                AtomicCheckpointIO(),
                TorchElasticEnvironment() if several else LightningEnvironment(),
            ],
            callbacks=[self.budget, *ema, self.monitor, self.checkpoints],
            max_epochs=-1,  # the stream of tiles is endless, and `Budget` stops it
            check_val_every_n_epoch=None,
            val_check_interval=prepared.validate_every * options.accumulate_grad_batches,
            accumulate_grad_batches=options.accumulate_grad_batches,
            num_sanity_val_steps=0,
            use_distributed_sampler=False,
            inference_mode=False,
            logger=False,
            enable_checkpointing=False,
            enable_progress_bar=False,
            enable_model_summary=False,
            enable_autolog_hparams=False,
        )

    def run(self, shelf: Path | None = None) -> dict[str, Any] | None:
        prepared, leader = self.prepared, self.trainer.is_global_zero
        step = self._saved_step()
        prepared.load_images(shelf)
        if leader:
            self._announce(step)
        if self.budget.progress(step) < 1:
            self._fit(resume=step > 0)
            step = self.trainer.global_step
        best = self._best_on_all_frames()
        if not leader:
            return None
        write_detections(self.folder, prepared.data, prepared.frames, best.found)
        pictures = self.folder / "pictures"
        records.picture_detections(pictures, prepared.frames, best.found, prepared.data.classes)
        diagnosis = Diagnosis(best.matched, prepared.data.classes, prepared.protocol)
        save_evidence(self.folder, diagnosis, prepared.frames)
        if self.wandb:
            self.wandb.show(step, diagnosis, prepared.frames, best, self.checkpoints.best)
        results = results_of(prepared, best, step, self.budget.elapsed)
        write_json(self.folder / RESULTS, results)
        return results

    def _saved_step(self) -> int:
        if not self.checkpoints.last.exists():
            return 0
        saved = read_checkpoint(self.checkpoints.last)
        require(
            saved[KEY]["val_fingerprint"] == self.prepared.fingerprints["val"],
            f"{self.prepared.data.root} has changed since {self.folder} began. Restore it, or "
            f"start a new run with weights={self.checkpoints.last}.",
        )
        self.budget.load_state_dict(saved["callbacks"][self.budget.state_key])
        return saved[KEY]["step"]

    def _announce(self, step: int) -> None:
        prepared, settings, folder = self.prepared, self.settings, self.folder
        say(f"{settings.job.label}: {folder}", style="bold")
        report_problems(prepared.data.problems, folder / "data_problems.txt")
        for note in prepared.notes():
            say(f"Note: {note}")
        write_json(folder / "provenance.json", records.provenance(prepared))
        tiles = records.tile_sheet(prepared.pipeline, settings.seed, prepared.data.classes)
        save_picture(folder / "pictures" / "train_batch.jpg", tiles)
        self.logs.append(CsvLog(folder / "metrics.csv", step))
        if settings.logger.wandb:
            self.wandb = WandbLog(Run(folder, prepared.config))
            self.logs.append(self.wandb)

    def _fit(self, resume: bool) -> None:
        batches = Batches(self.prepared.pipeline, self.prepared.batch_size, self.settings.seed)
        self.trainer.fit(
            self.module,
            tile_loader(batches, self.trainer, self.budget.progress, self.workers),
            frame_loader(self.prepared.subset, self.trainer, self.workers),
            ckpt_path=self.checkpoints.last if resume else None,
            weights_only=True,
        )

    def _best_on_all_frames(self) -> Validated:
        prepared, module = self.prepared, self.module
        if self.checkpoints.best_validation and len(prepared.subset) == len(prepared.frames):
            return self.checkpoints.best_validation
        saved = read_checkpoint(self.checkpoints.best)[KEY]
        module.scored.load_state_dict(saved["weights"])
        module.metric = AveragePrecision(prepared.frames, prepared.data.classes, prepared.protocol)
        frames = frame_loader(prepared.frames, self.trainer, self.workers)
        self.trainer.validate(module, frames, verbose=False)
        assert module.validated is not None
        return replace(module.validated, step=saved["step"])
