"""Training, beside Ultralytics."""

import json
import shutil
import tempfile
from pathlib import Path

import timing
from bench import PEERS, Bench, row

from skyspeck.data.synthetic import write_scenes

WAYS_ON_CPU = {"each at its best": "trainer.precision=auto", "in float32": "trainer.precision=32"}
WAYS_ON_GPU = {"as CUDA graphs": "trainer.compile=graph", "without them": "trainer.compile=false"}


def loop(bench: Bench) -> None:
    on_gpu = timing.device() == "cuda"
    for network in ("YOLOv8n-P2", "YOLOv8s"):
        options = {"network": network, "tiles": bench.tiles, "steps": 200 if on_gpu else 12}
        peer = bench.peer("loop", **options)
        for name, override in (WAYS_ON_GPU if on_gpu else WAYS_ON_CPU).items():
            ours = bench.ours("loop", overrides=[override], **options)
            assert abs(ours["params"] / peer["params"] - 1) < 0.01, (ours, peer)
            row(f"Training {network}, {name}", ours["rate"], peer["rate"], "images/s", rate=True)


def compiled(bench: Bench) -> None:
    """On a GPU alone. Each side compiles for a minute or more."""
    if timing.device() == "cuda":
        options = {"network": "YOLOv8n-P2", "tiles": bench.tiles, "steps": 200}
        ours = bench.ours("loop", overrides=["trainer.compile=true"], **options)
        peer = bench.peer("loop", compile="reduce-overhead", **options)
        row("Training YOLOv8n-P2, both compiled", ours["rate"], peer["rate"], "images/s", rate=True)


def loss(bench: Bench) -> None:
    ours, peer = bench.both("loss", counts=[200] * 4, side=640, repeats=7)
    row("Assignment and loss, 4 x 640 px, 200 objects each", ours["ms"], peer["ms"], "ms")
    ours, peer = bench.both("loss", counts=[5000, 50, 50, 50], side=640, repeats=1)
    row("  their added peak memory, one image with 5,000", ours["mb"], peer["mb"], "MB")


def augment(bench: Bench) -> None:
    rates = bench.both("augment", tiles=bench.tiles, samples=1000)
    row("Augmentation with mosaic, one core", *rates, "samples/s", rate=True)


def startup(bench: Bench) -> None:
    ours = timing.median_ms(bench.skyspeck, ["--help"] * 5)
    row(
        "--help",
        ours,
        timing.median_ms(lambda x: bench.output(PEERS / "yolo", x), ["help"] * 3),
        "ms",
    )


def sweep(bench: Bench) -> None:
    """What a further job adds, beyond its training and the frames that it validates."""

    def overhead(root: Path, jobs: int, frames: int) -> float:
        out = Path(folder) / "sweep"
        options = [f"data.root={root}", f"seed=range({jobs})", "trainer.max_steps=2"]
        whole = timing.seconds(
            bench.skyspeck, "train", "-m", "model=speck_n", *options, f"hydra.sweep.dir={out}"
        )
        results = [json.loads(file.read_text()) for file in out.glob("*/results.json")]
        shutil.rmtree(out)
        return whole - sum(x["train_seconds"] + frames * x["latency_ms"] / 1000 for x in results)

    with tempfile.TemporaryDirectory() as folder:
        write_scenes(small := Path(folder) / "scenes", train=8, val=4)
        for root, frames, name in (
            (small, 4, "12 scenes"),
            (bench.root, len(bench.frames), "the data"),
        ):
            each = (overhead(root, 4, frames) - overhead(root, 2, frames)) / 2
            row(f"A sweep's overhead for each job, on {name}", each, unit="s")


def accuracy(bench: Bench) -> None:
    peer = bench.peer_scores(bench.peer_weights)
    runs = [bench.trained(f"speck_{seed}", "model=speck", f"seed={seed}") for seed in range(3)]
    results = [json.loads((run / "results.json").read_text()) for run in runs]
    for key in ("AP", "AP_small"):
        mean = sum(each[key] for each in results) / len(results)
        row(f"{key} after {bench.minutes:g} minutes: speck, 3 seeds", mean, peer[key], rate=True)
