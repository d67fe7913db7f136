"""Prediction and export, beside SAHI and Ultralytics. Each side runs weights that it trained."""

import json
import time
from pathlib import Path
from typing import Any

import numpy as np
import timing
from bench import PEERS, Bench, row

import skyspeck
from skyspeck.data.images import read_image
from skyspeck.inference.tiling import padded

EXPORTS = (("onnx", "fp32"), ("openvino", "fp32"), ("openvino", "int8"))
SUFFIXES = {"onnx": "onnx", "openvino": "xml"}


def same_network(bench: Bench) -> Path:
    return bench.trained("yolov8_n", "model=yolov8_n", "data.frame_size=null")


def _ap(bench: Bench, run: Path, **options: Any) -> float:
    return skyspeck.evaluate(skyspeck.load(run), bench.data, "val", **options).scores["AP"]


def predict(bench: Bench) -> None:
    run, weights = same_network(bench), bench.peer_weights
    row("YOLOv8n's AP, against --dense", _ap(bench, run), _ap(bench, run, glance=False), rate=True)
    for conf in (0.25, 0.01):
        frames = {"files": bench.files, "conf": conf}
        ours = bench.ours("predict", model=run, size=bench.size, **frames)
        sliced = bench.peer("sliced", model=weights, **frames)
        whole = bench.peer("predict", model=weights, size=bench.size, **frames)
        row(f"YOLOv8n, file to boxes at {conf}: against SAHI", ours, sliced, "ms")
        row("  against Ultralytics on the whole frame", ours, whole, "ms")
        ours = bench.ours("predict", model=run, size=bench.size, glance=False, **frames)
        row("  the same with --dense", ours, whole, "ms")
        ours = bench.ours("predict", model=run, size=bench.size, command=False, **frames)
        row("  the same from Python, with glibc's allocator as it comes", ours, whole, "ms")
        ours = bench.ours("predict", model=run, size=bench.size, float32=True, **frames)
        row("  the same, both in float32", ours, whole, "ms")


def folder(bench: Bench) -> None:
    """On a GPU alone, where reading the next photos can overlap with the network."""
    if timing.device() == "cuda":
        photos = {"folder": bench.whole.parent / "images" / "val", "size": bench.size, "conf": 0.25}
        peer = bench.peer("folder", model=bench.peer_weights, **photos)
        for name, glance in (("YOLOv8n, a folder's photos", None), ("  with --dense", False)):
            ours = bench.ours("folder", model=same_network(bench), glance=glance, **photos)
            row(name, ours, peer, "ms each")


def glance(bench: Bench) -> None:
    run, frames = bench.trained("speck_0", "model=speck", "seed=0"), {"files": bench.files}
    times = [
        bench.ours("predict", model=run, size=bench.size, conf=0.25, glance=each, **frames)
        for each in (None, False)
    ]
    row("speck, file to boxes: with its glance, against --dense", *times, "ms")
    row("  AP", _ap(bench, run), _ap(bench, run, glance=False), rate=True)


def command(bench: Bench) -> None:
    """From typing it to the result, with the picture drawn, as both do by default."""

    def compared(what: str, ours: Path, theirs: Any) -> None:
        predict = ("predict", ours, photo, "--out", bench.folder / "photo")
        yolo = (PEERS / "yolo", "predict", f"model={theirs}", f"source={photo}", f"imgsz={size}")
        turns = [
            (timing.seconds(bench.skyspeck, *predict), timing.seconds(bench.output, *yolo))
            for _ in range(5)
        ]
        row(what, *np.median(turns, axis=0), "s")

    photo, size, weights = bench.files[0], bench.size[::-1], bench.peer_weights
    compared("One photo by the command, YOLOv8n", run := same_network(bench), weights)
    speck = bench.trained("speck_0", "model=speck", "seed=0")
    compared("  our speck, against the peer's YOLOv8n", speck, weights)
    bench.skyspeck("export", run, "--out", file := bench.folder / "command.onnx")
    made = bench.peer("export", weights=weights, size=bench.size, tiles=bench.tiles, format="onnx")
    compared("  both from ONNX", file, made["file"])


def validate(bench: Bench) -> None:
    options = {"data": bench.whole, "side": max(bench.size)}
    ours = bench.ours("validate", model=same_network(bench), **options)
    peer = bench.peer("validate", model=bench.peer_weights, **options)
    row(f"Validating YOLOv8n on {len(bench.usual)} frames", ours, peer, "s")


def tiling(bench: Bench) -> None:
    for run in (same_network(bench), bench.trained("speck_n", "model=speck_n")):
        row(
            f"AP of {run.name} on whole frames",
            json.loads((run / "results.json").read_text())["AP"],
        )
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


def _peer_export(bench: Bench, format: str, precision: str, size: list[int]) -> dict[str, Any]:
    """The `file`, the `seconds` that making it took, and its `ms` from file to boxes."""
    options = {"quantize": 8, "fraction": 32, "split": "train"} if precision == "int8" else {}
    made = bench.peer(
        "export", weights=bench.peer_weights, size=size, tiles=bench.tiles, format=format, **options
    )
    ms = bench.peer("predict", model=made["file"], files=bench.files, size=size, conf=0.25)
    return made | {"ms": ms}


def export(bench: Bench) -> None:
    run, frames = same_network(bench), {"files": bench.files, "size": bench.size, "conf": 0.25}
    for format, precision in EXPORTS:
        file = bench.folder / f"yolov8_n_{precision}.{SUFFIXES[format]}"
        options = ["--out", file, "--precision", precision, "--tolerance", 100]
        seconds = timing.seconds(bench.skyspeck, "export", run, *options)
        peer = _peer_export(bench, format, precision, bench.size)
        ours = bench.ours("predict", model=file, **frames)
        row(f"YOLOv8n in {format} {precision}, file to boxes", ours, peer["ms"], "ms")
        row("  exporting it, which for us includes the checks", seconds, peer["seconds"], "s")


def edge(bench: Bench) -> None:
    file, run = bench.folder / "speck_n_int8.xml", bench.trained("speck_n", "model=speck_n")
    options = ["--out", file, "--precision", "int8", "--tolerance", 100, "--json"]
    metadata = skyspeck.load(run).metadata
    size = [*map(padded, metadata.scale.of(*metadata.usual_size))]
    options += ["--glance"] * bool(metadata.predict.glance)
    facts = json.loads(bench.skyspeck("export", run, *options))
    peers = {" ".join(kind): _peer_export(bench, *kind, size) for kind in EXPORTS}
    fastest, peer = min(peers.items(), key=lambda pair: pair[1]["ms"])
    ours = bench.ours("predict", model=file, files=bench.files, size=size, conf=0.25)
    what = f"speck_n in INT8 at {size[0]} x {size[1]}, against the peer's {fastest}"
    row(what, ours, peer["ms"], "ms")
    row("  AP", facts["after"]["AP"], bench.peer_scores(Path(peer["file"]), size)["AP"], rate=True)
    for key, lost in facts["lost"].items():
        row(f"  {key} lost to INT8", lost)
