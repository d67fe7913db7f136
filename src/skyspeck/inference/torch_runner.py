"""A detector as a `Runner`."""

import torch
from torch import nn

from skyspeck.detector import Detector
from skyspeck.layers.onednn import pack
from skyspeck.postprocess import Thresholds, decode
from skyspeck.runtime.arrays import Array
from skyspeck.runtime.hardware import autocast, fastest_dtype
from skyspeck.structures import Detections


class TorchRunner:
    def __init__(self, detector: Detector, float32: bool = False) -> None:
        self.detector, self.tile = detector.folded(), detector.tile
        self.device = detector.mean.device
        self.gpu = None if self.device.type == "cpu" else self.device
        self.dtype = torch.float32 if float32 else fastest_dtype(self.device)
        if self.device.type == "cpu" and torch.backends.mkldnn.is_available():
            pack(self.detector, detector.example(), self.dtype)
        elif self.device.type == "cuda":
            for conv in (x for x in self.detector.modules() if isinstance(x, nn.Conv2d)):
                conv.to(self.dtype)  # or autocast would cast it for every frame

    @torch.inference_mode()
    def __call__(self, tiles: Array, thresholds: Thresholds) -> list[Detections]:
        with autocast(self.device, self.dtype):
            predictions = self.detector(
                torch.as_tensor(tiles, device=self.device).permute(0, 3, 1, 2)
            )
        return decode(self.detector.head, predictions, thresholds)
