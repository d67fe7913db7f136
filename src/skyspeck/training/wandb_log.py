"""One W&B run for one job, in the group of its sweep."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from skyspeck.data.images import read_image
from skyspeck.data.records import Frame
from skyspeck.data.splitting import spread
from skyspeck.evaluation.diagnosis import Diagnosis
from skyspeck.evaluation.found import Found
from skyspeck.evaluation.scores import RECALL_POINTS, figures
from skyspeck.runs import Run, flattened
from skyspeck.tracking import flat_key, open_run
from skyspeck.training.module import Validated
from skyspeck.training.records import FRAMES_PICTURED

SUMMARISED = ("params", "gflops", "gflops_frame", "latency_ms", "steps")


def flat_config(run: Run) -> dict[str, Any]:
    """Every choice and value under a key of its own, to group by and to plot."""
    job = run.config["job"]
    values = {flat_key(k): v for k, v in flattened(run.config) if not k.startswith("job.")}
    label = " ".join(word for word in job["label"].split(" ") if not word.startswith("seed="))
    return values | job["choices"] | {"variant": job["variant"], "configuration": label}


class WandbLog:
    def __init__(self, run: Run) -> None:
        self.options, job = run.config["logger"]["wandb"], run.config["job"]
        details = {"group": job["sweep"], "name": run.folder.name, "config": flat_config(run)}
        self.run = open_run(run.folder, self.options, job_type="train", **details)

    def write(self, step: int, values: Mapping[str, float]) -> None:
        if step >= self.run.step:  # a resumed job repeats the steps since its checkpoint
            self.run.log(dict(values), step=step)

    def show(
        self,
        step: int,
        diagnosis: Diagnosis,
        frames: Sequence[Frame],
        best: Validated,
        checkpoint: Path,
    ) -> None:
        """The best weights, class by class and in pictures."""
        import wandb

        rows = [[name, *own.values()] for name, own in best.scores["per_class"].items()]
        curves, threshold = diagnosis.curves(), diagnosis.best_f1()["threshold"]
        pictures = []
        for index in spread(len(frames), FRAMES_PICTURED):
            frame, found = frames[index], best.found[index]
            labelled = Found(frame.boxes, frame.objects * 1.0, frame.labels)
            layers = {
                "labels": _overlay(labelled.keeping(frame.objects), diagnosis.classes),
                "detections": _overlay(found.keeping(found.scores >= threshold), diagnosis.classes),
            }
            pixels = read_image(frame.path)
            pictures.append(wandb.Image(pixels, boxes=layers, caption=frame.name, file_type="jpg"))
        media = {
            "val/per_class": wandb.Table(["class", "objects", "AP", "AP50"], rows),
            "val/precision_recall": wandb.plot.line_series(
                RECALL_POINTS.tolist(), list(curves.values()), list(curves), "Precision", "Recall"
            ),
            "val/pictures": pictures,
        }
        self.run.log(media, step=max(step, self.run.step))
        if self.options["checkpoint"]:
            self.run.log_artifact(checkpoint, f"model-{self.run.id}", "model")

    def close(self, results: Mapping[str, Any] | None) -> None:
        if results:
            self.run.summary.update(figures(dict(results)) | {x: results[x] for x in SUMMARISED})
        self.run.finish(exit_code=0 if results else 1)


def _overlay(found: Found, classes: Sequence[str]) -> dict[str, Any]:
    boxes = [
        {
            "position": dict(zip(("minX", "minY", "maxX", "maxY"), box, strict=True)),
            "domain": "pixel",
            "class_id": label,
            "scores": {"score": score},
        }
        for box, score, label in zip(*(column.tolist() for column in found), strict=True)
    ]
    return {"box_data": boxes, "class_labels": dict(enumerate(classes))}
