"""What a checkpoint or an exported file holds besides its weights."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from skyspeck.detector import Detector
from skyspeck.errors import require
from skyspeck.hardware import uses_bf16
from skyspeck.inference.predictor import Prediction, Predictor, Scale
from skyspeck.inference.runners import Runner, TorchRunner
from skyspeck.options import checked

KEY = "skyspeck"
FORMAT = 1


@dataclass(frozen=True)
class Stored:
    config: dict[str, Any]
    classes: list[str]
    class_ids: list[int]  # as the label files number them
    class_places: list[int]  # in the label files' list, from 0
    val_fingerprint: str
    max_detections: int
    usual_size: list[int]  # the commonest validation frame's width and height
    frame_size: int | None  # the long side that frames were scaled to
    side_range: list[int]  # the shortest and longest that they had before

    def plain(self) -> dict[str, Any]:
        return {"format": FORMAT, **asdict(self)}

    @classmethod
    def of(cls, saved: Mapping[str, Any], file: Path) -> "Stored":
        version = saved["format"]
        require(version <= FORMAT, f"{file} has format {version}. Upgrade skyspeck to read it.")
        return cls(*(saved[field.name] for field in fields(cls)))

    @property
    def scale(self) -> Scale:
        shortest, longest = self.side_range
        return Scale(self.frame_size, shortest, longest, max(self.usual_size))

    @property
    def in_float32(self) -> bool:
        return str(self.config["trainer"]["precision"]).startswith("32")

    def runner(self, detector: Detector, float32: bool = False) -> TorchRunner:
        """On the detector's device, and in float32 if it was trained so."""
        wanted = "32" if float32 or self.in_float32 else "auto"
        return TorchRunner(detector, uses_bf16(wanted, detector.mean.device))

    def predictor(
        self, runner: Runner, max_detections: int | None = None, **changes: Any
    ) -> Predictor:
        """With the scale, tiling and thresholds that validation uses, but for `changes`."""
        options = checked(Prediction, self.config["predict"] | changes)
        return Predictor(runner, options, self.scale, max_detections or self.max_detections)
