"""skyspeck's side of each task in `side_peer.py`."""

import tempfile
import time
from pathlib import Path
from typing import Any

import cv2
import lightning as L
import timing
import torch

import skyspeck
from skyspeck import boxes as box_ops
from skyspeck.cli.evaluate import evaluate
from skyspeck.cli.score import Request
from skyspeck.config.building import build_model
from skyspeck.data.batches import Batches, Ticket
from skyspeck.evaluation.cost import count_parameters
from skyspeck.runtime.memory import reuse_freed_memory
from skyspeck.structures import Targets
from skyspeck.sweeps.composer import compose
from skyspeck.training import DetectionDataModule
from skyspeck.training.job import Job

NETWORKS = {
    "YOLOv8n-P2": [
        "model=yolov8_n",
        "levels=[2,3,4,5]",
        "head.box_width=64",
        "head.class_width=32",
    ],
    "YOLOv8s": ["model=yolov8"],
}
AS_THE_PEER = [
    *(f"augment.tile.size={timing.TILE}", f"data.batch_size={timing.BATCH}", "optim=adamw"),
    *(
        "augment.mosaic.probability=1",
        "augment.mosaic.off_for_last=0",
        "augment.tile.zoom=[0.5,1.5]",
    ),
    *("augment.copy_paste.probability=0", "augment.hsv.saturation=0.7", "augment.hsv.value=0.4"),
    "data.frame_size=null",
]


class Clock(L.Callback):
    def __init__(self) -> None:
        self.ends: list[float] = []

    def on_train_batch_end(self, trainer: L.Trainer, module: Any, outputs: Any, *_: Any) -> None:
        if trainer.global_step in (timing.warm_steps(trainer.max_steps) + 1, trainer.max_steps):
            outputs["loss"].item()  # waits for the device
        self.ends.append(time.perf_counter())


def loop(network: str, tiles: str, steps: int, overrides: list[str]) -> dict[str, float]:
    options = [
        f"data.root='{tiles}'",
        f"trainer.max_steps={steps}",
        f"validation.every={steps}",
        *overrides,
    ]
    with tempfile.TemporaryDirectory() as folder:
        job = Job(compose([*NETWORKS[network], *AS_THE_PEER, *options]), Path(folder))
        job.trainer.callbacks.append(clock := Clock())
        reuse_freed_memory()  # as the command does
        job.run()
    return {
        "rate": timing.images_a_second(clock.ends),
        "params": count_parameters(job.module.detector),
    }


def loss(counts: list[int], side: int, repeats: int) -> dict[str, float]:
    reuse_freed_memory()
    device = torch.device(timing.device())
    detector, criterion = (
        x.to(device) for x in build_model(compose(NETWORKS["YOLOv8n-P2"]).model, 10)
    )
    images, labels, boxes = timing.random_objects(counts, side)
    boxes = box_ops.from_centres(boxes[:, :2], boxes[:, 2:])
    targets = Targets(boxes, labels, images, boxes[:0], images[:0]).to(device)
    with torch.no_grad():
        outputs = detector(255 * torch.rand(len(counts), 3, side, side, device=device))
    for each in (outputs.logits, outputs.regressions):
        each.requires_grad_()
    return timing.loss_cost(lambda: sum(criterion(outputs, targets).values()), repeats)


def augment(tiles: str, samples: int) -> float:
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    config = compose([*AS_THE_PEER, f"data.root='{tiles}'"])
    data = DetectionDataModule(config.data, config.augment)
    data.load_images()
    batches = Batches(data.pipeline, timing.BATCH, seed=0)
    firsts = range(0, samples, timing.BATCH)
    return 1000 * timing.BATCH / timing.median_ms(lambda x: batches[Ticket(x, 0)], firsts)


def predict(
    model: str,
    files: list[str],
    size: list[int],
    conf: float,
    command: bool = True,
    glance: Any = None,
    **options: Any,
) -> float:
    """With the allocator as `skyspeck predict` sets it, or as a program of the user's has it."""
    if command:
        reuse_freed_memory()
    loaded = skyspeck.load(model, **options)
    return timing.median_ms(lambda file: loaded.predict(file, conf, glance=glance), 3 * files)


def folder(model: str, folder: str, size: list[int], conf: float, glance: Any = None) -> float:
    reuse_freed_memory()
    loaded = skyspeck.load(model)
    return timing.ms_each(lambda: loaded.stream(folder, conf, glance=glance))


def validate(model: str, data: str, side: int) -> float:
    with tempfile.TemporaryDirectory() as out:
        request = Request(Path(data), None, "val", None, None, None, Path(out), True, True)
        return timing.seconds(evaluate, Path(model), request)


if __name__ == "__main__":
    timing.answer(globals())
