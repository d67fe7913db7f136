"""The contents of `results.json`."""

from typing import Any

from skyspeck import cost
from skyspeck.hardware import device_name
from skyspeck.runs import FORMAT
from skyspeck.training.module import Validated
from skyspeck.training.preparation import Prepared


def results_of(prepared: Prepared, best: Validated, steps: int, seconds: float) -> dict[str, Any]:
    folded = prepared.detector.folded()
    gflops = sum(cost.gflops_by_part(folded).values())
    job = prepared.settings.job
    pretrained = bool(prepared.settings.weights or getattr(folded.backbone, "pretrained", False))
    return {
        "format": FORMAT,
        "model": job.choices.get("model"),
        "overrides": list(job.overrides),
        **best.scores,
        "params": cost.count_parameters(folded),
        "gflops": round(gflops, 3),
        "gflops_frame": round(gflops * prepared.frame_pixels / cost.REFERENCE_SIDE**2, 3),
        "latency_ms": round(best.latency_ms, 1),
        "device": device_name(prepared.device),
        "pretrained": pretrained,
        "input_size": prepared.pipeline.size,
        "batch_size": prepared.batch_size,
        "steps": steps,
        "best_step": best.step,
        "pixels_seen": steps * prepared.pixels_per_step,
        "train_seconds": round(seconds, 1),
        "seed": prepared.settings.seed,
        "data": prepared.fingerprints,
    }
