import re
from contextlib import nullcontext

import pytest
import timm
import torch
from helpers import PRESETS, REPOSITORY, choices, model, slow, targets
from safetensors.torch import save_file
from timm.layers import convert_sync_batchnorm
from torch.utils._python_dispatch import TorchDispatchMode

from skyspeck.backbones import CSPNet, Timm
from skyspeck.criterion import fit_to_objects, unused_mechanisms
from skyspeck.detector import Detector
from skyspeck.evaluation import cost
from skyspeck.heads import DecoupledHead
from skyspeck.heads.coders import DistributionCoder
from skyspeck.inference.torch_runner import TorchRunner
from skyspeck.layers.deform import DeformableBlock
from skyspeck.layers.onednn import PackedConv
from skyspeck.necks import PAN
from skyspeck.runtime.errors import UserError
from skyspeck.structures import Priors
from skyspeck.sweeps.composer import compose


@pytest.mark.parametrize(
    ("name", "classes", "published", "tolerance"),
    [
        ("yolov8_n", 80, 3_157_200 - 16, 0),  # less the fixed DFL projection
        ("yolov8", 80, 11_166_560 - 16, 0),
        ("yolov8_m", 80, 25_902_640 - 16, 0),
        ("yolov5", 80, 7_200_000, 0.01),
        ("retinanet", 91, 34_014_999, 0.01),
    ],
)
def test_baselines_have_their_published_sizes(name, classes, published, tolerance):
    detector, _ = model(f"model={name}", classes=classes)
    assert abs(cost.count_parameters(detector) - published) <= tolerance * published


@pytest.mark.parametrize(
    ("name", "classes", "parameters", "gflops"),
    [
        ("spdc", 10, 10.8e6, 25.9),
        ("spdc_m", 10, 17.9e6, 38.4),
        ("ss", 10, 4.5e6, None),
        ("mpssd", 4, 7.9e6 / 4, None),
    ],
)
def test_methods_are_within_a_tenth_of_their_reported_cost(name, classes, parameters, gflops):
    folded = model(f"model={name}", classes=classes)[0].folded()
    assert cost.count_parameters(folded) <= 1.1 * parameters
    assert gflops is None or cost.count_parameters(folded) >= 0.9 * parameters
    assert gflops is None or sum(cost.gflops_by_part(folded).values()) <= 1.1 * gflops


@pytest.mark.parametrize("name", choices("model"))
@pytest.mark.slow
def test_each_preset_has_the_size_that_the_manual_states(name):
    page = (REPOSITORY / "docs" / "methods.md").read_text()
    row = re.search(rf"^\| `{name}` \| (\d+) \| ([\d,]+) \|.*\| ([\d.]+) \| \S+ \|$", page, re.M)
    detector, _ = model(f"model={name}", classes=int(row[1]))
    assert f"{cost.count_parameters(detector):,}" == row[2]
    assert f"{sum(cost.gflops_by_part(detector.folded()).values()):.1f}" == row[3]


def test_flops_agree_with_yolov8s_published_figure():
    folded = model("model=yolov8", classes=80)[0].folded()
    assert sum(cost.gflops_by_part(folded).values()) == pytest.approx(28.6, abs=0.1)


def test_deformable_layers_are_counted():
    with_them, without = (
        model("model=spdc", f"neck.deformable={x}", "neck.three_branch=false")[0]
        for x in (True, False)
    )
    assert sum(isinstance(x, DeformableBlock) for x in with_them.modules()) == 2
    steering, sampling = 2 * 9 * 104 * 27, 8 * 9 * 104  # a cell, in each of two 40 x 40 maps
    extra = cost.gflops_by_part(with_them)["neck"] - cost.gflops_by_part(without)["neck"]
    assert extra == pytest.approx(2 * 40 * 40 * (steering + sampling) / 1e9)


