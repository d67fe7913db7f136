import csv
from pathlib import Path

import pytest
import timm
import torch
from helpers import TINY, checkpoint, metrics, model, results, same, skyspeck, train

import skyspeck as package
from skyspeck.config.schema import Distil
from skyspeck.training import DetectionModule, teachers
from skyspeck.training.job import Job
from skyspeck.training.teachers import Distiller, open_teacher

WEIGHTS = Distil(maps=1, scores=1)


def terms(folder, name):
    rows = metrics(folder)
    return [float(row[f"train/{name}"]) for row in rows if row.get(f"train/{name}")]


def test_a_student_nears_its_teacher_and_is_whole_without_it(run, scenes):
    options = ["trainer.max_steps=40", "trainer.log_every_n_steps=10", "optim.lr=0.01"]
    student = train(scenes, "student", f"teacher={run}", "levels=[3,4]", *options)
    maps = terms(student, "teacher_maps")
    assert maps[-1] < 0.8 * maps[0] and min(terms(student, "teacher_scores")) > 0
    assert package.load(student).classes == package.load(run).classes
    module = DetectionModule.load_from_checkpoint(student)
    assert module.distiller is None
    assert not any("teacher" in key for key in checkpoint(student)["state_dict"])


def test_the_teacher_itself_has_nothing_to_learn_from_its_scores(run):
    teacher = open_teacher(str(run), (), classes := package.load(run).classes)
    images = torch.randint(256, (2, 3, 64, 64), dtype=torch.uint8)
    stranger = model(*TINY, classes=len(classes))[0]
    gaps = [
        Distiller(teacher, x, WEIGHTS)(x, images)[1]["teacher_scores"]
        for x in (teacher.detector, stranger)
    ]
    assert gaps[0] < 1e-3 * gaps[1]


def test_classes_are_taught_by_name(run):
    known = package.load(run).classes
    teacher = open_teacher(str(run), (), ["kite", known[3].upper(), known[0]])
    assert (teacher.taught.tolist(), teacher.known.tolist()) == ([1, 2], [3, 0])


@pytest.mark.parametrize("name", ["facebook/dinov2-small", "resnet10t"])
def test_a_foundation_model_teaches_the_backbone(monkeypatch, name):
    def untrained(name, *_, **options):
        return timm.create_model(name, features_only=True, **options)

    monkeypatch.setattr(teachers, "create_body", untrained)
    student = model(*TINY, "levels=[3,4]")[0]
    distiller = Distiller(open_teacher(name, (), []), student, WEIGHTS)
    losses = distiller(student, torch.randint(256, (2, 3, 72, 96), dtype=torch.uint8))[1]
    losses.pop("teacher_maps").backward()
    assert not losses and all(x.grad is None for x in student.neck.parameters())
    assert next(student.backbone.parameters()).grad.any()


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["teacher=runs/gone"], "neither a run nor a model"), (["levels=[4,5]"], "strides 4, 8")],
)
def test_a_teacher_that_cannot_teach_is_refused(run, scenes, capsys, options, cause):
    assert skyspeck("train", *TINY, f"data.root={scenes}", f"teacher={run}", *options) == 1
    assert cause in capsys.readouterr().err


@pytest.mark.slow
def test_a_sweep_with_and_without_a_teacher_has_two_rows(run, scenes):
    options = [f"data.root={scenes}", "trainer.max_steps=2", "hydra.sweep.dir=sweep"]
    Path("teacher").symlink_to(run)
    assert skyspeck("train", "-m", *TINY, "teacher=null,teacher", *options) == 0
    rows = csv.DictReader(Path("sweep/report.csv").read_text().splitlines())
    assert [row["teacher"] for row in rows] == ["null", "teacher"]


@pytest.mark.slow
def test_a_distillation_resumes_exactly(run, scenes):
    options = [f"teacher={run}", "trainer.max_steps=8", "validation.every=4"]
    whole = train(scenes, "whole", *options)
    config = package.compose([*TINY, f"data.root={scenes}", *options])
    job = Job(config, Path("broken"))
    step = job.module.training_step

    def interrupted(*arguments):
        if job.trainer.global_step == 6:
            raise KeyboardInterrupt
        return step(*arguments)

    job.module.training_step = interrupted
    with pytest.raises(KeyboardInterrupt):
        job.run()
    Job(config, Path("broken")).run()
    assert results(Path("broken"))["steps"] == 8
    assert same(*(checkpoint(x)["state_dict"] for x in (whole, Path("broken"))))
