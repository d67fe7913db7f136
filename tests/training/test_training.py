import json
import shutil
from pathlib import Path

import pytest
import torch
from helpers import TINY, checkpoint, frame, metrics, results, same, skyspeck, slow, train, write

from skyspeck.criterion import Criterion
from skyspeck.data.dataset import DataSet
from skyspeck.data.sizes import suited_frame_size
from skyspeck.inference.checkpoint import load_detector
from skyspeck.runtime.errors import UserError
from skyspeck.sweeps.composer import compose
from skyspeck.training.callbacks.budget import Budget
from skyspeck.training.job import Job

EACH_STEP = "trainer.log_every_n_steps=1"


def fail_at(monkeypatch, step, outcome):
    """From that step on, the criterion's result goes through `outcome`."""
    forward, calls = Criterion.forward, iter(range(1, 10**6))

    def failing(*arguments):
        terms = forward(*arguments)
        return outcome(terms) if next(calls) >= step else terms

    monkeypatch.setattr(Criterion, "forward", failing)


def test_a_run_learns_and_fills_its_folder(run):
    assert {str(x.relative_to(run)) for x in run.rglob("*.*")} == {
        *("config.yaml", "metrics.csv", "provenance.json", "results.json"),
        *(".lock", ".skyspeck.json", "splits.json", "matches.npz"),
        *("pictures/crops.jpg", "pictures/crops_labels.jpg"),
        *("checkpoints/best.ckpt", "checkpoints/last.ckpt", "pictures/train_batch.jpg"),
        *(f"pictures/detections_{i}.jpg" for i in range(3)),
        *(f"detections/val{i}.txt" for i in range(3)),
    }
    scores = results(run)
    assert scores["AP50"] > 20 and scores["AP_large"] is None
    assert scores["gflops_frame"] == pytest.approx(scores["gflops"] * 192 * 128 / 640**2, abs=1e-3)
    validations = {int(row["step"]): float(row["val/AP"]) for row in metrics(run) if row["val/AP"]}
    assert list(validations) == [50, 100, 120]
    assert (
        validations[scores["best_step"]]
        == max(validations.values())
        == pytest.approx(scores["AP"], abs=1e-3)
    )
    assert json.loads((run / "provenance.json").read_text())["packages"]["torch"]


@pytest.mark.parametrize("command", ["score", "eval"])
def test_the_saved_detections_and_the_checkpoint_score_what_the_run_reported(
    run, scenes, command, capsys
):
    source = (
        run if command == "score" else shutil.copy(run / "checkpoints" / "best.ckpt", "alone.ckpt")
    )
    capsys.readouterr()
    assert skyspeck(command, source, scenes, "--json") == 0
    scores = json.loads(capsys.readouterr().out)
    assert all(scores[key] == results(run)[key] for key in ("AP", "AP50", "AP_small", "per_class"))


def test_validation_uses_the_average_unless_it_is_off(run, scenes):
    def raw_equals_scored(folder):
        saved = checkpoint(folder, "best")
        raw = {
            k.removeprefix("detector."): v
            for k, v in saved["state_dict"].items()
            if k.startswith("detector.")
        }
        return same(raw, saved["skyspeck"]["weights"])

    assert not raw_equals_scored(run)
    assert raw_equals_scored(
        train(scenes, "off", "trainer.max_steps=3", "callbacks.ema.enabled=false")
    )


def test_a_checkpoint_runs_no_foreign_code(run):
    saved = checkpoint(run, "best")
    saved["skyspeck"]["config"]["loss"]["class_term"] = {
        "_target_": "pathlib.Path.touch",
        "self": "x",
    }
    torch.save(saved, "target.ckpt")
    torch.save({**saved, "extra": Path()}, "pickle.ckpt")
    with pytest.raises(UserError, match=r"wants to run pathlib.Path.touch"):
        load_detector(Path("target.ckpt"))
    with pytest.raises(UserError, match="not a skyspeck checkpoint"):
        load_detector(Path("pickle.ckpt"))


@pytest.mark.slow
def test_a_seed_fixes_a_run(scenes):
    first, again, other = (
        checkpoint(train(scenes, name, "trainer.max_steps=3", f"seed={seed}"))["state_dict"]
        for name, seed in (("a", 1), ("b", 1), ("c", 2))
    )
    assert same(first, again) and not same(first, other)


