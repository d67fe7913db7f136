"""The contents of `results.json`."""

from typing import Any

from skyspeck import cost
from skyspeck.training.module import Validated
from skyspeck.training.preparation import Prepared

FORMAT = 1


def results_of(prepared: Prepared, best: Validated, steps: int, seconds: float) -> dict[str, Any]:
    folded = prepared.detector.folded()
    gflops = sum(cost.gflops_by_part(folded).values())
    job, data = prepared.settings.job, prepared.data
    return {
        "format": FORMAT,
        "model": job.choices.get("model"),
        "overrides": list(job.overrides),
        **best.scores,
        "params": cost.count_parameters(folded),
        "gflops": round(gflops, 3),
        "gflops_frame": round(gflops * prepared.frame_pixels / cost.REFERENCE_SIDE**2, 3),
        "pretrained": getattr(prepared.detector.backbone, "pretrained", False),
        "input_size": prepared.pipeline.size,
        "steps": steps,
        "best_step": best.step,
        "pixels_seen": steps * prepared.pixels_per_step,
        "train_seconds": round(seconds, 1),
        "seed": prepared.settings.seed,
        "data": {split: data.fingerprint(split) for split in ("train", "val")},
    }
