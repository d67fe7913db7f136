"""The steps of an export. The file reaches its place only if it passes every check."""

import tempfile
from collections.abc import Collection
from pathlib import Path
from typing import Any

import numpy as np

from skyspeck.analysis.rescoring import as_trained
from skyspeck.console import say
from skyspeck.data.records import DataSet
from skyspeck.data.splitting import with_train_and_val
from skyspeck.data.synthetic import scene
from skyspeck.detector import Detector
from skyspeck.errors import require, require_extra
from skyspeck.export import checking, precision, saving
from skyspeck.export.calibration import calibration_tiles, without_deform
from skyspeck.export.graph import to_onnx
from skyspeck.export.request import Request
from skyspeck.inference.checkpoint import load_detector
from skyspeck.inference.exported import RUNNERS
from skyspeck.inference.model import Model, load
from skyspeck.inference.planning import Size
from skyspeck.inference.stored import Stored
from skyspeck.layers.deform import DeformableBlock

SAMPLE_SIZE = (448, 320)
"""Of the tiles for a graph of any size. It is not the size that the graph was traced at."""


def export(path: Path, request: Request, allow: Collection[str] = ()) -> dict[str, Any]:
    """Returns what was measured. With `kept` false, the loss in AP was over the tolerance."""
    require_extra("export", "Export", "onnx", "onnxscript", "onnxruntime", "openvino", "nncf")
    trained, stored = load_detector(path, allow)
    tile = request.tile(trained, stored)
    deforms = any(isinstance(module, DeformableBlock) for module in trained.modules())
    undeform = deforms and not request.deform
    calibrates = undeform or request.precision == "int8"
    data = _data(request, stored, needed=calibrates)
    if data:
        cut = calibration_tiles(data.splits["train"], stored.frame_size, tile or SAMPLE_SIZE)
        tiles = list(cut) if calibrates else [next(cut)]
    else:
        tiles = [scene(np.random.default_rng(0), *(tile or SAMPLE_SIZE))[0]]
    detector = without_deform(trained, tiles) if undeform else trained

    request.out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", dir=request.out.parent) as folder:
        draft = Path(folder) / request.out.name
        _write(detector, stored, request, tile, tiles, draft)
        exported = RUNNERS[draft.suffix.lower()](draft, float32=True)
        gap = checking.gap_between(detector, exported, tiles[0])
        checking.require_close(gap, request.precision)
        facts: dict[str, Any] = {"size": tile, "gap": gap._asdict(), "kept": True}
        del exported
        if data:
            facts["before"] = checking.measure(Model(stored, stored.runner(trained)), data)
            facts["after"] = checking.measure(load(draft), data)
            facts["lost"] = checking.losses(facts["before"], facts["after"])
            facts["kept"] = max(facts["lost"].values()) <= request.tolerance
        files = sorted(Path(folder).iterdir())  # the weights before the file that names them
        facts["bytes"] = sum(file.stat().st_size for file in files)
        for file in files if facts["kept"] else []:
            file.replace(request.out.with_name(file.name))
    return facts


def _data(request: Request, stored: Stored, needed: bool) -> DataSet | None:
    if not (request.data or needed):
        return None
    require(
        bool(request.data) or Path(stored.config["data"]["root"]).exists(),
        "INT8 and --no-deform need labelled frames, and the run's have moved. Give --data FOLDER.",
    )
    data = with_train_and_val(as_trained(stored, request.data))
    require(
        all(any(x.objects.any() for x in data.splits[split]) for split in ("train", "val")),
        f"{data.root} has too few labelled objects to calibrate and measure on. Give other --data.",
    )
    say(f"Measuring on {len(data.splits['val'])} frames of {data.root}.")
    return data


def _write(
    detector: Detector,
    stored: Stored,
    request: Request,
    tile: Size | None,
    tiles: list[np.ndarray],
    file: Path,
) -> None:
    model, about = to_onnx(detector.folded(), tile), saving.description(stored, tile)
    if request.precision == "int8":
        model = precision.to_int8(model, tiles)
    if request.format == "openvino":
        saving.save_openvino(model, about, file, request.precision == "fp16")
    else:
        saving.save_onnx(
            precision.to_fp16(model) if request.precision == "fp16" else model, about, file
        )