@pytest.mark.parametrize("optim", ["muon", *slow(["adamw", "sgd"])])
def test_stopping_and_resuming_equals_running_straight(scenes, monkeypatch, optim):
    options = [
        f"optim={optim}",
        EACH_STEP,
        "trainer.max_epochs=2",
        "trainer.accumulate_grad_batches=2",
    ]
    options += ["validation.every=9", "augment.mosaic.off_for_last=0.6"]
    straight = train(scenes, "straight", *options)
    assert results(straight)["pixels_seen"] == 2 * 6 * 192 * 128

    with monkeypatch.context() as patch:
        fail_at(patch, 2 * 11, lambda _: 1 / 0)
        assert (
            skyspeck("train", *TINY, f"data.root={scenes}", "hydra.run.dir=broken", *options) == 1
        )
    broken = Path("broken")
    stopped = checkpoint(broken)
    assert stopped["global_step"] == 9 and not (broken / "results.json").exists()
    assert skyspeck("train", "resume=broken") == 0

    assert same(checkpoint(broken)["state_dict"], checkpoint(straight)["state_dict"])
    assert same(*(checkpoint(x)["skyspeck"]["weights"] for x in (broken, straight)))
    assert [[(x["step"], x["lr/main"], x["val/AP"]) for x in metrics(broken)]] == [
        [(x["step"], x["lr/main"], x["val/AP"]) for x in metrics(straight)]
    ]
    seconds = [float(row["seconds"]) for row in metrics(broken) if row["seconds"]]
    assert seconds == sorted(seconds)


@pytest.mark.slow
def test_a_validation_that_was_cut_short_is_repeated(scenes, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    options = ["trainer.max_steps=8", "validation.every=4", "callbacks.checkpoint_minutes=1e-9"]
    with monkeypatch.context() as patch:
        patch.setattr("skyspeck.training.module.DetectionModule.validation_step", interrupt)
        assert skyspeck("train", *TINY, f"data.root={scenes}", "hydra.run.dir=run", *options) != 0
    assert skyspeck("train", "resume=run") == 0
    assert [row["step"] for row in metrics(Path("run")) if row["val/AP"]] == ["4", "8"]


def test_a_time_budget_drives_the_schedule_and_p2_stays_at_half(scenes, monkeypatch):
    ticks = iter(range(10**6))
    monkeypatch.setattr("skyspeck.training.callbacks.budget.monotonic", lambda: next(ticks))
    options = ["trainer.max_time=00:00:00:20", EACH_STEP]
    rows = metrics(train(scenes, "run", *options))[:-1]
    rates = [float(row["lr/main"]) for row in rows]
    assert len(rates) == 20 and rates[0] < max(rates) / 10 > rates[-1]
    assert [float(row["lr/p2"]) for row in rows] == pytest.approx([x / 2 for x in rates], rel=1e-4)


def test_the_first_limit_ends_the_run():
    budget = Budget(steps=100, seconds=60)
    budget.elapsed = 30
    assert [budget.progress(step) for step in (10, 100)] == [0.5, 1]


def test_a_subset_serves_during_training_and_the_result_is_on_all_frames(run, scenes):
    subset = train(
        scenes, "run", "trainer.max_steps=2", "validation.frames=1", "validation.protocol=voc"
    )
    counts = [[own["objects"] for own in results(x)["per_class"].values()] for x in (run, subset)]
    assert counts[0] == counts[1] and results(subset)["protocol"] == "voc"


def test_whole_frames_are_validated_at_the_scale_that_training_saw(scenes):
    scores = results(train(scenes, "run", "trainer.max_steps=1", "augment.tile.enabled=false"))
    assert scores["gflops_frame"] == pytest.approx(scores["gflops"] * 64 * 64 / 640**2, abs=1e-3)


@pytest.mark.parametrize("logged", [1, 1000])
def test_a_non_finite_loss_stops_the_job_and_keeps_the_last_good_checkpoint(
    scenes, monkeypatch, capsys, logged
):
    fail_at(monkeypatch, 4, lambda terms: {**terms, "box": terms["box"] * torch.nan})
    options = [
        "trainer.max_steps=9",
        "callbacks.checkpoint_minutes=1e-9",
        f"trainer.log_every_n_steps={logged}",
    ]
    assert skyspeck("train", *TINY, f"data.root={scenes}", "hydra.run.dir=run", *options) == 1
    assert "The box loss stopped being finite" in capsys.readouterr().err
    saved = checkpoint(Path("run"))
    assert saved["global_step"] == 3 and all(
        x.isfinite().all() for x in saved["state_dict"].values()
    )


def test_running_out_of_memory_names_the_remedy(scenes, monkeypatch, capsys):
    fail_at(monkeypatch, 1, lambda _: torch.empty(2**50))
    assert skyspeck("train", *TINY, f"data.root={scenes}") == 1
    assert "Out of memory. In training, halve data.batch_size" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("trainer.max_epoch=3", "Did you mean trainer.max_epochs"),
        ("+trainer.max_epoch=3", "trainer.max_epoch is not an option"),
        ("neck=fnp", "neck=fnp is unknown. Choose from: bifpn"),
        ("nek=fpn", "Did you mean neck"),
        ("neck.suca=flase", "neck.suca=flase: Input should be a valid boolean"),
        ("+neck.depth=2", "neck.depth is unknown"),
        ("data.batch_size=0", "data.batch_size=0: Input should be greater than 0"),
        ("data.frame_size=big", "data.frame_size=big: Input should be a valid integer"),
        ("trainer.compile=graf", "input; or 'graph'"),
        ("trainer.max_time=10", "DD:HH:MM:SS"),
        ("trainer.overfit_batches=1", "trainer.overfit_batches cannot be set"),
        ("trainer.strategy=ddp_spawn", "trainer.strategy=ddp_spawn cannot be used"),
        ("trainer.strategy=dpp", "dpp"),
        ("trainer.precision=bf16-true", "trainer.precision=bf16-true: Input should be"),
        ("trainer.accelerator=tpu", "trainer.accelerator=tpu"),
        ("trainer.num_nodes=2", "needs torchrun or srun"),
        ("trainer.profiler=simpel", "profiler"),
        ("+callbacks.mine._target_=nowhere.Note", "callbacks.mine._target_ must name"),
        ("+callbacks.mine._target_=fractions.Fraction", "subclass of Lightning's Callback"),
        ("callbacks.best.monitor=val/AP_large", "this data gives val/AP, val/AP50"),
        ("+optim.betas=[1,2]", "optim.betas is unknown"),
        ("optim._target_=torch.optim.LBFGS", "torch.optim.LBFGS: LBFGS doesn't support"),
        ("+logger.csv.folder=x", "logger.csv.folder is unknown"),
        ("+postprocess.sigma=1", "postprocess.sigma is unknown"),
        ("levels=[3,5]", "must count up in ones"),
        ("seed=1,2", "add -m"),
        ("seed", "Cannot parse 'seed'"),
        ("validation.protocol=cocoa", "Choose from: coco, coco100"),
        ("backbone.pretrained=true", "no permissively licensed ImageNet weights"),
        ("data.root=nowhere", "nowhere does not exist"),
        ("data.root=null", "data.root=FOLDER"),
    ],
)
def test_a_mistake_gets_one_line_and_no_folder(scenes, capsys, override, message):
    root = [] if override.startswith("data.root") else [f"data.root={scenes}"]
    assert skyspeck("train", *TINY, *root, override) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line and not Path("runs").exists()


