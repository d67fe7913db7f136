"""`skyspeck eval`."""

from collections.abc import Sequence
from pathlib import Path

from skyspeck.analysis.rescoring import as_trained, detect, labels_by_name, trained_protocol
from skyspeck.cli.output import new_folder
from skyspeck.cli.score import Request, choose_split, report
from skyspeck.console import say
from skyspeck.evaluation.protocols import protocol_for
from skyspeck.evaluation.results import write_detections
from skyspeck.inference.model import load


def evaluate(path: Path, request: Request, allow: Sequence[str]) -> None:
    model = load(path, allow)
    stored = model.stored
    data, split = choose_split(as_trained(stored, request.data, request.format), request.split)
    frames, bands, cap = data.splits[split], request.sides(), request.max_detections
    if request.protocol:
        protocol = protocol_for(request.protocol, frames, bands, cap)
    else:
        protocol = trained_protocol(stored, frames, bands, cap)

    predictor = stored.predictor(model.runner, protocol.max_detections)
    found = detect(predictor, frames, labels_by_name(stored.classes, data))
    out = request.out or new_folder("eval")
    write_detections(out, data, frames, found)
    say(f"Detections: {out}")
    report(data, split, found, protocol, request, out)
