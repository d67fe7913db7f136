"""What the comparisons share: the data in the peer's layout, both sides' weights, and printing."""

import json
import os
import shutil
import subprocess
import sys
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import timing
from PIL import Image

from skyspeck.config.data import Source
from skyspeck.data.dataset import Frame, areas
from skyspeck.data.images import read_image
from skyspeck.data.sizes import usual_size
from skyspeck.data.source import open_for_training
from skyspeck.data.splits import spread
from skyspeck.inference.tiling import padded

HERE = Path(__file__).absolute().parent
PEERS = HERE.parent / ".venv-peers" / "bin"
STRIDE, LEAST_VISIBLE = 256, 0.3
FRAMES_TIMED = 16


def row(
    what: str, ours: float, peer: float | None = None, unit: str = "", rate: bool = False
) -> None:
    line = f"{what:66} {ours:9.2f} {unit:9}"
    if peer is not None:
        above, below = (ours, peer) if rate else (peer, ours)
        line += f" peer {peer:9.2f}" + (f"  {above / below:6.2f}x" if below else "")
    print(line, flush=True)


class Bench:
    """Weights and tiles stay in `folder`, and serve the next run."""

    def __init__(self, root: Path | None, folder: Path, minutes: float) -> None:
        self.folder, self.minutes = folder.absolute(), minutes
        self.root = root.absolute() if root else self.folder / "scenes"
        self.data = open_for_training(Source(root=self.root, fetch=None if root else "demo"))
        self.frames = self.data.splits["val"]
        usual = usual_size(self.frames)
        self.usual = [x for x in self.frames if (x.width, x.height) == usual]
        self.files = [str(self.usual[x].path) for x in spread(len(self.usual), FRAMES_TIMED)]
        self.size = list(map(padded, usual))
        settings = self.folder / "peer_settings"
        (settings / "Ultralytics").mkdir(parents=True, exist_ok=True)
        (settings / "Ultralytics" / "Arial.ttf").touch()  # or it would download one
        offline = {"YOLO_OFFLINE": "true", "YOLO_AUTOINSTALL": "false"}
        self.environment = os.environ | offline | {"YOLO_CONFIG_DIR": str(settings)}

    def output(self, *command: Any) -> str:
        options = {
            "capture_output": True,
            "text": True,
            "cwd": self.folder,
            "env": self.environment,
        }
        done = subprocess.run(list(map(str, command)), **options)
        if done.returncode:
            sys.exit(f"{command} failed:\n{done.stderr[-3000:]}")
        return done.stdout

    def skyspeck(self, *arguments: Any) -> str:
        return self.output(Path(sys.executable).with_name("skyspeck"), *arguments)

    def _side(self, python: Any, script: str, task: str, options: dict[str, Any]) -> Any:
        text = self.output(python, HERE / script, task, json.dumps(options, default=str))
        return json.loads(text.splitlines()[-1])

    def ours(self, task: str, **options: Any) -> Any:
        return self._side(sys.executable, "side_ours.py", task, options)

    def peer(self, task: str, **options: Any) -> Any:
        return self._side(PEERS / "python", "side_peer.py", task, options)

    def both(self, task: str, **options: Any) -> tuple[Any, Any]:
        return self.ours(task, **options), self.peer(task, **options)

    def trained(self, name: str, *overrides: str) -> Path:
        run = self.folder / name
        if not (run / "results.json").exists():
            shutil.rmtree(run, ignore_errors=True)
            budget = f"trainer.max_time=00:00:00:{60 * self.minutes:.0f}"
            self.skyspeck(
                "train", f"data.root={self.root}", budget, f"hydra.run.dir={run}", *overrides
            )
        return run

    @cached_property
    def peer_weights(self) -> Path:
        if not (file := self.folder / "peer.pt").exists():
            self.peer("train", tiles=self.tiles, minutes=self.minutes, out=file)
        return file

    def peer_scores(self, model: Path, size: list[int] | None = None) -> dict[str, Any]:
        frames = [[x.name, x.path, x.width, x.height] for x in self.frames]
        file = self.folder / f"{model.stem}.json"
        self.peer("detect", model=model, frames=frames, out=file, size=size)
        entries, ids = json.loads(file.read_text()), self.data.file_ids
        file.write_text(json.dumps([x | {"category_id": ids[x["category_id"]]} for x in entries]))
        return json.loads(
            self.skyspeck("score", file, self.root, "--split=val", "--quick", "--json")
        )

    @cached_property
    def tiles(self) -> Path:
        """The training frames cut beforehand, as the peer does best on."""
        if not (self.folder / "tiles" / "data.yaml").exists():
            for number, frame in enumerate(self.data.splits["train"]):
                self._cut(frame, number)
        return self._described(self.folder / "tiles", "train")

    @cached_property
    def whole(self) -> Path:
        """The validation frames of the usual size, in a layout that both sides read."""
        for number, frame in enumerate(self.usual):
            image = self.folder / "whole" / "images" / "val" / f"{number}{frame.path.suffix}"
            _write_labels(
                image,
                frame.boxes[frame.objects],
                frame.labels[frame.objects],
                (frame.width, frame.height),
            )
            shutil.copyfile(frame.path, image)
        return self._described(self.folder / "whole", "val")

    def _described(self, folder: Path, train: str) -> Path:
        about = {"train": f"images/{train}", "val": "images/val", "names": self.data.classes}
        (folder / "data.yaml").write_text(json.dumps({"path": str(folder), **about}))
        return folder / "data.yaml"

    def _cut(self, frame: Frame, number: int) -> None:
        pixels, side = Image.fromarray(read_image(frame.path)), timing.TILE
        boxes, labels = frame.boxes[frame.objects], frame.labels[frame.objects]
        ends = (max(extent - side, 0) for extent in pixels.size)
        for left, top in product(*([*range(0, end, STRIDE), end] for end in ends)):
            inside = (boxes - (left, top) * 2).clip(0, side)
            kept = areas(inside) >= LEAST_VISIBLE * areas(boxes)
            # Both sides insist on a validation split, which nothing here reads.
            for split in ("train", "val")[: 1 + (number < 2)] if kept.any() else ():
                image = self.folder / "tiles" / "images" / split / f"{number}_{left}_{top}.jpg"
                _write_labels(image, inside[kept], labels[kept], (side, side))
                pixels.crop((left, top, left + side, top + side)).save(image, quality=95)


def _write_labels(
    image: Path, boxes: np.ndarray, labels: np.ndarray, size: tuple[int, int]
) -> None:
    file = image.parents[2] / "labels" / image.parent.name / f"{image.stem}.txt"
    for path in (image, file):
        path.parent.mkdir(parents=True, exist_ok=True)
    low, high = boxes[:, :2] / size, boxes[:, 2:] / size
    np.savetxt(file, np.c_[labels, (low + high) / 2, high - low], "%d %.6f %.6f %.6f %.6f")
