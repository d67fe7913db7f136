"""Prediction and export, beside SAHI and Ultralytics. Each side runs weights that it trained."""

import json
import time
from pathlib import Path
from typing import Any

import timing
from bench import Bench, row

import skyspeck
from skyspeck.analysis.rescoring import detect, labels_by_name, trained_protocol
from skyspeck.data.images import read_image
from skyspeck.evaluation.scores import score


def same_network(bench: Bench) -> Path:
    return bench.trained("yolov8_n", "model=yolov8_n", "data.frame_size=null")


def _ap(bench: Bench, run: Path, **options: Any) -> float:
    model = skyspeck.load(run)
    found = detect(
        model.predictor(0.001, **options), bench.frames, labels_by_name(model.classes, bench.data)
    )
    return score(
        bench.frames, found, bench.data.classes, trained_protocol(model.stored, bench.frames)
    )["AP"]


def predict(bench: Bench) -> None:
    run, weights = same_network(bench), bench.peer_weights
    for conf in (0.25, 0.01):
        frames = {"files": bench.files, "conf": conf}
        ours = bench.ours("predict", model=run, size=bench.size, **frames)
        sliced = bench.peer("sliced", model=weights, **frames)
        whole = bench.peer("predict", model=weights, size=bench.size, **frames)
        row(f"YOLOv8n, file to boxes at {conf}: against SAHI", ours, sliced, "ms")
        row("  against Ultralytics on the whole frame", ours, whole, "ms")
        ours = bench.ours("predict", model=run, size=bench.size, float32=True, **frames)
        row("  the same, both in float32", ours, whole, "ms")


def validate(bench: Bench) -> None:
    options = {"data": bench.whole, "side": max(bench.size)}
    ours = bench.ours("validate", model=same_network(bench), **options)
    peer = bench.peer("validate", model=bench.peer_weights, **options)
    row(f"Validating YOLOv8n on {len(bench.usual)} frames", ours, peer, "s")


def tiling(bench: Bench) -> None:
    for run in (same_network(bench), bench.trained("speck_n", "model=speck_n")):
        row(f"AP of {run.name} in one pass", json.loads((run / "results.json").read_text())["AP"])
        row("  on 640 px tiles with 20% overlap", _ap(bench, run, tile=640, overlap=128))


def overhead(bench: Bench) -> None:
    """The share of a frame that is neither the JPEG decoder's nor the network's."""
    marks: list[float] = []
    model = skyspeck.load(same_network(bench))
    detector = model.runner.detector
    detector.backbone.register_forward_pre_hook(lambda *_: marks.append(-time.perf_counter()))
    detector.register_forward_hook(lambda *_: marks.append(time.perf_counter()))
    timing.median_ms(model.predict, bench.files)  # warms up
    for conf in (0.25, 0.01):
        marks.clear()
        start = time.perf_counter()
        rest = sum(timing.seconds(model.predict, read_image(Path(x)), conf) for x in bench.files)
        share = (rest - sum(marks)) / (time.perf_counter() - start)
        row(f"Outside decoding and the network, at {conf}", 100 * share, unit="%")


def export(bench: Bench) -> None:
    run, frames = same_network(bench), {"files": bench.files, "size": bench.size, "conf": 0.25}
    peers = {}
    for format, suffix, precision in (
        ("onnx", "onnx", "fp32"),
        ("openvino", "xml", "fp32"),
        ("openvino", "xml", "int8"),
    ):
        file, int8 = bench.folder / f"yolov8_n_{precision}.{suffix}", precision == "int8"
        options = ["--out", file, "--precision", precision, "--tolerance", 100]
        seconds = timing.seconds(bench.skyspeck, "export", run, *options)
        quantised = {"quantize": 8, "fraction": 32, "split": "train"} if int8 else {}
        peer = bench.peer(
            "export",
            weights=bench.peer_weights,
            size=bench.size,
            tiles=bench.tiles,
            format=format,
            **quantised,
        )
        peers[peer["file"]] = bench.peer("predict", model=peer["file"], **frames)
        ours = bench.ours("predict", model=file, **frames)
        row(f"YOLOv8n in {format} {precision}, file to boxes", ours, peers[peer["file"]], "ms")
        row("  exporting it, which for us includes the checks", seconds, peer["seconds"], "s")
    fastest = min(peers, key=peers.__getitem__)
    file, run = bench.folder / "speck_n_int8.xml", bench.trained("speck_n", "model=speck_n")
    options = ["--out", file, "--precision", "int8", "--tolerance", 100, "--json"]
    facts = json.loads(bench.skyspeck("export", run, *options))
    ours, peer = (
        bench.ours("predict", model=file, **frames),
        bench.peer("predict", model=fastest, **frames),
    )
    row("speck_n in INT8 against the peer's fastest export", ours, peer, "ms")
    row("  AP", facts["after"]["AP"], bench.peer_scores(Path(fastest), bench.size)["AP"], rate=True)
    for key, lost in facts["lost"].items():
        row(f"  {key} lost to INT8", lost)
