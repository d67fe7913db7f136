"""A detector as a `Runner`."""

import math
from collections import Counter
from threading import Lock

import torch
from torch import Tensor, nn

from skyspeck.detector import Detector
from skyspeck.layers.onednn import pack
from skyspeck.postprocess import Thresholds, decode
from skyspeck.runtime.arrays import Array
from skyspeck.runtime.hardware import autocast, fastest_dtype
from skyspeck.runtime.replay import Replay, are_stock, can_replay, have_hooks
from skyspeck.structures import Detections, Predictions

PLAIN_RUNS = 2
"""Of a shape, before it is worth recording."""
MOST_RECORDINGS, MOST_RECORDED_PIXELS = 32, 2**22
"""Each keeps its input and output on the card. A larger pass keeps the card busy by itself."""


class TorchRunner:
    def __init__(self, detector: Detector, float32: bool = False) -> None:
        self.detector, self.tile = detector.folded(), detector.tile
        self.device = detector.mean.device
        self.gpu = None if self.device.type == "cpu" else self.device
        self.dtype = torch.float32 if float32 else fastest_dtype(self.device)
        self.recorded: RecordedPasses | None = None
        if self.device.type == "cpu" and torch.backends.mkldnn.is_available():
            pack(self.detector, detector.example(), self.dtype)
        elif self.device.type == "cuda":
            for conv in (x for x in self.detector.modules() if isinstance(x, nn.Conv2d)):
                conv.to(self.dtype)  # or autocast would cast it for every frame
            if torch.version.cuda and are_stock(self.detector.modules()):
                self.recorded = RecordedPasses(self.detector)

    @torch.inference_mode()
    def __call__(self, tiles: Array, thresholds: Thresholds) -> list[Detections]:
        images, head = torch.as_tensor(tiles, device=self.device), self.detector.head
        if self.recorded:
            with self.recorded.lock:
                return decode(head, self._run(self.recorded, images), thresholds)
        return decode(head, self._run(self.detector, images), thresholds)

    def _run(self, network: Detector | RecordedPasses, images: Tensor) -> Predictions:
        with autocast(self.device, self.dtype):
            return network(images.permute(0, 3, 1, 2))


class RecordedPasses:
    """The detector, with a CUDA graph for each shape of input that keeps coming.

    The next call overwrites a result, so hold `lock` until it has been read.
    """

    def __init__(self, detector: Detector) -> None:
        self.detector, self.parts, self.lock = detector, list(detector.modules()), Lock()
        self.runs = Counter[torch.Size]()
        self.replays: dict[torch.Size, tuple[Tensor, Replay[Predictions]]] = {}
        self.room = MOST_RECORDINGS

    def __call__(self, images: Tensor) -> Predictions:
        shape = images.shape
        if have_hooks(self.parts) or math.prod(shape) > 3 * MOST_RECORDED_PIXELS:
            return self.detector(images)
        if self.room and shape not in self.replays:
            self.runs[shape] += 1
            if self.runs[shape] > PLAIN_RUNS:
                self._record(images.clone())
        if shape not in self.replays:
            return self.detector(images)
        slot, replay = self.replays[shape]
        slot.copy_(images)
        return replay()

    def _record(self, slot: Tensor) -> None:
        def work() -> Predictions:
            return self.detector(slot)

        first = next((replay for _, replay in self.replays.values()), None)
        if first or can_replay(work, slot.device):
            self.replays[slot.shape] = slot, Replay(work, slot.device, sharing=first)
            self.room -= 1
        else:
            self.room = 0
