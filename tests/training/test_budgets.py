from pathlib import Path

import pytest

from skyspeck import compose
from skyspeck.training.job import Job


def recipe(scenes, *overrides):
    options = ["backbone.pretrained=false", "trainer.accelerator=cpu", f"data.root={scenes}"]
    job = Job(compose([*options, *overrides]), Path("run"))
    return job.data.sizes.side, job.data.batch_size("cpu"), job.module.optim.weight_decay


@pytest.mark.parametrize(
    ("budget", "expected"),
    [
        (["trainer.max_time=00:00:10:00"], (128, 19, 0.3)),
        (["trainer.max_steps=3600"], (128, 19, 0.3)),
        (["trainer.max_time=00:01:00:00"], (160, 22, 0.168)),
        (["trainer.max_time=01:00:00:00"], (288, 15, 0.051)),
        (["trainer.max_time=01:00:00:00", "trainer.max_steps=100"], (128, 19, 0.3)),
        (["trainer.max_steps=400000", "data.follow_budget=false"], (128, 19, 0.03)),
    ],
)
def test_the_recipe_follows_the_budget(scenes, budget, expected):
    assert recipe(scenes, *budget) == pytest.approx(expected, abs=0.002)


def test_what_the_user_sets_stands(scenes):
    own = ["augment.tile.size=96", "data.batch_size=4", "optim.weight_decay=0.2"]
    assert recipe(scenes, "trainer.max_time=01:00:00:00", *own) == (96, 4, 0.2)