@pytest.mark.parametrize(
    "file", ["train/annotations/train2.txt", "train/images/train2.jpg", "val/images/val1.jpg"]
)
@pytest.mark.slow
def test_a_broken_file_is_named_once_before_a_sweep_trains(scenes, capsys, file):
    path = shutil.copytree(scenes, Path("data")) / file
    write(path, path.read_bytes()[:1500] if path.suffix == ".jpg" else "1,2,3")
    assert skyspeck("train", "-m", *TINY, "data.root=data", "data.cache_gb=0", "seed=0,1") == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert file in line and not list(Path().rglob("metrics.csv"))


def test_fine_tuning_keeps_the_classes_that_it_knows_by_name(run, scenes, capsys):
    options = [
        "data.classes.merge={vehicle:[van,truck,bus]}",
        "optim.lr=1e-12",
        "trainer.max_steps=1",
    ]
    tuned = train(
        scenes,
        "tuned",
        f"weights={run}",
        *options,
        base=["augment.tile.size=64", "data.batch_size=2"],
    )
    assert "100% of the backbone, 100% of the neck" in (said := capsys.readouterr().err)
    assert "New: vehicle." in said
    old, new = (checkpoint(x, "best")["skyspeck"] for x in (run, tuned))
    key = "head.class_towers.p2.2.weight"
    rows = [x["weights"][key][x["classes"].index("motor")] for x in (old, new)]
    assert old["classes"].index("motor") != new["classes"].index("motor")
    torch.testing.assert_close(*rows)
    assert new["config"]["finetune"]["rate"] == new["config"]["finetune"]["new_class_rate"]


@pytest.mark.parametrize(
    ("share", "side"), [(0.05, 2000), (0.011, 2208), (0.005, 2496), (None, None)]
)
def test_frames_are_scaled_alike_only_where_objects_grow_with_them(share, side):
    def sized(long, number):
        length = (long * share if share else 20) * (1 + number % 3 / 10)
        return frame([[0, 0, length, length, 0]], size=(long, 100))

    train = [sized(long, number) for number, long in enumerate([2000, 4000] * 20)]
    assert (
        suited_frame_size(DataSet(Path(), "", ["a"], {}, {"train": train, "val": train[:1]}))
        == side
    )


def test_the_tile_and_the_batch_follow_the_objects_and_the_model(scenes):
    def chosen(*overrides):
        options = [*overrides, "backbone=plain", "trainer.accelerator=cpu", f"data.root={scenes}"]
        data = Job(compose(options), Path("run")).data
        return data.sizes.side, data.batch_size("cpu")

    assert chosen() == (128, 19)
    assert chosen("levels=[3,4,5]") == (256, 8)
    assert chosen("data.frame_size=3000")[0] > 256


def test_a_new_run_never_overwrites_an_old_one(run, scenes, capsys):
    assert skyspeck("train", *TINY, f"data.root={scenes}", f"hydra.run.dir={run}") == 1
    assert "already holds a run" in capsys.readouterr().err
