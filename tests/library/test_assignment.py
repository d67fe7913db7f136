from dataclasses import replace
from functools import cache

import pytest
import torch
from helpers import choices, model, slow, targets
from hypothesis import given
from hypothesis import strategies as st
from torch.distributions import Normal, kl_divergence
from torch.utils._python_dispatch import TorchDispatchMode

from skyspeck import boxes
from skyspeck.assigners import RFLA, MaxIoU, NWDRanking, ShapeRatio, TaskAligned
from skyspeck.assigners.candidates import gather, inside_ignored
from skyspeck.losses.classification import Positives, SoftBCE

ASSIGNERS, HEADS, LOSSES = (choices(group) for group in ("assigner", "head", "loss"))


@cache
def untrained(*overrides, batch=1, side=128):
    detector, criterion = model("model=yolov8_n", "backbone.widths=[8,8,16,16,16]", *overrides)
    with torch.no_grad():
        return criterion, detector(torch.rand(batch, 3, side, side) * 255)


def scattered(seed, count, side=128, largest=40):
    generator = torch.Generator().manual_seed(seed)
    centres = torch.rand(count, 2, generator=generator) * side
    sizes = 2 + torch.rand(count, 2, generator=generator) * largest
    labels = torch.randint(3, (count, 1), generator=generator)
    return torch.hstack([boxes.from_centres(centres, sizes).clamp(0, side), labels])


def test_soft_bce_equals_pytorchs_on_dense_targets():
    logits = 5 * torch.randn(2, 6, 3, generator=torch.Generator().manual_seed(0))
    counted, quality = torch.arange(12).view(2, 6) != 3, torch.tensor([0.7, 0.2, 0])
    positives = Positives(
        torch.tensor([1, 8, 3]), torch.tensor([2, 0, 1]), quality > 0, quality, quality
    )
    wanted = torch.zeros_like(logits)
    wanted[0, 1, 2], wanted[1, 2, 0] = 0.7, 0.2
    plain = torch.nn.BCEWithLogitsLoss(reduction="sum")(logits[counted], wanted[counted])
    torch.testing.assert_close(SoftBCE()(logits, positives, counted)["class"], plain)


def pairs_of(matches):
    return {
        (row, matches.priors[row, slot].item()) for row, slot in matches.valid.nonzero().tolist()
    }


