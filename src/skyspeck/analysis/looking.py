"""A data set and its augmentation, as pictures for a notebook."""

from pathlib import Path
from typing import Any

import numpy as np
import yaml
from matplotlib.figure import Figure
from PIL import Image

from skyspeck.constants import HOME
from skyspeck.data.augment import Augmentation, Pipeline
from skyspeck.data.opening import Source, open_for_training
from skyspeck.data.pictures import contact_sheet
from skyspeck.data.splitting import spread
from skyspeck.data.store import FrameStore
from skyspeck.data.survey import suited_frame_size
from skyspeck.errors import require
from skyspeck.evaluation.plots import MOST_CLASSES_DRAWN, plain
from skyspeck.options import checked
from skyspeck.runs import CONFIG, SWEEP, find_runs
from skyspeck.training.records import tile_sheet


def newest(name: str = SWEEP) -> Path:
    """The latest folder under `runs/`, here or one folder up, that holds a file of this name."""
    patterns = [f"{up}runs/{down}{name}" for up in ("", "../") for down in ("*/", "*/*/")]
    files = [file for pattern in patterns for file in Path().glob(pattern)]
    require(bool(files), f"No {name} under runs/. Name a folder, or run `make demo` first.")
    return max(files, key=lambda file: file.stat().st_mtime).parent


class DataView:
    """From a data folder with the default augmentation, or from a run or sweep with its own."""

    def __init__(self, folder: str | Path) -> None:
        folder = Path(folder).expanduser()
        if (folder / CONFIG).exists() or (folder / SWEEP).exists():
            config = find_runs([folder])[0].config
            source = Source(**{k: v for k, v in config["data"].items() if k in Source.model_fields})
            self.augment, frame_size = config["augment"], config["data"]["frame_size"]
        else:
            source, frame_size = Source(root=folder), "auto"
            self.augment = yaml.safe_load((HOME / "conf/augment/default.yaml").read_text("utf-8"))
        self.data = open_for_training(source)
        frame_size = suited_frame_size(self.data) if frame_size == "auto" else frame_size
        self.store = FrameStore(self.data.splits["train"], frame_size)

    def frames(self, count: int = 6) -> Image.Image:
        frames = self.store.frames
        return contact_sheet([frames[x] for x in spread(len(frames), count)], self.data.classes)

    def objects(self) -> Figure:
        """How large the training objects are, and how common each class is."""
        figure = Figure((10, 3.6), dpi=110, layout="constrained")
        by_size, by_class = figure.subplots(1, 2)
        sides = np.sqrt(self.store.object_sizes.prod(1))
        by_size.hist(sides, np.geomspace(0.9 * sides.min(), 1.1 * sides.max(), 40).tolist())
        by_size.set_xscale("log", base=2)
        by_size.xaxis.set_major_formatter("{x:g}")
        by_size.set(xlabel="Side in pixels, at training scale", ylabel="Objects")
        counts = np.bincount(self.store.object_labels, minlength=len(self.data.classes))
        commonest = counts.argsort()[-MOST_CLASSES_DRAWN:]
        by_class.barh([plain(self.data.classes[x]) for x in commonest], counts[commonest])
        by_class.set(xlabel="Objects")
        return figure

    def tiles(self, seed: int = 0, **changes: dict[str, Any]) -> Image.Image:
        """As training draws them. Try `tiles(mosaic={"probability": 0})`."""
        options = self.augment | {k: self.augment.get(k, {}) | v for k, v in changes.items()}
        pipeline = Pipeline(self.store, checked(Augmentation, options, "augment."))
        return tile_sheet(pipeline, seed, self.data.classes)
