"""Time and memory on inputs of usual size and far beyond, through the commands."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import psutil
import rasterio
import scoring
import timing
import torch
import yaml
from bench import Bench, row
from compare_prediction import same_network

import skyspeck
from skyspeck.config.building import build_detector, without_download
from skyspeck.config.migrations import KEY
from skyspeck.data.augment.sample import touching
from skyspeck.data.images import read_image
from skyspeck.evaluation.evidence import Evidence
from skyspeck.evaluation.matching import match
from skyspeck.evaluation.protocols import PROTOCOLS
from skyspeck.structures import Detections

MAP = {"count": 3, "dtype": "uint8", "tiled": True, "crs": "EPSG:32633"}
MAP["transform"] = rasterio.transform.from_origin(5e5, 5e6, 0.05, 0.05)
BARE = 256


def _predict(run: Path, source: Path, *options: Any) -> tuple[float, float]:
    """Frames a second as the command reports them, and its peak memory in MB."""
    with tempfile.TemporaryDirectory() as out:
        command = [Path(sys.executable).with_name("skyspeck"), "predict", run, source, "--out", out]
        process, peak = psutil.Popen([*command, *options], stderr=subprocess.PIPE, text=True), 0
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            psutil.wait_procs([process], timeout=0.02)
        said = process.stderr.read()
    rate = re.search(r"at (\S+) frames a second", said)
    assert rate, said
    return float(rate[1]), peak / 1e6


def orthomosaics(bench: Bench) -> None:
    run, frames = (
        same_network(bench),
        [read_image(Path(x)) for x in bench.files],
    )
    height, width = frames[0].shape[:2]
    for side, copies in ((1000, 40), (3200, 4), (10_000, 1), (20_000, 1)):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "0.tif"
            with rasterio.open(path, "w", "GTiff", side, side, **MAP) as file:
                for top in range(0, side, height):
                    strip = [frames[(top + x) % len(frames)] for x in range(-(-side // width))]
                    pixels = np.hstack(strip)[: side - top, :side]
                    file.write(
                        pixels.transpose(2, 0, 1), window=((top, top + len(pixels)), (0, side))
                    )
            for copy in range(1, copies):
                shutil.copy(path, path.with_stem(str(copy)))
            rate, peak = _predict(run, Path(folder), "--format=geojson", "--no-pictures")
        row(
            f"YOLOv8n on GeoTIFFs of {side**2 / 1e6:.0f} Mpx (peak {peak:,.0f} MB)",
            1e9 / rate / side**2,
            unit="ms/Mpx",
        )


def empty_ground(bench: Bench) -> None:
    """One frame in ten shows objects. The others are mirrored repeats of a bare patch of one."""
    run, frames = (
        bench.trained("speck_0", "model=speck", "seed=0"),
        bench.usual[:: len(bench.usual) // 5 or 1],
    )
    height, width = frames[0].height, frames[0].width
    rng, cells = np.random.default_rng(0), []
    for number in range(30):
        pixels = read_image((frame := frames[number % len(frames)]).path)
        corners = rng.integers([width - BARE, height - BARE], size=(200, 2))
        left, top = min(corners, key=lambda x: touching(frame.boxes, np.r_[x, x + BARE]).sum())
        bare = pixels[top : top + BARE, left : left + BARE]
        room = ((0, height - BARE), (0, width - BARE), (0, 0))
        cells.append(np.pad(bare, room, "symmetric") if number % 10 else pixels)
    mosaic = np.vstack([np.hstack(cells[first : first + 5]) for first in range(0, 30, 5)])
    with tempfile.TemporaryDirectory() as folder:
        with rasterio.open(
            path := Path(folder) / "map.tif", "w", "GTiff", *mosaic.shape[1::-1], **MAP
        ) as file:
            file.write(mosaic.transpose(2, 0, 1))
        options = ["--no-pictures", f"--scale={skyspeck.load(run).metadata.scale.native}"]
        seconds = [1 / _predict(run, path, *options, *x)[0] for x in ([], ["--dense"])]
    row("speck on a map that is nine tenths empty, against --dense", *seconds, "s")


def many_classes(bench: Bench) -> None:
    """An untrained speck, on a photo of 4000 x 3000 px at native scale."""
    metadata = skyspeck.load(bench.trained("speck_0", "model=speck", "seed=0")).metadata
    with tempfile.TemporaryDirectory() as folder:
        photo, file = Path(folder) / "photo.jpg", Path(folder) / "model.ckpt"
        cv2.imwrite(photo, cv2.resize(cv2.imread(bench.files[0]), (4000, 3000)))
        for count in (10, 1000):
            numbers = list(range(count))
            own = replace(
                metadata, classes=[*map(str, numbers)], class_ids=numbers, class_places=numbers
            )
            weights = build_detector(without_download(own.config.model), count).state_dict()
            torch.save({KEY: own.plain() | {"weights": weights}}, file)
            peak = _predict(file, photo, "--scale=1", "--dense", "--no-pictures")[1]
            row(f"Peak memory with {count:,} classes on 12 Mpx", peak, unit="MB")


def videos(bench: Bench) -> None:
    run, frames = bench.trained("speck_n", "model=speck_n"), [cv2.imread(x) for x in bench.files]
    size = [side // 2 * 2 for side in frames[0].shape[1::-1]]
    for length in (60, 600):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "film.mp4"
            film = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), 30, size)
            for number in range(length):
                film.write(frames[number // 30 % len(frames)][: size[1], : size[0]])
            film.release()
            rate, peak = _predict(run, path)
        row(
            f"speck_n on a video of {length} frames, drawn (peak {peak:,.0f} MB)",
            rate,
            unit="frames/s",
        )


def report(bench: Bench) -> None:
    """Copies of a real run, with the matches of 548 generated frames of 500 detections each."""
    run, rng = bench.trained("speck_n", "model=speck_n"), np.random.default_rng(0)
    frames, detections = zip(*(scoring.scene(rng) for _ in range(scoring.IMAGES)), strict=True)
    matched = match(frames, list(map(Detections.rounded, detections)), PROTOCOLS["coco"])
    evidence = Evidence.of(matched, np.arange(len(frames)), scoring.CLASSES, PROTOCOLS["coco"])
    config, results = (
        yaml.safe_load((run / x).read_text()) for x in ("config.yaml", "results.json")
    )
    with tempfile.TemporaryDirectory() as folder:
        for number in range(60):
            copy = shutil.copytree(
                run, Path(folder) / str(number), ignore=lambda *_: ["checkpoints", "detections"]
            )
            job = config["job"] | {"variant": f"variant {number // 3}"}
            (copy / "config.yaml").write_text(yaml.safe_dump(config | {"job": job}))
            (copy / "results.json").write_text(json.dumps(results | {"seed": number % 3}))
            replace(evidence, groups=(evidence.groups + number) % len(frames)).write(copy)
        row(
            "A report on 60 runs of 548 frames, 1,000 resamples",
            timing.seconds(bench.skyspeck, "report", folder),
            unit="s",
        )
