"""Hydra's side of the configuration: where it lives, `own` parts, and errors in one line."""

import difflib
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import hydra
from hydra.core.config_store import ConfigStore
from hydra.errors import HydraException, MissingConfigException, OverrideParseException
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from skyspeck.errors import UserError

_PACKAGE = Path(__file__).parents[1]
HOME = _PACKAGE if (_PACKAGE / "conf").is_dir() else _PACKAGE.parents[1]  # a wheel, or a checkout
CONF = HOME / "conf"
PART_GROUPS = ("backbone", "neck", "head", "assigner", "loss")
PATH_OPTIONS = ("data.root", "output", "hydra.run.dir", "hydra.sweep.dir")


@cache
def register_choices() -> None:
    """The studies in `experiments/`, and `own` for each part: the one that the preset names."""
    store = ConfigStore.instance()
    for study in (HOME / "experiments").glob("*.yaml"):
        store.store(study.stem, OmegaConf.load(study), "experiment", package="_global_")
    for group in PART_GROUPS:
        store.store("own", {"defaults": [{"own@_here_": "${model}"}]}, group)
    for preset in (CONF / "model").glob("*.yaml"):
        for entry in OmegaConf.load(preset).defaults:
            for key, choice in entry.items():
                group = key.removeprefix("override /")
                node = {"defaults": [f"/{group}/{choice}@_here_"]}
                store.store(preset.stem, node, f"{group}/own")


def quote_paths(arguments: Sequence[str]) -> list[str]:
    """Hydra's grammar refuses brackets and non-ASCII letters, which folder names do have."""
    quoted = []
    for argument in arguments:
        key, _, value = argument.partition("=")
        if key in PATH_OPTIONS and value not in ("", "null") and value[0] not in "'\"":
            paths = [value] if Path(value).exists() else value.split(",")
            argument = key + "=" + ",".join("'" + x.replace("'", r"\'") + "'" for x in paths)
        quoted.append(argument)
    return quoted


def compose(overrides: Sequence[str]) -> dict[str, Any]:
    """The configuration that `train.py` would run with these overrides."""
    register_choices()
    with one_line_errors(), hydra.initialize_config_dir(str(CONF), version_base="1.3"):
        config = hydra.compose("config", quote_paths(overrides), return_hydra_config=True)
        return resolved(config, config.hydra)


def resolved(config: DictConfig, hydra_config: Any, sweep: str | None = None) -> dict[str, Any]:
    """Plain data, with a `job` block that records how the command line named it."""
    own_keys = [str(key) for key in config if key != "hydra"]
    plain: Any = OmegaConf.to_container(OmegaConf.masked_copy(config, own_keys), resolve=True)
    choices = {k: v for k, v in hydra_config.runtime.choices.items() if "/" not in k}
    # A sweep hands them over with its own escapes, as in 00\:03\:00.
    overrides = [re.sub(r"\\([^\w\\])", r"\1", each) for each in hydra_config.overrides.task]
    others = [each for each in overrides if not each.startswith(("model=", *PATH_OPTIONS))]
    label = " ".join([choices["model"], *others])
    return {
        **plain,
        "job": {"choices": choices, "overrides": overrides, "sweep": sweep, "label": label},
    }


@contextmanager
def one_line_errors() -> Iterator[None]:
    try:
        yield
    except (HydraException, OmegaConfBaseException) as error:
        raise UserError(_explain(error)) from error


def _explain(error: Exception) -> str:
    text = str(error)
    if isinstance(error, OverrideParseException):
        return f"Cannot parse '{error.override}'. Write option=value, and quote odd characters."
    if isinstance(error, MissingConfigException) and error.options:
        group, _, name = str(error.missing_cfg_file).rpartition("/")
        return f"{group}={name} is unknown. Choose from: {', '.join(error.options)}."
    if unknown := re.match(r"Could not override '(.+?)'", text):
        close = difflib.get_close_matches(unknown[1], _option_names(), n=2)
        close = [name for name in close if name != unknown[1]]
        hint = f" Did you mean {' or '.join(close)}?" if close else ""
        return f"{unknown[1]} is not an option of this configuration.{hint} `--cfg job` lists them."
    if text.startswith("Ambiguous value"):
        return f"{text.splitlines()[0]}: add -m to sweep over the values, or write a list as [a,b]."
    return text.splitlines()[0]


def _option_names() -> set[str]:
    def leaves(node: Any, prefix: str) -> Iterator[str]:
        for key, value in node.items():
            if key not in ("defaults", "hydra"):
                yield prefix + key
                if isinstance(value, dict):
                    yield from leaves(value, f"{prefix}{key}.")

    names = {folder.name for folder in CONF.iterdir() if folder.is_dir()}
    for file in CONF.rglob("*.yaml"):
        is_global = file.parent == CONF or file.read_text().startswith("# @package _global_")
        prefix = "" if is_global else f"{file.parent.name}."
        names.update(leaves(OmegaConf.to_container(OmegaConf.load(file)), prefix))
    return names
