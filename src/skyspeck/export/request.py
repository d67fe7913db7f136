"""What the user asks of an export."""

import re
from dataclasses import dataclass
from pathlib import Path

from skyspeck.config.migrations import KEY
from skyspeck.data.pixels import Size
from skyspeck.detector import Detector
from skyspeck.inference.glance import SHRINK, closer
from skyspeck.inference.metadata import Metadata
from skyspeck.inference.tiling import MULTIPLE, cover, padded
from skyspeck.runtime.errors import require

SUFFIXES = {"onnx": ".onnx", "openvino": ".xml"}
LONGEST_SIDE = 8192


@dataclass(frozen=True)
class Request:
    out: Path
    format: str
    precision: str
    data: Path | None
    size: str | None
    deform: bool
    tolerance: float
    end_to_end: bool = False
    glance: bool = False

    @classmethod
    def of(
        cls,
        out: Path,
        format: str | None,
        precision: str,
        data: Path | None,
        size: str | None,
        deform: bool,
        tolerance: float,
        end_to_end: bool = False,
        glance: bool = False,
    ) -> Request:
        format = format or ("openvino" if out.suffix.lower() == ".xml" else "onnx")
        suffix = SUFFIXES[format]
        require(
            out.suffix.lower() == suffix and not out.is_dir(),
            f"--out {out}: name a file that ends in {suffix}, as {format} files do.",
        )
        require(not (glance and end_to_end), "An end-to-end file cannot glance. Drop one option.")
        out = out.expanduser()
        ours = out.exists() and KEY.encode() in out.read_bytes()
        for file in (out, *[out.with_suffix(".bin")] * (format == "openvino")):
            require(
                ours or not file.exists(), f"{file} is not an export of ours. Choose another --out."
            )
        return cls(out, format, precision, data, size, deform, tolerance, end_to_end, glance)

    def tile(self, detector: Detector, metadata: Metadata) -> Size | None:
        """By default, what validation ran its commonest frame as. None stands for any size."""
        if self.size is None and self.end_to_end:
            return detector.tile
        if self.size is None:
            usual = metadata.scale.of(*metadata.usual_size)
            plan = cover(closer(usual) if self.glance else usual, metadata.predict, detector.tile)
            size = plan.across.length, plan.down.length
            halves = self.glance and not detector.tile
            return (padded(size[0] / SHRINK), padded(size[1] / SHRINK)) if halves else size
        require(not detector.tile, f"This model takes {detector.input_size} px only. Drop --size.")
        if self.size.lower() == "any":
            return None
        sides = re.fullmatch(r"(\d+)(?:[x,](\d+))?", self.size.lower())
        width, height = (int(sides[1]), int(sides[2] or sides[1])) if sides else (0, 0)
        require(
            min(width, height) >= MULTIPLE and max(width, height) <= LONGEST_SIDE,
            f"--size {self.size}: write 1920x1080, 640 or any, up to {LONGEST_SIDE} px a side.",
        )
        return padded(width), padded(height)