@pytest.mark.parametrize("name", PRESETS)
@pytest.mark.slow
def test_folding_changes_no_output(name):
    detector, criterion = model(f"model={name}")
    assert unused_mechanisms(detector, criterion) == []
    images = detector.example(96).repeat(4, 1, 1, 1).uniform_(0, 255)
    with torch.no_grad():
        for norm in (x for x in detector.modules() if isinstance(x, torch.nn.BatchNorm2d)):
            norm.momentum = 1.0
            norm.weight.uniform_(0.5, 1)
            norm.bias.normal_(0, 0.2)
        detector(images)
        folded = detector.eval().folded()
        before, after = detector(images), folded(images)
    assert before.logits.std(dim=0).mean() > 1e-3  # the output does depend on the image
    torch.testing.assert_close(after.logits, before.logits, atol=1e-3, rtol=0)
    torch.testing.assert_close(after.regressions, before.regressions, atol=1e-3, rtol=0)
    left = [key for key in folded.state_dict() if "running_mean" in key]
    assert all("attention" in key or "level_norms" in key for key in left)


@pytest.mark.parametrize("name", ["speck", "speck_n", "spdc", "ss", "psff", "mpssd"])
@pytest.mark.slow
def test_packed_convolutions_change_no_output(name):
    detector, _ = model(f"model={name}")
    # Statistics of two images on a 1 x 1 map would magnify rounding.
    images = detector.example(96).repeat(4, 1, 1, 1).uniform_(0, 255)
    with torch.no_grad():
        for module in detector.modules():
            module.momentum = 1.0
        detector(images)
        packed = TorchRunner(detector, float32=True).detector
        torch.testing.assert_close(
            packed(images).logits, detector.eval()(images).logits, atol=1e-3, rtol=1e-3
        )
    assert any(isinstance(module, PackedConv) for module in packed.modules())


def test_frozen_layers_keep_their_weights_and_statistics(monkeypatch):
    create = timm.create_model
    monkeypatch.setattr(timm, "create_model", lambda name, pretrained, **x: create(name, **x))
    backbone = Timm([4, 8], "resnet18", pretrained=True, frozen_stride=4).train()
    early, late = backbone.body.layer1[1].bn2, backbone.body.layer2[0].bn1
    assert [(x.weight.requires_grad, x.training) for x in (early, late)] == [
        (False, False),
        (True, True),
    ]


def test_widening_bins_learn_a_near_and_a_far_side_alike():
    coder = DistributionCoder(10, growth=1.6)
    priors = Priors(torch.tensor([[400.0, 400]]), torch.ones(1, 2), torch.tensor([[16.0]]))
    box, logits = torch.tensor([[405.0, 377, 530, 790]]), torch.zeros(1, 40, requires_grad=True)
    optimiser = torch.optim.Adam([logits], 0.3, (0.9, 0.9))
    for step in range(300):
        optimiser.param_groups[0]["lr"] = 0.3 * (1 - step / 300)
        optimiser.zero_grad()
        coder.loss(logits, priors, box).sum().backward()
        optimiser.step()
    torch.testing.assert_close(coder.decode(logits, priors), box, atol=0.5, rtol=0)


@pytest.mark.parametrize(
    ("name", "switch"),
    [
        *(("spdc", f"{x}=false") for x in ("backbone.space_to_depth", "backbone.light")),
        *(("spdc", f"neck.{x}=false") for x in ("deformable", "simam", "light", "three_branch")),
        ("spdc", "levels=[3,4,5]"),
        *(("ss", f"{x}=false") for x in ("backbone.nam", "neck.suca", "neck.bottom_up")),
        ("retinanet", "neck.hse=true"),
        ("mpssd", "neck.branches=5"),
        ("mpssd", "neck.dilations=rise"),
    ],
)
@pytest.mark.slow
def test_every_switch_changes_the_network(name, switch):
    assert repr(model(f"model={name}", switch)[0]) != repr(model(f"model={name}")[0])


