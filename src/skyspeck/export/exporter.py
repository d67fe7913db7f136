"""The steps of an export. The file reaches its place only if it passes every check."""

import json
import tempfile
from collections.abc import Collection
from pathlib import Path
from typing import Any

import numpy as np

from skyspeck.data.dataset import DataSet
from skyspeck.data.pixels import Size
from skyspeck.data.splits import with_train_and_val
from skyspeck.data.synthetic import scene
from skyspeck.detector import Detector
from skyspeck.export import checks, files, precision
from skyspeck.export.calibration import calibration_tiles, without_deform
from skyspeck.export.graph import to_onnx
from skyspeck.export.request import Request
from skyspeck.inference.checkpoint import load_detector
from skyspeck.inference.exported import RUNNERS
from skyspeck.inference.metadata import Metadata
from skyspeck.inference.model import Model, load
from skyspeck.layers.deform import DeformableBlock
from skyspeck.postprocess import PostProcessor
from skyspeck.runtime.console import say
from skyspeck.runtime.errors import require, require_extra
from skyspeck.runtime.telemetry import opt_out

SAMPLE_SIZE = (448, 320)
"""Of the tiles for a graph of any size. It is not the size that the graph was traced at."""


def export(path: Path, request: Request, allow: Collection[str] = ()) -> dict[str, Any]:
    """Returns what was measured. With `kept` false, the loss in AP was over the tolerance."""
    runtime = RUNNERS[request.out.suffix.lower()].runtime
    needed = ["onnx", "onnxscript", runtime, *(["nncf"] if request.precision == "int8" else [])]
    require_extra("export", f"Writing {request.out}", *needed)
    opt_out("onnxruntime", "openvino")
    trained, metadata = load_detector(path, allow)
    metadata.require_trusted(["postprocess"], allow, path)
    if request.end_to_end:
        metadata = _as_a_graph_predicts(metadata)
    tile = request.tile(trained, metadata)
    metadata = _glancing_if_it_can(metadata, request, any_size=not tile)
    deforms = any(isinstance(module, DeformableBlock) for module in trained.modules())
    undeform = deforms and not request.deform
    calibrates = undeform or request.precision == "int8"
    data = _data(request, metadata, needed=calibrates)
    if data:
        cut = calibration_tiles(data.splits["train"], metadata.frame_size, tile or SAMPLE_SIZE)
        tiles = list(cut) if calibrates else [next(cut)]
    else:
        tiles = [scene(np.random.default_rng(0), *(tile or SAMPLE_SIZE))[0]]
    detector = without_deform(trained, tiles) if undeform else trained

    request.out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", dir=request.out.parent) as folder:
        draft = Path(folder) / request.out.name
        _write(detector, metadata, request, tile, tiles, draft)
        exported = RUNNERS[draft.suffix.lower()](draft, float32=True, device="cpu")
        gap = checks.gap_between(detector, exported, tiles[0])
        checks.require_close(gap, request.precision)
        facts: dict[str, Any] = {"size": tile, "gap": gap._asdict(), "kept": True}
        if request.end_to_end:
            whole = type(exported)(draft, float32=True, whole=True)
            facts["end_to_end"] = checks.require_same_detections(exported, whole, tiles[0])
            del whole
        del exported
        if data:
            with metadata.importing(allow):
                facts["before"] = checks.measure(Model.of(trained, metadata), data)
            facts["after"] = checks.measure(load(draft, allow), data)
            facts["lost"] = checks.losses(facts["before"], facts["after"])
            facts["kept"] = max(facts["lost"].values()) <= request.tolerance
        written = sorted(Path(folder).iterdir())  # the weights before the file that names them
        facts["bytes"] = sum(file.stat().st_size for file in written)
        for file in written if facts["kept"] else []:
            file.replace(request.out.with_name(file.name))
    return facts


def _as_a_graph_predicts(metadata: Metadata) -> Metadata:
    config, own = metadata.config, metadata.config.postprocess["_target_"]
    require(
        own == f"{PostProcessor.__module__}.{PostProcessor.__name__}",
        f"This model suppresses with {own}, which a graph cannot hold. Drop --end-to-end.",
    )
    if config.predict.augment:
        say("Note: an end-to-end file takes one view of a picture, so predict.augment is left out.")
    return metadata.predicting(augment=False)


def _glancing_if_it_can(metadata: Metadata, request: Request, any_size: bool) -> Metadata:
    glances = bool(metadata.predict.glance)
    require(
        glances or not request.glance,
        "This model does not glance, so a file of half the size would not pay. Drop --glance.",
    )
    if request.glance or (any_size and not request.end_to_end):
        return metadata
    if glances:
        say(
            "Note: the run was scored with a glance, and this file runs every pixel once, which "
            "scores differently. For use with skyspeck, --glance keeps the score and is faster."
        )
    return metadata.predicting(glance=False)


def _data(request: Request, metadata: Metadata, needed: bool) -> DataSet | None:
    if not (request.data or needed):
        return None
    own = metadata.config.data.root
    require(
        bool(request.data) or bool(own and own.exists()),
        "INT8 and --no-deform need labelled frames, and the run's have moved. Give --data FOLDER.",
    )
    data = with_train_and_val(metadata.origin.open(request.data))
    require(
        all(any(x.objects.any() for x in data.splits[split]) for split in ("train", "val")),
        f"{data.root} has too few labelled objects to calibrate and measure on. Give other --data.",
    )
    say(f"Measuring on {len(data.splits['val'])} frames of {data.root}.")
    return data


def _write(
    detector: Detector,
    metadata: Metadata,
    request: Request,
    tile: Size | None,
    tiles: list[np.ndarray],
    file: Path,
) -> None:
    model = plain = to_onnx(detector.folded(), tile)
    about = files.description(metadata, tile, request.end_to_end)
    for_openvino, halved = request.format == "openvino", request.precision == "fp16"
    if request.precision == "int8":
        model = precision.to_int8(model, tiles, for_openvino)
    elif for_openvino:
        model = precision.as_openvino(model)
    elif halved:
        model = precision.to_fp16(model)
    if request.end_to_end:
        from skyspeck.export.end_to_end import assembly  # which imports onnx

        stored = Metadata.read(json.loads(about["model"]), file)
        if for_openvino:
            model, halved = assembly.for_openvino(model, plain, stored, tile, halved), False
        else:
            model = assembly.around(model, stored, tile)
    if for_openvino:
        files.save_openvino(model, about, file, halved)
    else:
        files.save_onnx(model, about, file)
