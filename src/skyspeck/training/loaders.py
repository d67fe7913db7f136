"""The loaders of tiles and of whole frames."""

import os
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Any

import cv2
import lightning as L
import numpy as np
from torch.utils.data import DataLoader, Dataset

from skyspeck.data.batches import Batches, Ticket
from skyspeck.data.images import read_image
from skyspeck.data.records import Frame

MOST_WORKERS = 12


def worker_count(wanted: int | None, on_gpu: bool, devices: int) -> int:
    """On a CPU, cutting tiles is cheap, and workers would only take the network's cores."""
    if wanted is not None:
        return wanted
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(min((cores or 1) // devices - 1, MOST_WORKERS), 0) if on_gpu else 0


class Tickets:
    """Numbers the batches from the trainer's step on, so a resumed run draws what it would have."""

    def __init__(
        self, trainer: L.Trainer, batch_size: int, progress: Callable[[int], float]
    ) -> None:
        self.trainer, self.batch_size, self.progress = trainer, batch_size, progress

    def __iter__(self) -> Iterator[Ticket]:
        trainer, accumulate = self.trainer, self.trainer.accumulate_grad_batches
        for batch in count(trainer.global_step * accumulate):
            number = batch * trainer.world_size + trainer.global_rank
            yield Ticket(number * self.batch_size, self.progress(batch // accumulate))


class WholeFrames(Dataset[tuple[int, np.ndarray]]):
    def __init__(self, frames: Sequence[Frame]) -> None:
        self.paths = [frame.path for frame in frames]

    def __getitem__(self, index: int) -> tuple[int, np.ndarray]:
        return index, read_image(self.paths[index])


def _unchanged(item: Any) -> Any:
    return item


def _one_thread(_: int) -> None:
    cv2.setNumThreads(1)


def _loader(items: Dataset[Any], order: Any, workers: int, pin: bool = False) -> DataLoader[Any]:
    return DataLoader(
        items,
        batch_size=None,
        sampler=order,
        num_workers=workers,
        collate_fn=_unchanged,
        pin_memory=pin,
        worker_init_fn=_one_thread,
    )


def tile_loader(
    batches: Batches, trainer: L.Trainer, progress: Callable[[int], float], workers: int
) -> DataLoader[Any]:
    on_gpu = trainer.strategy.root_device.type == "cuda"
    return _loader(batches, Tickets(trainer, batches.batch_size, progress), workers, on_gpu)


def frame_loader(frames: Sequence[Frame], trainer: L.Trainer, workers: int) -> DataLoader[Any]:
    """Every rank gets as many frames as the others. The metric drops the repeats."""
    ranks = trainer.world_size
    share = range(trainer.global_rank, -(-len(frames) // ranks) * ranks, ranks)
    return _loader(WholeFrames(frames), [index % len(frames) for index in share], workers)
