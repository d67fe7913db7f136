from dataclasses import replace

import numpy as np
import pytest
from helpers import frame
from PIL import Image

from skyspeck import compose
from skyspeck.config.data import Augmentation
from skyspeck.data.augment import Pipeline
from skyspeck.data.cache import fill_cache
from skyspeck.data.dataset import Kind
from skyspeck.data.store import FrameStore
from skyspeck.runtime.errors import UserError
from skyspeck.structures import IGNORED

# Each label paints one channel, so the pixels themselves say where the boxes must be.
ROWS = [
    (30, 40, 42, 60, 0),
    (150, 30, 200, 80, 0),
    (100, 120, 116, 130, 1),
    (60, 150, 260, 190, IGNORED, Kind.REGION),
]
STEPS = {
    "zoom": {"tile": {"size": 96, "zoom": (0.6, 1.6)}},
    "whole frames": {"tile": {"size": 96, "enabled": False}},
    "mosaic": {"mosaic": {"probability": 1}},
    "copy-paste": {"copy_paste": {"probability": 1}},
    "mixup": {"mixup": {"probability": 1}},
    "flips": {"flip": {"horizontal": 0.5, "vertical": 0.5}},
    "albumentations": {"transforms": [{"_target_": "albumentations.RandomRotate90", "p": 1}]},
    "a crop": {
        "transforms": [{"_target_": "albumentations.RandomCrop", "height": 80, "width": 64}]
    },
}


@pytest.fixture
def store(tmp_path):
    image = np.zeros((200, 300, 3), np.uint8)
    for left, top, right, bottom, label, *_ in ROWS:
        image[top:bottom, left:right, label] = 255
    Image.fromarray(image).save(tmp_path / "frame.png")
    store = FrameStore([replace(frame(ROWS, (300, 200)), path=tmp_path / "frame.png")])
    fill_cache(store)
    return store


def draw(store, count=30, progress=0.0, **options):
    pipeline = Pipeline(store, Augmentation(**{"tile": {"size": 96, "min_visible": 0}, **options}))
    return [pipeline(np.random.default_rng(number), progress) for number in range(count)]


def cached(store):
    return store.cache.crop(0, (0, 0, 300, 200))


def painted(sample, label, grow):
    mask = np.zeros(sample.image.shape[:2], bool)
    for box in sample.boxes[sample.labels == label]:
        left, top, right, bottom = np.maximum(
            np.rint(box + grow * np.array([-1, -1, 1, 1])), 0
        ).astype(int)
        mask[top:bottom, left:right] = True
    return mask


@pytest.mark.parametrize("step", [*STEPS, "all"])
def test_boxes_and_ignored_regions_follow_their_pixels(store, step):
    everything = STEPS["mosaic"] | STEPS["flips"] | STEPS["copy-paste"] | STEPS["albumentations"]
    options = STEPS.get(step, everything)
    options = {**options, "tile": {"size": 96, **options.get("tile", {}), "min_visible": 0}}
    samples = draw(store, **options)
    for sample in samples:
        assert sample.image.shape == (96, 96, 3)
        for label in (0, 1, IGNORED):
            lit = sample.image[..., label] > 60
            assert lit[painted(sample, label, -1.5)].all()
            assert not lit[~painted(sample, label, 1.5)].any()
    assert {label for sample in samples for label in sample.labels} == {0, 1, IGNORED}


@pytest.mark.parametrize(
    "step", [*STEPS.values(), *({"hsv": {x: 0.5}} for x in ("hue", "saturation", "value"))]
)
def test_every_step_changes_something(store, step):
    assert any(
        (a.image != b.image).any() for a, b in zip(draw(store), draw(store, **step), strict=True)
    )


def test_tiles_are_at_native_resolution_and_slivers_are_ignored(store):
    samples = draw(store, 100, tile={"size": 64, "min_visible": 0.999})
    sizes = {tuple(box[2:] - box[:2]) for x in samples for box in x.boxes[x.labels != IGNORED]}
    assert sizes == {(12, 20), (50, 50), (16, 10)}


