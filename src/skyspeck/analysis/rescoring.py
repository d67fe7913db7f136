"""A stored model on labelled frames."""

from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np

from skyspeck.console import progress_bar
from skyspeck.data.classes import Classes, select_classes
from skyspeck.data.images import read_image
from skyspeck.data.opening import Source, open_data
from skyspeck.data.records import DataSet, Frame
from skyspeck.data.splitting import with_train_and_val
from skyspeck.errors import require
from skyspeck.evaluation.diagnosis import Diagnosis
from skyspeck.evaluation.evidence import save_evidence
from skyspeck.evaluation.found import Found
from skyspeck.evaluation.matching import match
from skyspeck.evaluation.protocols import Protocol, protocol_for
from skyspeck.evaluation.scores import summarise
from skyspeck.files import write_json
from skyspeck.inference.model import load
from skyspeck.inference.predictor import Predictor
from skyspeck.inference.stored import Stored
from skyspeck.runs import FORMAT, RESULTS, Run
from skyspeck.threads import ahead


def as_trained(stored: Stored, root: Path | None = None, format: str | None = None) -> DataSet:
    """With the run's own choice of classes and, on the run's own data, its held-out frames."""
    own = stored.config["data"]
    data = open_data(Source(root=root or own["root"], format=format if root else own["format"]))
    classes = Classes(**own["classes"])
    if classes.fit(data):
        data = select_classes(data, classes)
    divided = with_train_and_val(data)
    return divided if divided.fingerprint("val") == stored.val_fingerprint else data


def trained_protocol(
    stored: Stored,
    frames: Sequence[Frame],
    bands: Sequence[float] | None = None,
    cap: int | None = None,
) -> Protocol:
    own = stored.config["validation"]
    return protocol_for(
        own["protocol"], frames, bands or own["bands"], cap or own["max_detections"]
    )


def labels_by_name(classes: Sequence[str], data: DataSet) -> np.ndarray:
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


def detect(predictor: Predictor, frames: Sequence[Frame], relabel: np.ndarray) -> list[Found]:
    found = []
    with progress_bar() as bar:
        images = ahead((read_image(frame.path) for frame in frames), 2)
        for image in bar.track(images, len(frames), description="Predicting"):
            own = Found.of(predictor(image))
            found.append(own._replace(labels=relabel[own.labels]).keeping(relabel[own.labels] >= 0))
    return found


def score_on_test(run: Run, root: Path | None, allow: Collection[str]) -> None:
    """Once: the scores stay in the run's `test` folder."""
    folder = run.folder / "test"
    if (folder / RESULTS).exists() and root is None:
        return
    model = load(run.folder, allow)
    data = as_trained(model.stored, root)
    frames = data.splits.get("test", [])
    require(
        any(frame.objects.any() for frame in frames),
        f"{data.root} has no labelled test split. Drop --split, or give other --data.",
    )
    protocol = trained_protocol(model.stored, frames)
    predictor = model.stored.predictor(model.runner, protocol.max_detections)
    matched = match(
        frames, detect(predictor, frames, labels_by_name(model.classes, data)), protocol
    )
    (folder / RESULTS).unlink(missing_ok=True)
    save_evidence(folder, Diagnosis(matched, data.classes, protocol), frames)
    fingerprints = run.results["data"] | {"test": data.fingerprint("test")}
    scores = summarise(matched, data.classes, protocol)
    write_json(folder / RESULTS, {"format": FORMAT, **scores, "data": fingerprints})
