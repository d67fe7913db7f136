"""A trained model on labelled frames: the one way from a model to its score."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import batched
from os import PathLike
from pathlib import Path
from typing import Any

from skyspeck.data.dataset import DataSet
from skyspeck.data.frame_pixels import open_frame
from skyspeck.data.splits import choose_split
from skyspeck.evaluation.outcome import Evaluation
from skyspeck.evaluation.protocols import protocol_for, validation_protocol
from skyspeck.inference.model import Model
from skyspeck.inference.probe import ScaleChoices
from skyspeck.runtime.console import progress_bar
from skyspeck.runtime.errors import require


def evaluate(
    model: Model,
    data: str | PathLike[str] | DataSet,
    split: str | None = None,
    protocol: str | None = None,
    bands: Sequence[float] | None = None,
    max_detections: int | None = None,
    scale: float | None = None,
    **predict: Any,
) -> Evaluation:
    """Run a model on a split and score it. Classes are matched by name.

    Args:
        model: from `skyspeck.load`.
        data: a data set's folder.
        split: `train`, `val` or `test`; by default `val`, or the only split.
        protocol: `coco`, `coco100`, `visdrone`, `aitod` or `voc`; by default the run's own.
        bands: sides in pixels that split the size bands.
        max_detections: how many count in an image.
        scale: by which to resize the images; by default it is chosen as `predict` chooses it.
        **predict: changes to the model's `predict` options, such as `tile=640`.
    """
    if not isinstance(data, DataSet):
        data = model.metadata.origin.open(Path(data))
    data, split = choose_split(data, split)
    frames = data.splits[split]
    if protocol:
        rules = protocol_for(protocol, frames, bands, max_detections)
    else:
        rules = validation_protocol(model.metadata.config.validation, frames, bands, max_detections)
    data.notes.extend(unknown_classes(model.classes, data.classes))
    predictor, found = model.predictor(rules.max_detections, **predict), []
    scales = ScaleChoices(predictor, [frame.path for frame in frames], scale, data.notes.append)
    with progress_bar() as bar, ThreadPoolExecutor(predictor.frames_at_once) as pool:
        images = pool.map(open_frame, frames, buffersize=2 * predictor.frames_at_once)
        pairs = zip(bar.track(frames, description="Predicting"), images, strict=True)
        for batch in batched(pairs, predictor.frames_at_once, strict=False):
            factors = [scales.of(frame.path, image) for frame, image in batch]
            results = predictor.batch([image for _, image in batch], factors)
            for (frame, _), own in zip(batch, results, strict=True):
                found.append(replace(own.rounded().labelled_as(data.classes), image=frame.name))
    return Evaluation(frames, found, data.classes, rules)


def unknown_classes(known: Sequence[str], labelled: Sequence[str]) -> list[str]:
    """A note on the labelled classes that the model lacks. It must know one at least."""
    names = set(map(str.casefold, known))
    unknown = [name for name in labelled if name.casefold() not in names]
    require(
        len(unknown) < len(labelled),
        f"The model finds {', '.join(known)}, and the data labels {', '.join(labelled)}. "
        "No name is shared: score it on data with its own classes.",
    )
    return [f"The model does not know {', '.join(unknown)}, so each scores 0."] if unknown else []
