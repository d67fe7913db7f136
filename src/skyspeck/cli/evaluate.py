"""`skyspeck eval`."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from skyspeck.cli.output import new_folder
from skyspeck.cli.score import Request, choose_split, report
from skyspeck.console import progress_bar, say
from skyspeck.data.classes import Classes, select_classes
from skyspeck.data.images import read_image
from skyspeck.data.opening import Source, open_data
from skyspeck.data.records import DataSet
from skyspeck.data.splitting import with_train_and_val
from skyspeck.errors import require
from skyspeck.evaluation.found import Found
from skyspeck.evaluation.protocols import protocol_for
from skyspeck.evaluation.results import write_detections
from skyspeck.hardware import reuse_freed_memory
from skyspeck.inference.checkpoint import Stored, load_detector, stored_predictor


def evaluate(model: Path, request: Request, allow: Sequence[str]) -> None:
    detector, stored = load_detector(model, allow)
    data, split = choose_split(_as_trained(request, stored), request.split)
    frames, trained = data.splits[split], stored.config["validation"]
    if request.protocol:
        trained = {"protocol": request.protocol, "bands": None, "max_detections": None}
    bands = request.sides() or trained["bands"]
    cap = request.max_detections or trained["max_detections"]
    protocol = protocol_for(trained["protocol"], frames, bands, cap)
    relabel = _by_name(stored.classes, data)

    reuse_freed_memory()
    predictor = stored_predictor(detector, stored, protocol.max_detections)
    found = []
    with progress_bar() as bar:
        for frame in bar.track(frames, description="Predicting"):
            own = Found.of(predictor(read_image(frame.path)))
            found.append(own._replace(labels=relabel[own.labels]).keeping(relabel[own.labels] >= 0))
    out = request.out or new_folder("eval")
    write_detections(out, data, frames, found)
    say(f"Detections: {out}")
    report(data, split, found, protocol, request, out)


def _as_trained(request: Request, stored: Stored) -> DataSet:
    """With the run's own choice of classes and, on the run's own data, its held-out frames."""
    data = open_data(Source(root=request.data, format=request.format))
    classes = Classes(**stored.config["data"]["classes"])
    if classes.fit(data):
        data = select_classes(data, classes)
    divided = with_train_and_val(data)
    return divided if divided.fingerprint("val") == stored.val_fingerprint else data


def _by_name(classes: Sequence[str], data: DataSet) -> np.ndarray:
    """The data's label for each of the model's; -1 where it has none."""
    labels = {name.casefold(): label for label, name in enumerate(data.classes)}
    relabel = np.array([labels.get(name.casefold(), -1) for name in classes])
    require(
        relabel.max() >= 0,
        f"The model finds {', '.join(classes)}, and {data.root} labels {', '.join(data.classes)}. "
        "No name is shared: score it on data with its own classes.",
    )
    if unknown := [name for label, name in enumerate(data.classes) if label not in relabel]:
        data.notes.append(f"The model does not know {', '.join(unknown)}, so each scores 0.")
    return relabel
