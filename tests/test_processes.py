"""What needs processes of its own: W&B, several ranks, and an installed wheel."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import REPOSITORY, TINY, checkpoint, metrics, results, skyspeck, train_py
from wandb.proto.wandb_internal_pb2 import Record

BLOCK, HEADER = 32768, 7


def wandb_records(run):
    """An offline run's file is a LevelDB log of protocol buffers."""
    content, at, parts = next(run.glob("wandb/offline-*/*.wandb")).read_bytes(), HEADER, b""
    while at + HEADER <= len(content):
        if BLOCK - at % BLOCK < HEADER:
            at += BLOCK - at % BLOCK
            continue
        length, kind = int.from_bytes(content[at + 4 : at + 6], "little"), content[at + 6]
        parts += content[at + HEADER : at + HEADER + length]
        at += HEADER + length
        if kind in (1, 4):  # a whole record, or its last part
            yield Record.FromString(parts)
            parts = b""


def test_failed_jobs_leave_the_sweep_running_and_each_has_its_wandb_run(scenes, tmp_path):
    nobody = {k: v for k, v in os.environ.items() if not k.startswith("WANDB")}
    nobody |= {"HOME": str(tmp_path), "NETRC": str(tmp_path / "none")}
    options = ["logger=wandb", "optim=sgd", "optim.lr=1e30,1e31,0.01", "trainer.max_steps=4"]
    done = train_py(
        "-m", *TINY, *options, f"data.root={scenes}", "hydra.sweep.dir=sweep", env=nobody
    )
    assert done.returncode == 1
    assert "wandb sync" in done.stderr and done.stdout.count("Failed: ") == 2

    runs = sorted(Path("sweep").glob("*-*"))
    assert ["Traceback" in (run / "error.log").read_text() for run in runs[:2]] == [True, True]
    assert results(runs[2])["steps"] == 4
    records = [list(wandb_records(run)) for run in runs]
    starts = [next(x.run for x in own if x.HasField("run")) for own in records]
    assert len({x.run_id for x in starts}) == 3 and {x.run_group for x in starts} == {"sweep"}
    assert [x.exit.exit_code for own in records for x in own if x.HasField("exit")] == [1, 1, 0]
    logged = {item.key or item.nested_key[0] for x in records[2] for item in x.history.item}
    assert {"train/box", "lr/p2", "val/AP_small"} <= logged


def test_two_ranks_run_each_job_of_a_sweep_once_and_count_each_frame_once(scenes, capsys):
    options = ["trainer.devices=2", "trainer.accelerator=cpu", "trainer.precision=32", "seed=0,1"]
    budget = ["trainer.max_steps=60", "trainer.max_time=00:01:00:00", "optim.lr=0.01"]
    done = train_py("-m", *TINY, *options, *budget, f"data.root={scenes}", "output=out")
    assert done.returncode == 0, done.stderr
    runs = sorted(Path("out").glob("*/*-*"))
    assert [results(run)["seed"] for run in runs] == [0, 1]
    assert results(runs[0])["pixels_seen"] == 60 * 2 * 2 * 64**2

    assert skyspeck("eval", runs[0], scenes, "--json", "--quick") == 0
    alone = json.loads(capsys.readouterr().out)
    assert alone["AP50"] > 0
    assert alone["AP"] == pytest.approx(results(runs[0])["AP"], abs=0.01)


@pytest.mark.slow
def test_two_ranks_stop_together_on_a_time_budget(scenes):
    options = ["trainer.devices=2", "trainer.accelerator=cpu", "trainer.max_time=00:00:00:03"]
    done = train_py(*TINY, *options, f"data.root={scenes}", "hydra.run.dir=run")
    assert done.returncode == 0, done.stderr  # ranks on their own clocks would hang
    assert checkpoint(Path("run"))["callbacks"]["Budget"]["elapsed"] >= 3
    assert int(metrics(Path("run"))[-1]["step"]) == results(Path("run"))["steps"]


def test_nothing_calls_home_and_help_needs_no_torch():
    code = """
import os, sys
from skyspeck.cli import app, inspect, score, train
print("torch" in sys.modules)
print(os.getenv("NO_ALBUMENTATIONS_UPDATE"), os.getenv("WANDB_ERROR_REPORTING"))
"""
    output = subprocess.check_output([sys.executable, "-c", code], env={}, text=True)
    assert output.split() == ["False", "1", "false"]


@pytest.mark.slow
def test_an_installed_wheel_trains_from_another_folder(scenes, tmp_path):
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", "site"]
    subprocess.run([*pip, REPOSITORY], check=True)
    installed = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    options = [*TINY, "neck=own", f"data.root={scenes}", "trainer.max_steps=1", "hydra.run.dir=run"]
    subprocess.run(["site/bin/skyspeck", "train", *options], env=installed, check=True)
    assert json.loads(Path("run/provenance.json").read_text())["commit"] is None  # not the checkout
    assert Path("site/skyspeck/experiments/demo.yaml").exists()
