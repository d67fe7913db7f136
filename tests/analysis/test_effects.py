import csv
import json
import runpy
import shutil
from pathlib import Path

import numpy as np
import pytest
from helpers import REPOSITORY, printed, results, skyspeck, write

from skyspeck.analysis.intervals import Repeats, difference
from skyspeck.sweeps.studies import plan

GAINS = {("spdc", "own"): 0, ("spdc", "fpn"): 30, ("ss", "own"): 5, ("ss", "fpn"): -25}
SIMULATION = runpy.run_path(REPOSITORY / "benchmarks" / "intervals.py")


@pytest.fixture
def grid(run, scenes):
    """A real plan, whose jobs all hold one run's matches under scores of our choosing."""
    arguments = ["model=spdc,ss", "neck=own,fpn", "seed=0,1", f"data.root={scenes}"]
    sweep = plan(arguments, Path.cwd(), True)[1]
    sweep.write(Path("grid"))
    for job in sweep.runs(Path("grid")):
        shutil.copytree(run, job.folder, ignore=lambda *_: ["checkpoints"])
        job.write()
        score = 40 + GAINS[job.job.choices["model"], job.job.choices["neck"]] + job.config.seed / 9
        write(job.folder / "results.json", results(run) | {"AP": score, "seed": job.config.seed})
    return Path("grid")


@pytest.mark.slow
def test_a_grid_says_what_each_option_does_to_each_model(grid, capsys):
    effects = [x for x in printed(capsys, "report", grid)["effects"] if x["factor"] == "neck"]
    assert [(x["reference"], x["within"], x["gain"], x["verdict"]) for x in effects] == [
        ("spdc (own)", "spdc", 30, "better"),
        ("suca (own)", "ss", -30, "worse"),
        ("own", "overall", 0, "cannot tell"),
    ]
    assert len(list(csv.reader((grid / "report_effects.csv").read_text().splitlines()))) == 7
    assert "What each option does" in (grid / "report.html").read_text()


@pytest.mark.slow
def test_each_row_meets_the_baseline_that_is_most_like_it(grid, capsys):
    rows = printed(capsys, "report", grid, "--baseline", "neck=own")["rows"]
    assert [(x["against"], x["gain"]) for x in rows[1::2]] == [
        ("spdc neck=spdc (own)", 30),
        ("ss neck=suca (own)", -30),
    ]
    assert [x["verdict"] for x in rows[::2]] == ["baseline"] * 2


@pytest.mark.slow
def test_the_latex_table_has_the_chosen_columns_and_the_best_in_bold(grid, run, capsys):
    name = next(k for k, x in results(run)["per_class"].items() if x["objects"])
    assert skyspeck("report", grid, "--columns", f"ap,params,{name}") == 0
    lines = (grid / "report.tex").read_text().splitlines()
    assert rf"model & neck & AP & M params & {name} \\" in lines
    assert [line.startswith("spdc & fpn") for line in lines if r"\textbf" in line] == [True]
    assert skyspeck("report", grid, "--columns", "nothing") == 1
    assert "Choose from" in capsys.readouterr().err


def test_a_rival_is_scored_as_the_runs_were_and_its_name_gathers_seeds(run, capsys):
    shutil.copytree(run / "detections", "same")
    for file in Path("same").iterdir():
        write(f"cut/{file.name}", "".join(file.read_text().splitlines(True)[:2]))
    rivals = ["--with", "twin=same", "--with", "yolo=cut", "--with", "yolo=same", "--out", "o"]
    report = printed(capsys, "report", run, *rivals)
    ours, twin, yolo = report["rows"]
    assert (twin["AP"], twin["gain"], twin["params"]) == (ours["AP"], 0, None)
    assert yolo["seeds"] == 2 and yolo["low"] < yolo["gain"] < 0
    assert "yolo has no score below" in json.dumps(report["notes"])


def test_a_rival_is_refused_on_other_labels(run, scenes, capsys):
    data = shutil.copytree(scenes, Path("data"))
    next(data.glob("val/annotations/*.txt")).write_text("1,1,9,9,1,1,0,0")
    assert skyspeck("report", run, "--with", f"a={run}", "--data", data, "--out", "o") == 1
    assert "no longer holds" in capsys.readouterr().err


def test_the_seeds_that_it_asks_for_do_settle_it():
    def side(mean, seeds):
        scores = np.linspace(-1, 1, seeds)
        scores = mean + scores / scores.std(ddof=1)
        return Repeats(scores, np.tile(scores[:, None], 50))

    more = int(difference([(side(1, 3), side(0, 3))], 50).more_seeds)
    verdicts = [difference([(side(1, n), side(0, n))], 50).verdict for n in (2 + more, 3 + more)]
    assert verdicts == ["cannot tell", "better"]
    assert difference([(side(0, 3), side(0, 3))], 50).remedy == "more frames"


@pytest.mark.slow
def test_a_grid_of_equals_makes_a_false_claim_once_in_twenty():
    assert (
        0.005 <= SIMULATION["claims_in_a_grid"](150, seeds=3, sequences=20, resamples=100) <= 0.07
    )