def dense(assigner, criterion, predictions, objects):
    """Every object against every prior, in plain loops."""
    priors, wishes = predictions.priors, {}
    decoded = criterion.coder.decode(predictions.regressions[0], priors)
    scores = criterion.logits.scores(predictions.logits[0])
    for number, (box, label) in enumerate(zip(objects.boxes, objects.labels, strict=True)):
        centre, size = boxes.centres(box), boxes.sizes(box)
        offsets = (priors.centres - centre).abs()
        nearness = 1 / (1 + offsets.square().sum(1).sqrt())
        cells_apart = (priors.centres // priors.strides - centre // priors.strides).abs().amax(1)
        if isinstance(assigner, TaskAligned):
            claim = boxes.iou(decoded, box)
            small = size.prod() < 32**2
            alpha, beta = (assigner.small_alpha, assigner.small_beta) if small else (0.5, 6)
            merit = (
                alpha * (scores[:, label] + 1e-9).log()
                + beta * (claim + 1e-3).log()
                + 1e-3 * nearness
            )
            accepted = (offsets <= torch.maximum(size, priors.strides) / 2).all(1)
            merit[~accepted] = -1e4
        elif isinstance(assigner, MaxIoU):
            claim = boxes.iou(boxes.from_centres(priors.centres, priors.sizes), box)
            merit, accepted = claim + 1e-4 * nearness, claim >= assigner.positive
        elif isinstance(assigner, NWDRanking):
            field, own = (
                Normal(x, y / 2) for x, y in ((priors.centres, priors.sizes), (centre, size))
            )
            apart = torch.cat([field.mean - own.mean, field.stddev - own.stddev], 1).norm(dim=1)
            distance = kl_divergence(own, field).sum(1) if isinstance(assigner, RFLA) else apart
            claim = merit = 1 / (1 + distance)
            accepted = merit > 0
        else:
            assert isinstance(assigner, ShapeRatio)
            worst = torch.maximum(size / priors.sizes, priors.sizes / size).amax(1)
            cells = offsets / priors.strides
            near = (cells.amin(1) <= 0.5) & (cells.amax(1) < 1)
            claim = merit = near / worst * (1 - cells.amax(1) / 4) + 1e-4 * nearness
            accepted = near & (worst < 4)
        ranked = [
            p
            for p in merit.argsort(descending=True, stable=True).tolist()
            if cells_apart[p] <= assigner.radius
        ]
        for place, prior in enumerate(
            [ranked[0], *(p for p in ranked[1:] if accepted[p])][: assigner.top_k]
        ):
            wishes.setdefault(prior, []).append((place == 0, claim[prior].item(), number))
    losers = {n for rivals in wishes.values() for first, _, n in sorted(rivals)[:-1] if first}
    return {(max(rivals)[2], prior) for prior, rivals in wishes.items()}, losers


@pytest.mark.parametrize("assigner", ASSIGNERS)
@pytest.mark.parametrize("seed", [0, *slow([1, 2])])
def test_sparse_assignment_equals_a_dense_one(assigner, seed):
    head = "decoupled" if "aligned" in assigner else "yolov5"
    criterion, predictions = untrained(f"assigner={assigner}", f"head={head}", "levels=[2,3,4]")
    objects = targets(scattered(seed, 25))
    wanted, losers = dense(criterion.assigner, criterion, predictions, objects)
    assert len(wanted) > 25
    pairs = pairs_of(criterion.assign(predictions, objects))
    # Only an object that lost its first choice gets another, which it may take from a neighbour.
    assert losers >= {number for number, _ in pairs - wanted}
    assert len(wanted - pairs) <= 2 * len(losers)


@pytest.mark.parametrize("assigner", ASSIGNERS)
def test_every_object_of_a_crowd_gets_a_prior_of_its_own(assigner):
    criterion, predictions = untrained(f"assigner={assigner}", "head=ssd", "loss=ssd")
    crowd = scattered(0, 40, side=32, largest=4) + torch.tensor([48, 48, 48, 48, 0])
    pairs = pairs_of(criterion.assign(predictions, targets(crowd)))
    assert {number for number, _ in pairs} == set(range(40))
    assert len({prior for _, prior in pairs}) == len(pairs)


class LargestTensor(TorchDispatchMode):
    elements = 0

    def __torch_dispatch__(self, function, types, args=(), kwargs=None):
        result = function(*args, **(kwargs or {}))
        if isinstance(result, torch.Tensor):
            self.elements = max(self.elements, result.numel())
        return result


@pytest.mark.parametrize("assigner", ASSIGNERS)
@pytest.mark.slow
def test_one_image_of_5000_boxes_changes_no_other_and_takes_little_memory(assigner):
    criterion, predictions = untrained(f"assigner={assigner}", "levels=[2,3,4]", batch=8, side=512)
    images = [scattered(seed, 5000 if seed == 3 else seed, 512) for seed in range(8)]
    with LargestTensor() as largest:
        together = criterion.assign(predictions, targets(*images))
    assert largest.elements < 8 * 5000 * len(predictions.priors) / 50

    alone = [
        criterion.assign(
            replace(
                predictions,
                logits=predictions.logits[[i]],
                regressions=predictions.regressions[[i]],
            ),
            targets(rows),
        )
        for i, rows in enumerate(images)
    ]
    assert torch.equal(together.valid, torch.cat([x.valid for x in alone]))
    priors = torch.cat([x.priors for x in alone])
    assert torch.equal(
        (together.priors % len(predictions.priors))[together.valid], priors[together.valid]
    )
    torch.testing.assert_close(together.quality, torch.cat([x.quality for x in alone]))


@pytest.mark.parametrize("assigner", ASSIGNERS)
@pytest.mark.parametrize("head", ["ssd", *slow(x for x in HEADS if x != "ssd")])
@pytest.mark.parametrize("height", [2, 30])
def test_a_thin_box_gets_a_positive_at_every_offset(assigner, head, height):
    criterion, predictions = untrained(f"assigner={assigner}", f"head={head}", batch=81, side=64)
    offsets = torch.cartesian_prod(torch.arange(9.0), torch.arange(9.0)) + 16
    objects = targets(*([[x, y, x + 2, y + height, 1]] for x, y in offsets.tolist()))
    assert (criterion.assign(predictions, objects).quality.amax(1) >= 0.1).all()


def test_a_growing_box_never_has_fewer_candidates():
    criterion, predictions = untrained("levels=[2,3,4,5]")
    centres = torch.cartesian_prod(*[torch.arange(48.25, 80, 1.0)] * 2)
    means = []
    for side in range(1, 33):
        rows = boxes.from_centres(centres, torch.full_like(centres, side))
        nothing = torch.zeros(len(predictions.priors), dtype=torch.bool)
        near = gather(
            predictions.priors, targets(torch.nn.functional.pad(rows, (0, 1))), nothing, 1
        )
        ranking = criterion.assigner.rank(
            near, lambda x, near=near: (torch.ones(x.shape), near.boxes)
        )
        means.append((ranking.accepted & near.usable).sum(1).float().mean().item())
    assert means == sorted(means)
    assert 1 <= means[0] < means[-1]


def test_small_objects_weigh_the_score_above_the_overlap():
    _, predictions = untrained("levels=[2,3,4,5]")
    nothing = torch.zeros(len(predictions.priors), dtype=torch.bool)
    near = gather(
        predictions.priors, targets([[40, 40, 56, 56, 0], [40, 40, 100, 100, 0]]), nothing, 1
    )
    sure = near.numbers % 2 == 0

    def read(_):
        """Half of the priors have a score of 0.8 and an IoU of 0.75; the others, 0.2 and 0.9."""
        sizes = boxes.sizes(near.boxes) * torch.where(sure, 0.75, 0.9)[..., None].sqrt()
        return torch.where(sure, 0.8, 0.2), boxes.from_centres(boxes.centres(near.boxes), sizes)

    def prefers_the_sure(assigner):
        return sure.gather(1, assigner.rank(near, read).merit.argmax(1, keepdim=True))[
            :, 0
        ].tolist()

    assert prefers_the_sure(TaskAligned()) == [False, False]
    assert prefers_the_sure(TaskAligned(small_alpha=1, small_beta=4)) == [True, False]


@given(st.integers(0, 1000))
def test_the_ignored_mask_marks_the_priors_inside_regions(seed):
    _, predictions = untrained("head=yolov5")
    regions = [scattered(seed + image, 3).index_fill(1, torch.tensor(4), -1) for image in range(2)]
    centres = predictions.priors.centres[:, None]
    wanted = [((centres >= x[:, :2]) & (centres < x[:, 2:4])).all(2).any(1) for x in regions]
    assert torch.equal(inside_ignored(predictions.priors, targets(*regions), 2), torch.cat(wanted))


def gradients(criterion, predictions, objects):
    logits, regressions = (
        x.clone().requires_grad_() for x in (predictions.logits, predictions.regressions)
    )
    loss = sum(
        criterion(replace(predictions, logits=logits, regressions=regressions), objects).values()
    )
    return loss, *torch.autograd.grad(loss, [logits, regressions])


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("assigner", ASSIGNERS)
@pytest.mark.slow
def test_a_batch_with_no_objects_still_teaches_background(loss, assigner):
    values = gradients(*untrained(f"loss={loss}", f"assigner={assigner}", batch=2), targets([], []))
    assert all(each.isfinite().all() for each in values)
    assert values[1].any()


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("assigner", [*ASSIGNERS[:2], *slow(ASSIGNERS[2:])])
def test_an_ignored_region_gets_no_gradient(loss, assigner):
    criterion, predictions = untrained(f"loss={loss}", f"assigner={assigner}", batch=2)
    objects = targets([[0, 0, 64, 128, -1], [56, 20, 80, 50, 1]], [[10, 10, 30, 30, 0]])
    _, on_logits, _ = gradients(criterion, predictions, objects)
    inside = predictions.priors.centres[:, 0] < 64
    assert not on_logits[0, inside].any()
    assert on_logits[0, ~inside].any() and on_logits[1, inside].any()


def test_ssd_mines_three_negatives_for_each_positive():
    criterion, predictions = untrained("loss=ssd", "assigner=ssd", "head=ssd")
    objects = targets(scattered(0, 10))
    _, on_logits, _ = gradients(criterion, predictions, objects)
    assert on_logits.any(2).sum() == 4 * criterion.assign(predictions, objects).valid.sum()


@pytest.mark.parametrize("head", HEADS)
def test_each_coders_loss_is_least_where_it_decodes_the_box(head):
    criterion, predictions = untrained(f"head={head}")
    prior = predictions.priors[torch.tensor([0])]
    box = boxes.from_centres(prior.centres + 2, prior.sizes * torch.tensor([1.3, 0.6]))
    regression = criterion.coder.initial_bias()[None].requires_grad_()
    optimiser = torch.optim.Adam([regression], 0.1, betas=(0.8, 0.9))
    for step in range(400):
        optimiser.param_groups[0]["lr"] = 0.1 * (1 - step / 400)
        optimiser.zero_grad()
        criterion.coder.loss(regression, prior, box).backward()
        optimiser.step()
    torch.testing.assert_close(criterion.coder.decode(regression, prior), box, atol=0.1, rtol=0)
    assert criterion.coder.decode(regression.bfloat16(), prior).dtype == torch.float32
