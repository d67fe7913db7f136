"""What replays unasked. On a CPU, a replay calls its work again, so only the choices are tested."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import lightning as L
import pytest
import torch
from helpers import TINY, model

import skyspeck
from skyspeck.inference import torch_runner
from skyspeck.inference.torch_runner import RecordedPasses, TorchRunner
from skyspeck.postprocess import Thresholds
from skyspeck.runtime.hardware import best_device
from skyspeck.runtime.replay import can_replay
from skyspeck.training import recorded
from skyspeck.training.job import Job

needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="no CUDA card")


class Annealing(L.Callback):
    def on_train_batch_end(self, trainer, module, *_):
        module.criterion.loss.box_weight /= 2


def with_callback(job):
    job.trainer.callbacks.append(Annealing())


def with_hook(job):
    job.module.detector.neck.register_forward_hook(lambda *_: None)


def with_assigner(job):
    assigner = job.module.criterion.assigner
    assigner.__class__ = type("Own", (type(assigner),), {"__module__": "mine"})


@pytest.mark.parametrize("change", [None, with_callback, with_hook, with_assigner])
def test_steps_are_replayed_by_default_unless_the_users_code_takes_part(
    scenes, monkeypatch, change
):
    fills = []
    monkeypatch.setattr(recorded, "is_hopper", lambda _: True)
    monkeypatch.setattr(recorded, "_fill", lambda *x, fill=recorded._fill: fills.append(fill(*x)))
    job = Job(skyspeck.compose([*TINY, f"data.root='{scenes}'", "trainer.max_steps=2"]), Path("r"))
    if change:
        change(job)
    job.run()
    assert bool(fills) == (change is None)


def tiles_of(side, seed):
    generator = torch.Generator().manual_seed(seed)
    tiles = torch.randint(256, (1, side, side, 3), generator=generator, dtype=torch.uint8)
    return tiles.to(best_device())


def runners():
    detector = model(*TINY)[0].to(best_device())
    plain, replaying = TorchRunner(detector), TorchRunner(detector)
    plain.recorded, replaying.recorded = None, RecordedPasses(replaying.detector)
    return plain, replaying


def test_replayed_passes_give_each_thread_its_own_boxes(monkeypatch):
    monkeypatch.setattr(torch_runner, "MOST_RECORDINGS", 2)
    (plain, replaying), wanted = runners(), Thresholds(0, 50)
    inputs = [tiles_of((64, 96, 128)[seed % 3], seed) for seed in range(18)]
    with ThreadPoolExecutor(3) as pool:
        found = list(pool.map(lambda tiles: replaying(tiles, wanted)[0], inputs))
    assert len(replaying.recorded.replays) == 2
    for tiles, own in zip(inputs, found, strict=True):
        torch.testing.assert_close(own.boxes, plain(tiles, wanted)[0].boxes)


def test_a_hook_that_is_added_late_sees_every_pass():
    (_, runner), seen = runners(), []
    for number in range(8):
        if number == 5:
            runner.detector.neck.register_forward_hook(lambda *_: seen.append(1))
        runner(tiles_of(64, number), Thresholds(0, 50))
    assert len(runner.recorded.replays) == 1 and len(seen) == 3


@needs_gpu
def test_work_that_reads_a_value_back_is_not_recorded():
    values = torch.ones(3, device="cuda")
    assert can_replay(values.sum, values.device)
    assert not can_replay(lambda: values.sum().item(), values.device)
