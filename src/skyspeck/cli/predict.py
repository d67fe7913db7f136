"""`skyspeck predict`."""

from pathlib import Path

from skyspeck.console import say
from skyspeck.errors import UserError
from skyspeck.hardware import is_out_of_memory
from skyspeck.inference.model import Model
from skyspeck.inference.predictor import Predictor
from skyspeck.prediction.drawing import FOLDER
from skyspeck.prediction.sources import find_inputs
from skyspeck.prediction.streaming import predict_all, usual_format


def predict(
    model: Model, predictor: Predictor, source: str, out: Path, format: str | None, pictures: bool
) -> int:
    """Returns the exit code."""
    inputs = find_inputs(source, skipping=out / FOLDER)
    format = format or usual_format(inputs)
    try:
        tally = predict_all(predictor, model.stored, inputs, out, format, pictures)
    except (RuntimeError, MemoryError) as error:
        if not is_out_of_memory(error):
            raise
        raise UserError("Out of memory. Lower --max-pixels, to 1000000 for example.") from error
    say(f"{tally.detections:,} detections in {tally.frames:,} frame(s), at {tally.rate}: {out}")
    if tally.skipped:
        say(f"{tally.skipped} of {len(inputs)} file(s) skipped.", style="red")
    return 130 if tally.stopped else int(tally.skipped > 0)
