"""What the first release stored must open in every later one. `stored/format1` holds samples."""

import csv
import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import yaml
from helpers import REPOSITORY, metrics, needs_onnx_runtime, printed, results, skyspeck

import skyspeck as package
from skyspeck.config.building import build_detector
from skyspeck.config.migrations import migrate_config
from skyspeck.config.schema import with_defaults
from skyspeck.evaluation.cost import count_parameters
from skyspeck.sweeps.runs import Run
from skyspeck.training import DetectionModule

STORED = REPOSITORY / "tests" / "stored" / "format1"
EXPECTED = json.loads((STORED / "expected.json").read_text())


@pytest.fixture(autouse=True)
def _a_copy(tmp_path):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)


@pytest.mark.parametrize(
    "name", ["run", pytest.param("model.onnx", marks=needs_onnx_runtime), "model.xml"]
)
def test_a_model_predicts_the_same_boxes(name):
    found = package.load(name, float32=True).predict("scenes/val/images/val0.jpg", 0.15)
    assert found.names == EXPECTED[name]["names"] != []
    np.testing.assert_allclose(found.boxes, EXPECTED[name]["boxes"], atol=0.01, rtol=0)
    np.testing.assert_allclose(found.scores, EXPECTED[name]["scores"], atol=1e-4, rtol=0)


def test_a_run_scores_and_reports_what_it_did(capsys):
    stored = results(Path("run"))["AP"]
    assert printed(capsys, "eval", "run", "scenes", "--quick")["AP"] == pytest.approx(stored)
    report = printed(capsys, "report", "run", "sweep", "--out", "seen")
    assert [row["AP"] for row in report["rows"]] == [
        stored,
        results(Path("sweep/0-yolov8_n"))["AP"],
    ]
    assert len(report["failures"]) == 2


def test_a_run_has_the_settings_of_a_new_one_that_asks_for_the_old_defaults():
    old = Run.read(Path("run"))
    config = package.compose(
        [
            *old.job.overrides,
            "optim.p2_rate=1",
            "augment.copy_paste.probability=0",
            *("predict.one_class=false", "predict.glance=false", "augment.copy_paste.beside=false"),
            *("data.follow_budget=false", "optim.weight_decay=0.3"),
        ]
    )
    assert old.settings == Run(Path(), config.plain()).settings


def test_a_checkpoint_is_fine_tuned_and_opens_as_a_module(capsys):
    assert DetectionModule.load_from_checkpoint("run/checkpoints/last.ckpt").optim.p2_rate == 1
    assert skyspeck("train", "weights=run", "data.root=scenes", "trainer.max_steps=1") == 0
    assert "100% of the backbone, 100% of the neck, 100% of the head" in capsys.readouterr().err


@pytest.mark.slow
def test_a_job_that_failed_on_a_bad_option_is_still_reported(capsys):
    config = Path("sweep/2-yolov8_n/config.yaml")
    config.write_text(config.read_text().replace("batch_size: 4", "batch_size: 0"))
    assert skyspeck("train", "resume=sweep") == 1
    assert "Failed: sweep/2-yolov8_n: data.batch_size=0" in capsys.readouterr().out


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first_width", "depths", "parameters"),
    [(32, [1, 2, 2, 1], 7_203_104), (40, [2, 4, 4, 2], 11_166_680)],
)
def test_spdc_is_rebuilt_at_the_size_that_it_had(first_width, depths, parameters):
    stored = yaml.safe_load(Path("run/config.yaml").read_text())
    widths = [first_width * x for x in (1, 2, 4, 8, 16)]
    stored["backbone"] |= {
        "widths": widths,
        "depths": depths,
        "space_to_depth": True,
        "light": True,
    }
    stored["neck"], stored["levels"] = {"_target_": "skyspeck.necks.SPDC"}, [2, 3, 4, 5]
    stored["head"] = {"_target_": "skyspeck.heads.DecoupledHead"}
    parts = with_defaults(**migrate_config(stored, "")).model
    assert count_parameters(build_detector(parts, 10)) == parameters


def test_nam_and_hse_are_rebuilt_as_they_were():
    stored = yaml.safe_load(Path("run/config.yaml").read_text())
    stored["backbone"] = {"_target_": "skyspeck.backbones.Timm", "name": "lcnet_035", "nam": True}
    stored["neck"] = {"_target_": "skyspeck.necks.FPN", "hse": True}
    detector = build_detector(with_defaults(**migrate_config(stored, "")).model, 2)
    assert detector.neck.hse.global_share is None and detector.backbone.attention[0].unit == 1


def test_a_newer_format_is_refused(capsys):
    config = Path("run/config.yaml")
    config.write_text("format: 99\n" + config.read_text())
    assert skyspeck("report", "run") == 1
    assert "has format 99. Upgrade skyspeck" in capsys.readouterr().err


@pytest.mark.slow
def test_a_half_finished_sweep_ends_as_it_would_have():
    finished = Path("sweep/0-yolov8_n/results.json").read_bytes()
    assert skyspeck("train", "resume=sweep") == 0
    assert Path("sweep/0-yolov8_n/results.json").read_bytes() == finished
    (row,) = csv.DictReader(Path("sweep/report.csv").read_text().splitlines())
    assert (row["seeds"], float(row["steps"])) == ("3", 60)

    resumed = metrics(Path("sweep/1-yolov8_n"))
    unbroken = list(csv.DictReader(EXPECTED["unbroken"].splitlines()))
    assert [x["step"] for x in resumed] == [x["step"] for x in unbroken]
    for column in ("lr/main", "lr/p2", "train/loss"):
        curves = ([float(x[column] or 0) for x in rows] for rows in (resumed, unbroken))
        np.testing.assert_allclose(*curves, rtol=0.01)
