"""Any part goes with any other."""

import math
from itertools import product

import pytest
import torch
from helpers import choices, model, targets

from skyspeck.criterion import unused_mechanisms

LEVELS = ["[2,3,4,5]", "[3,4,5,6,7]", "[3,4,5,6,7,8]"]
NEIGHBOURS = [
    ("backbone", "neck"),
    ("neck", "head"),
    ("head", "assigner"),
    ("assigner", "loss"),
    ("head", "loss"),
]
ONLY_WIDER = {"yolov8", "yolov8_m", "spdc_m", "resnet50", "timm", "pan_m"}
ONLY_WIDER |= {"speck", "speck_m", "tapered_n"}
SIDE = 76  # its maps have odd sides


def pairs():
    for first, second in NEIGHBOURS:
        for (i, a), (j, b) in product(enumerate(choices(first)), enumerate(choices(second))):
            overrides = [f"{first}={a}", f"{second}={b}", f"levels={LEVELS[(i + j) % 3]}"]
            slow = (i + j) % 8 or (first == "backbone" and {a, b} & ONLY_WIDER)
            yield pytest.param(
                overrides, id=" ".join(overrides), marks=[pytest.mark.slow] * bool(slow)
            )


def assert_trains(detector, criterion, side=SIDE):
    images = torch.randint(0, 256, (2, 3, side, side), dtype=torch.uint8)
    maps = detector.backbone(images / 255)
    assert [x.shape[1:] for x in maps] == [
        (level.channels, *[math.ceil(side / level.stride)] * 2)
        for level in detector.backbone.levels
    ]
    assert [x.shape[1] for x in detector.neck(maps)] == [x.channels for x in detector.neck.levels]

    objects = targets(
        [[4, 4, 14, 20, 0], [20, 10, 70, 60, 2], [0, 60, 20, 76, -1]], [[30, 30, 33, 34, 1]]
    )
    sum(criterion(detector(images), objects).values()).backward()
    for name, parameter in detector.named_parameters():
        assert parameter.grad is not None and parameter.grad.isfinite().all(), name
    assert next(detector.backbone.parameters()).grad.any()


@pytest.mark.parametrize("overrides", list(pairs()))
def test_neighbouring_parts_train_together(overrides):
    sized = [f"neck.input_size={SIDE}"] * ("neck=pafen" in overrides)
    detector, criterion = model("model=yolov8_n", *overrides, *sized)
    assert [level.name for level in detector.neck.levels] == [
        f"p{x}" for x in overrides[2][8:-1].split(",")
    ]
    assert_trains(detector, criterion)


@pytest.mark.parametrize(
    "name",
    [
        "mobilenetv4_conv_small",
        "convnext_atto",
        "efficientnet_b0",
        "regnetx_002",
        "resnet10t",
        "test_vit",
    ],
)
@pytest.mark.parametrize("levels", ["[2,3,4]", "[3,4,5,6]"])
@pytest.mark.slow
def test_timm_models_serve_as_backbones(name, levels):
    detector, criterion = model(
        "model=spdc", "backbone=timm", f"backbone.name={name}", f"levels={levels}"
    )
    assert_trains(detector, criterion, detector.input_size or SIDE)


@pytest.mark.parametrize(
    ("overrides", "word"),
    [
        (["model=spdc", "neck=pafen"], "space_to_depth"),
        (["model=spdc", "neck=oafen"], "oafen"),
        (["model=spdc", "levels=[2,3,4]"], "deformable"),
        (["model=yolov8_n", "head=ssd"], "dfl"),
        (["model=yolov8_n", "backbone=timm", "backbone.name=test_vit"], "resized"),
    ],
)
def test_an_unused_mechanism_is_named(overrides, word):
    assert word in " ".join(unused_mechanisms(*model(*overrides)))
