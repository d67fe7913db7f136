"""What this machine does fastest."""

import re

import torch

from skyspeck.runtime.errors import choose, require


def has_bf16(device: torch.device) -> bool:
    """Whether bf16 is native. Emulated, it is slower than float32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()


def fastest_dtype(device: torch.device) -> torch.dtype:
    """Of those that keep a detector's accuracy. Cards before Volta are no faster in fp16."""
    if has_bf16(device):
        return torch.bfloat16
    has_fp16 = device.type == "cuda" and torch.cuda.get_device_capability(device) >= (7, 0)
    return torch.float16 if has_fp16 else torch.float32


def autocast(device: torch.device, dtype: torch.dtype) -> torch.autocast:
    """Without the cache of cast weights, which a CUDA graph would outlive."""
    lower = dtype != torch.float32
    return torch.autocast(device.type, dtype if lower else None, lower, cache_enabled=False)


def require_kernels(device: torch.device) -> None:
    """A build of PyTorch leaves out the oldest cards, and cannot know the newest."""
    if device.type != "cuda":
        return
    major, minor = torch.cuda.get_device_capability(device)
    own = 10 * major + minor
    # Machine code serves its own generation. PTX, listed as compute_N, serves all later cards.
    built = re.findall(r"([a-z]+)_(\d+)", " ".join(torch.cuda.get_arch_list()))
    serves = (int(n) <= own and (x == "compute" or int(n) // 10 == major) for x, n in built)
    require(
        bool(torch.version.hip) or any(serves),
        f"This PyTorch has no kernels for the {device_name(device)} (sm_{own}). Install a build "
        "that has from pytorch.org, or hide the card with CUDA_VISIBLE_DEVICES=''.",
    )


def device_name(device: torch.device) -> str:
    if device.type == "cuda":
        return torch.cuda.get_device_name(device)
    return f"cpu, {torch.get_num_threads()} thread(s)" if device.type == "cpu" else device.type


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def device_of(asked: str | int | torch.device | None) -> torch.device:
    if asked is None:
        return best_device()
    here = torch.accelerator.current_accelerator(check_available=True)
    names = ["cpu"]
    if here:
        names += [here.type, *(f"{here.type}:{x}" for x in range(torch.accelerator.device_count()))]
    name = f"cuda:{asked}" if str(asked).isdigit() else str(asked).lower()
    return torch.device(choose("device", name, {each: each for each in names}))