def test_spdc_with_every_letter_off_is_yolov8():
    switches = ["backbone.space_to_depth", "backbone.light"]
    switches += [f"neck.{x}" for x in ("deformable", "simam", "light", "three_branch")]
    plain, _ = model(
        "model=spdc",
        "levels=[3,4,5]",
        "backbone.depths=[1,2,2,1]",
        *(f"{x}=false" for x in switches),
    )
    baseline, _ = model("model=yolov8")
    images = torch.rand(2, 3, 64, 64) * 255
    torch.testing.assert_close(plain(images).logits, baseline(images).logits)


@pytest.mark.parametrize("name", choices("model"))
@pytest.mark.slow
def test_a_preset_sets_its_parts_and_nothing_else(name):
    parts = ["backbone", "neck", "head", "assigner", "loss"]
    preset, default = compose([f"model={name}"]).plain(), compose([]).plain()
    assert {key for key in preset if preset[key] != default[key]} <= {*parts, "levels", "job"}
    own = compose([f"model={name}", *(f"{part}=own" for part in parts)]).plain()
    assert all(own[part] == preset[part] for part in parts)


def test_priors_and_nwds_constant_are_fitted_and_stored():
    sizes = torch.tensor([[2.0, 8.0], [16.0, 4.0], [12.0, 12.0]]).repeat(40, 1)
    detector, criterion = model("model=ss")
    published = detector.head.anchors.clone()
    fit_to_objects(detector, criterion, sizes)
    stored = detector.state_dict()["head.anchors"]
    assert sorted(stored[:3].round().tolist()) == [[2, 8], [12, 12], [16, 4]]
    assert torch.equal(stored[3:], published[3:])
    assert criterion.state_dict()["loss.box_term.constant"] == pytest.approx(8)

    kept, criterion = model("model=ss", "head.fit_priors=false", "loss.box_term.constant=35.8")
    fit_to_objects(kept, criterion, sizes)
    assert torch.equal(kept.head.anchors, published)
    assert criterion.loss.box_term.constant == pytest.approx(35.8)


@pytest.mark.parametrize("name", ["speck", "spdc", "ss", "retinanet", "mossd"])
def test_a_step_reads_no_value_back_from_the_device(name, monkeypatch):
    """Meta tensors have shapes and no values, so any host sync raises."""
    monkeypatch.setattr(torch, "autocast", lambda *_, **__: nullcontext())  # it refuses meta
    detector, criterion = (each.to("meta") for each in model(f"model={name}"))
    objects = targets([[4, 4, 14, 20, 0], [0, 40, 20, 60, -1]], []).to("meta")

    class NoCopiesFromTheHost(TorchDispatchMode):
        def __torch_dispatch__(self, function, types, args=(), kwargs=None):
            assert function is not torch.ops.aten._to_copy.default or not args[0].is_cpu
            return function(*args, **(kwargs or {}))

    with NoCopiesFromTheHost():
        predictions = detector(torch.empty(2, 3, 64, 64, device="meta"))
        sum(criterion(predictions, objects).values()).backward()
    assert all(parameter.grad is not None for parameter in detector.parameters())


def test_the_library_works_from_constructors_alone():
    detector = Detector(CSPNet, PAN, DecoupledHead, classes=2, levels=(3, 4))
    assert detector(torch.zeros(1, 3, 32, 64)).logits.shape == (1, 4 * 8 + 2 * 4, 2)


def test_only_resnets_download_by_default_and_a_failure_names_the_remedy(monkeypatch):
    create = timm.create_model

    def offline(name, pretrained, **options):
        if pretrained:
            raise ConnectionError("no route")
        return create(name, **options)

    monkeypatch.setattr(timm, "create_model", offline)
    assert Timm([8], "mobilenetv1_100").mean == (0.5, 0.5, 0.5)
    for options in ({"name": "resnet18"}, {"name": "lcnet_100", "pretrained": True}):
        with pytest.raises(UserError, match=r"no route.*backbone.pretrained=false"):
            Timm([8], **options)