def test_tiles_favour_small_objects_and_a_share_is_empty(store):
    def share(test, **tile):
        return np.mean([test(x) for x in draw(store, 300, tile={"size": 56, **tile})])

    def has_the_large_one(sample):
        return ((sample.boxes[:, 2:] - sample.boxes[:, :2]) == 50).all(1).any()

    assert share(has_the_large_one) == pytest.approx(1 / 3, abs=0.07)
    assert share(has_the_large_one, small_weight=5) == pytest.approx(1 / 11, abs=0.05)
    assert share(lambda x: not len(x.labels), empty_share=0.3) == pytest.approx(0.3, abs=0.07)


@pytest.mark.parametrize(("balance", "share"), [(0, 1 / 3), (1, 1 / 2), (2, 2 / 3)])
def test_class_balance_makes_a_rare_class_the_subject_more_often(store, balance, share):
    """Two objects are of class 0, and one of class 1."""
    samples = draw(store, 400, tile={"size": 32, "class_balance": balance})
    assert np.mean([1 in x.labels for x in samples]) == pytest.approx(share, abs=0.07)


@pytest.fixture
def street(tmp_path):
    """A rare object of class 1 beside one of class 0, and one of class 0 at half that size."""
    rows = [(40, 40, 70, 70, 0), (80, 45, 100, 65, 1), (230, 140, 245, 155, 0)]
    image = np.zeros((200, 300, 3), np.uint8)
    for left, top, right, bottom, label in rows:
        image[top:bottom, left:right, label] = 255
    Image.fromarray(image).save(tmp_path / "street.png")
    return FrameStore([replace(frame(rows, (300, 200)), path=tmp_path / "street.png")])


def test_an_object_is_pasted_beside_its_usual_neighbour_at_that_ones_scale(street):
    samples = draw(street, 60, copy_paste={"probability": 1, "beside": True})
    far = [x for x in samples if np.allclose(x.boxes[0, 2:] - x.boxes[0, :2], 15)]
    assert sum(len(x.labels) > 1 for x in far) > 5
    for image, (host, *pasted), labels in far:
        for box, label in zip(pasted, labels[1:], strict=True):
            assert label == 1 and box[2:] - box[:2] == pytest.approx(10, abs=0.5)
            assert 12 < np.abs(box[:2] + box[2:] - host[:2] - host[2:]).max() / 2 < 17
            left, top, right, bottom = box.round().astype(int)
            assert image[top + 2 : bottom - 2, left + 2 : right - 2, 1].min() > 250


def test_copy_paste_is_on_by_default(street):
    def objects(*overrides):
        pipeline = Pipeline(street, compose(overrides).augment, 96)
        return sum(len(pipeline(np.random.default_rng(number)).labels) for number in range(50))

    assert objects() > objects("augment.copy_paste.probability=0") + 5


def test_copy_paste_adds_up_to_five_boxes_and_leaves_the_cache_alone(store):
    before = cached(store).copy()
    pairs = zip(draw(store), draw(store, **STEPS["copy-paste"]), strict=True)
    added = [len(pasted.labels) - len(plain.labels) for plain, pasted in pairs]
    assert 1 <= min(added) < max(added) <= 5
    assert (cached(store) == before).all()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"transforms": [{"_target_": "albumentations.Blur", "limit": 3}]}, "limit is unknown"),
        ({"transforms": [{"_target_": "albumentations.Blurr"}]}, "importable"),
    ],
)
def test_an_option_that_could_do_nothing_is_refused(store, options, cause):
    with pytest.raises(UserError, match=cause):
        draw(store, **options)


def test_copy_paste_takes_the_smallest_objects_where_none_is_small(store):
    pasted = draw(store, copy_paste={"probability": 1, "max_size": 3})
    assert all(x.labels[-1] == 1 for x in pasted)


def test_mosaic_is_off_for_the_last_part(store):
    def images(progress, probability):
        mosaic = {"probability": probability, "off_for_last": 0.2}
        return np.stack([x.image for x in draw(store, 5, progress, mosaic=mosaic)])

    assert (images(0.79, 1) != images(0.79, 0)).any()
    assert (images(0.8, 1) == images(0.8, 0)).all()


@pytest.mark.parametrize(
    "flips",
    [
        STEPS["flips"],
        {
            "transforms": [
                {"_target_": f"albumentations.{x}Flip"} for x in ("Horizontal", "Vertical")
            ]
        },
    ],
)
def test_two_flips_give_all_four_outcomes(store, flips):
    samples = draw(store, tile={"size": 300}, **flips)
    assert len({sample.image.tobytes() for sample in samples}) == 4
