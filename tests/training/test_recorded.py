import pytest
import torch
from helpers import PRESETS, checkpoint, model, slow, targets, train

from skyspeck.data.batches import Batch
from skyspeck.runtime import hardware
from skyspeck.runtime.errors import UserError
from skyspeck.training.recorded import RecordedStep, slots_for


def batch_of(count, side, regions=0):
    generator = torch.Generator().manual_seed(count)
    corners = torch.rand(count + regions, 2, generator=generator) * (side - 30)
    sizes = 4 + 25 * torch.rand(count + regions, 2, generator=generator)
    labels = torch.cat([torch.arange(count) % 3, torch.full((regions,), -1)])
    rows = torch.column_stack([corners, corners + sizes, labels])
    images = torch.randint(256, (2, side, side, 3), generator=generator, dtype=torch.uint8)
    return Batch(images.permute(0, 3, 1, 2), targets(rows[::2], rows[1::2]))


def pair(preset):
    detector, criterion = model(f"model={preset}")
    return detector, lambda batch: criterion(detector(batch.images), batch.targets)


@pytest.mark.parametrize(
    "preset",
    ["speck_n", *(pytest.param(x, marks=pytest.mark.slow) for x in PRESETS if x != "speck_n")],
)
def test_a_recorded_step_gives_the_plain_loss_gradients_and_statistics(preset):
    (plain, losses), (own, own_losses) = pair(preset), pair(preset)
    step, side = RecordedStep(own, own_losses, fuse=False), plain.input_size or 64
    for batch in (batch_of(5, side, regions=2), batch_of(70, side), batch_of(3, side)):
        wanted, (loss, terms) = losses(batch), step(batch, torch.tensor(128.0))
        torch.testing.assert_close(terms, wanted)
        (sum(wanted.values()) / 3).backward()  # as gradients accumulate
        (loss / 3).backward()
    for a, b in zip(plain.parameters(), own.parameters(), strict=True):
        assert (a.grad is None) == (b.grad is None)
        if a.grad is not None:
            assert (a.grad - b.grad).norm() <= 1e-3 * a.grad.norm() + 1e-4
    torch.testing.assert_close(own.state_dict(), plain.state_dict())
    assert step(batch_of(0, side)) is None


def test_a_recorded_run_ends_with_the_plain_runs_weights(scenes):
    options = ["trainer.max_steps=4", "trainer.precision=32", "optim.clip_norm=1"]
    plain, recorded = (
        checkpoint(train(scenes, x, *options, f"trainer.compile={x}")) for x in ("false", "graph")
    )
    torch.testing.assert_close(recorded["state_dict"], plain["state_dict"], atol=2e-4, rtol=1e-3)


@pytest.mark.parametrize("preset", ["speck", *slow(["spdc", "ss", "psff", "mpssd"])])
def test_the_step_compiles_whole_and_once_for_each_size(preset):
    def counting(graph, _):
        graphs.append(graph)
        return graph

    torch._dynamo.reset()
    (detector, losses), graphs = pair(preset), []
    whole = torch.compile(losses, backend=counting, fullgraph=True, dynamic=False)
    step = RecordedStep(detector, whole, fuse=False)
    for count in (5, 40, 100, 7, 128, 64):
        step(batch_of(count, detector.input_size or 64, regions=count % 3))
    assert len(graphs) == 2


def test_no_object_is_cut_off():
    assert [slots_for(batch_of(x, 64).targets) for x in (1, 64, 65, 5000)] == [64, 64, 128, 8192]


@pytest.mark.parametrize(
    ("card", "served", "dtype"),
    [((6, 1), False, torch.float32), ((7, 5), True, torch.float16), ((13, 0), True, torch.float16)],
)
def test_a_card_without_kernels_is_named_and_one_without_bf16_gets_fp16(
    monkeypatch, card, served, dtype
):
    monkeypatch.setattr(torch.cuda, "get_device_capability", lambda _: card)
    monkeypatch.setattr(torch.cuda, "get_device_name", lambda _: "GTX 1080")
    monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda **_: False)
    monkeypatch.setattr(torch.cuda, "get_arch_list", lambda: ["sm_75", "sm_90a", "compute_120"])
    device = torch.device("cuda")
    assert hardware.fastest_dtype(device) == dtype
    if served:
        hardware.require_kernels(device)
    else:
        with pytest.raises(UserError, match=r"no kernels for the GTX 1080 \(sm_61\)"):
            hardware.require_kernels(device)
