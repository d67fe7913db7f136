import csv
import html
import json
import runpy
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import yaml
from helpers import REPOSITORY, TINY, found, frame, printed, results, score, skyspeck, write

from skyspeck.analysis.bootstrap import resampled
from skyspeck.data.groups import independent_groups
from skyspeck.evaluation.evidence import Evidence
from skyspeck.evaluation.matching import match
from skyspeck.evaluation.protocols import protocol_for

AWKWARD = "=cmd|<script>alert(1)</script> \\input{x} 50% [a](http://b)"


@pytest.fixture(scope="module")
def sweep(scenes, tmp_path_factory):
    """A rate that learns and one that does not, with two seeds, on data with a test split."""
    folder = tmp_path_factory.mktemp("report")
    data = shutil.copytree(scenes, folder / "data")
    shutil.copytree(data / "train", data / "test")
    options = ["optim.lr=1e-9,0.01", "seed=0,1", "trainer.max_steps=60", "data.batch_size=8"]
    assert skyspeck("train", "-m", *TINY, *options, f"data.root={data}", f"output={folder}") == 0
    return next(folder.glob("20*"))


def edit(file, change):
    values = yaml.safe_load(file.read_text())  # which reads JSON too
    change(values)
    file.write_text((json.dumps if file.suffix == ".json" else yaml.safe_dump)(values))


@pytest.mark.slow
def test_a_sweep_ends_with_a_row_for_each_configuration(sweep):
    idle, learnt = csv.DictReader((sweep / "report.csv").read_text().splitlines())
    scores = [results(sweep / f"{job}-yolov8_n")["AP"] for job in (1, 3)]
    assert (idle["verdict"], learnt["optim.lr"], learnt["seeds"]) == ("baseline", "0.01", "2")
    assert float(learnt["AP"]) == pytest.approx(np.mean(scores), abs=1e-3)
    assert float(learnt["spread"]) == pytest.approx(np.std(scores, ddof=1), abs=1e-3)
    assert float(learnt["low"]) < float(learnt["gain"]) < float(learnt["high"])
    page = (sweep / "report.html").read_text()
    assert page.count('src="data:image/') == page.count("src=") == 4 + 3


@pytest.mark.slow
def test_the_baseline_and_the_metric_can_be_chosen(sweep, capsys):
    options = ["--baseline", "optim.lr=1e-2", "--metric", "AP50", "--out", "seen"]
    idle, learnt = printed(capsys, "report", sweep, *options)["rows"]
    assert learnt["verdict"] == "baseline"
    assert (
        idle["gain"] == pytest.approx(idle["AP50"] - learnt["AP50"], abs=1e-3) and idle["gain"] < 0
    )
    assert skyspeck("report", sweep, "--baseline", "other") == 1
    assert "is none of: optim.lr=1e-09; optim.lr=0.01" in capsys.readouterr().err


@pytest.mark.slow
def test_the_test_split_is_scored_as_eval_scores_it(sweep, capsys):
    run = sweep / "1-yolov8_n"
    (row,) = printed(capsys, "report", run, "--split", "test")["rows"]
    alone = printed(capsys, "eval", run, sweep.parent / "data", "--split", "test", "--quick")
    assert row["AP"] == alone["AP"] != results(run)["AP"]


@pytest.mark.slow
def test_a_report_says_when_only_some_runs_glanced(sweep, capsys):
    copy = shutil.copytree(sweep, Path("copy"))
    assert "glance" not in (copy / "report.md").read_text()
    edit(copy / "1-yolov8_n/results.json", lambda values: values.update(glance=0.05))
    assert skyspeck("report", copy, "--out", "seen") == 0
    assert "3 of 4 runs did not glance" in capsys.readouterr().out


@pytest.mark.slow
def test_one_seed_failures_and_other_data_are_all_named(sweep, capsys):
    copy = shutil.copytree(sweep, Path("copy"))
    (copy / "2-yolov8_n/results.json").unlink()
    (copy / "2-yolov8_n/error.log").write_text("The disk is full.\n\nTraceback")
    edit(copy / "3-yolov8_n/results.json", lambda x: x["data"].update(val="other"))
    report = printed(capsys, "report", copy)
    assert report["rows"][2]["verdict"] == "not comparable" and report["rows"][2]["gain"] is None
    assert report["failures"] == ["Failed: copy/2-yolov8_n: The disk is full."]
    assert all(x in " ".join(report["notes"]) for x in ("With one seed", "different data"))


@pytest.mark.slow
def test_names_stay_text_in_every_format(sweep):
    copy = shutil.copytree(sweep, Path("copy"))
    edit(copy / "0-yolov8_n/config.yaml", lambda x: x["job"].update(variant=AWKWARD + "$^$"))
    assert skyspeck("report", copy) == 0
    text = {x: (copy / f"report.{x}").read_text() for x in ("html", "md", "tex", "csv")}
    assert "<script" not in text["html"] and html.escape(AWKWARD) in text["html"]
    assert r"=cmd\|\<script\>" in text["md"] and "](" not in text["md"]
    assert r"\input" not in text["tex"] and r"50\%" in text["tex"]
    assert list(csv.reader(text["csv"].splitlines()))[1][0].startswith("'=cmd")


@pytest.mark.parametrize("name", ["visdrone", "voc"])
def test_a_resample_scores_as_its_frames_would(name):
    rng = np.random.default_rng(0)
    corners = rng.uniform(0, 1900, (6, 20, 2))
    boxes = np.concatenate([corners, corners + 40], axis=2)
    frames = [frame(np.c_[own, rng.integers(2, size=20)]) for own in boxes]
    noisy = (x.boxes + rng.normal(0, 5, (20, 4)) for x in frames)
    guesses = [
        found(np.c_[y, x.labels, rng.random(20)]) for x, y in zip(frames, noisy, strict=True)
    ]
    protocol, drawn = protocol_for(name, frames), [0, 0, 0, 2, 5, 5]
    evidence = Evidence.of(match(frames, guesses, protocol), np.arange(6), 2, protocol)
    weights = np.bincount(drawn).astype(np.float32)[:, None]
    direct = score([frames[x] for x in drawn], [guesses[x] for x in drawn], "ab", protocol)
    assert resampled(evidence, "AP", weights)[0] == pytest.approx(direct["AP"], abs=1e-2)


def test_frames_of_one_video_are_resampled_together():
    names = [f"000000{video}_0{number}000_d_0000001" for video in range(3) for number in range(2)]
    frames = [replace(frame([]), path=write(f"{name}.jpg", None), name=name) for name in names]
    assert independent_groups(frames).tolist() == [0, 0, 1, 1, 2, 2]


@pytest.mark.slow
def test_intervals_claim_a_false_gain_once_in_twenty_and_find_a_real_one():
    claims = runpy.run_path(REPOSITORY / "benchmarks" / "intervals.py")["claims"]
    assert 0.02 <= claims(400, seeds=3, sequences=20, skill=0, resamples=100)[0] <= 0.07
    assert claims(20, seeds=3, sequences=20, skill=0.25, resamples=100)[0] >= 0.9