def test_pafens_priors_lie_at_the_centres_of_their_windows():
    detector = model("model=mpssd")[0].eval()
    for weight in detector.neck.parameters():
        weight.data.fill_(0.1)
    source = torch.ones(1, detector.neck.levels[0].channels, 38, 38, requires_grad=True)
    maps = detector.neck([source])
    priors = detector.head.priors([x.shape[-2:] for x in maps])
    for own, grid in zip(maps[1:4], priors.grids[1:4], strict=True):
        (gradient,) = torch.autograd.grad(own[0, 0, 2, 3], source)
        columns = gradient.sum((0, 1, 2)).nonzero()
        prior = priors.centres[grid.start + (2 * grid.columns + 3) * grid.anchors]
        assert prior[0] == 8 * (columns.float().mean() + 0.5)


def test_pafens_maps_take_the_large_objects_that_they_can_see():
    detector, criterion = model("model=mpssd")
    fit_to_objects(detector, criterion, torch.linspace(10, 100, 200)[:, None].expand(-1, 2))
    predictions = detector.eval()(detector.example())
    matches = criterion.assign(predictions, targets([(70, 60, 230, 220, 0), (9, 9, 29, 29, 0)]))
    large, small = (x[valid] for x, valid in zip(matches.priors, matches.valid, strict=True))
    assert len(large) == 6 and large.min() >= predictions.priors.grids[1].start > small.max()


@pytest.mark.parametrize("name", ["resnet18", *slow(["resnet34"])])
def test_our_resnet_is_timms(name):
    theirs, ours = timm.create_model(name, features_only=True), Timm([32], name, False).body
    for weight in theirs.parameters():
        weight.data.normal_(0, 0.1)
    ours.load_state_dict(theirs.state_dict())
    images = torch.randn(2, 3, 70, 45)
    torch.testing.assert_close(ours(images), theirs(images))
    assert all(ours.pretrained_cfg[x] == theirs.pretrained_cfg[x] for x in ("mean", "std"))


def test_detrs_backbone_is_taken_from_the_whole_model(monkeypatch):
    weights = timm.create_model("resnet18", features_only=True).state_dict()
    stored = {f"model.backbone.conv_encoder.model.{k}": v for k, v in weights.items()}
    save_file(stored | {"bbox_predictor.bias": torch.zeros(4)}, "detr")
    monkeypatch.setattr("huggingface_hub.hf_hub_download", lambda *_: "detr")
    backbone = Timm([16], "resnet18", True, detr="owner/name")
    assert torch.equal(backbone.body.conv1.weight, weights["conv1.weight"])


def test_misplaced_priors_are_left_the_largest_objects_only():
    detector, criterion = model("model=mpssd", "neck.centred=false")
    fit_to_objects(detector, criterion, torch.linspace(10, 100, 200)[:, None].expand(-1, 2))
    finest, *coarser = detector.head.anchors.prod(1).sqrt().split(detector.head.anchor_counts)
    assert finest.max() > 75 and torch.cat(coarser).min() > 100


def test_the_manuals_example_runs():
    page = (REPOSITORY / "docs" / "architecture.md").read_text()
    names = {}
    exec(page.partition("```python")[2].partition("```")[0], names)
    assert set(names["losses"]) == {"class", "box", "dfl"}


def test_timms_synced_norms_are_folded_too():
    detector, _ = model("model=speck_n")
    images = detector.example(64).uniform_(0, 255)
    folded = convert_sync_batchnorm(detector).eval().folded()
    assert not any("running_mean" in key for key in folded.state_dict())
    with torch.no_grad():
        torch.testing.assert_close(
            folded(images).logits, detector(images).logits, atol=1e-3, rtol=0
        )
