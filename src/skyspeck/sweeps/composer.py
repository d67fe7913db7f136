"""Hydra's side of the configuration: where it lives, and the user's own studies and parts."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import hydra
from hydra.core.config_store import ConfigStore
from hydra.core.hydra_config import HydraConfig
from omegaconf import DictConfig, OmegaConf

from skyspeck.config.options import checked
from skyspeck.config.paths import CONF, HOME
from skyspeck.config.schema import PARTS, Config
from skyspeck.runtime.own_code import digest_of, gather, targets_in
from skyspeck.sweeps.mistakes import one_line_errors

OUTPUTS = ("output", "hydra.run.dir", "hydra.sweep.dir")
PATH_OPTIONS = ("data.root", "data.val", "data.test", "weights", *OUTPUTS)
_NO_INTERPOLATION = re.compile(rf"\$\{{(?!(?:[\w.]+:|(?:hydra|{'|'.join(Config.model_fields)})\b))")
"""A `${` that names neither a resolver nor an option is part of a folder's name."""


def key_of(override: str) -> str:
    return override.partition("=")[0].lstrip("+~")


def quoted(text: object) -> str:
    return "'" + str(text).replace("'", r"\'") + "'"


def quote_paths(arguments: Sequence[str]) -> list[str]:
    """Hydra's grammar refuses brackets and non-ASCII letters, which folder names do have."""
    result = []
    for argument in arguments:
        key, _, value = argument.partition("=")
        if key in (*PATH_OPTIONS, "teacher") and value and value[0] not in "'\"":
            paths = [value] if key in OUTPUTS or Path(value).exists() else value.split(",")
            paths = [_NO_INTERPOLATION.sub(r"\\${", path) for path in paths]
            argument = key + "=" + ",".join(x if x == "null" else quoted(x) for x in paths)
        result.append(argument)
    return result


def unquoted(override: str) -> str:
    """As it would be typed, where `quote_paths` gives it back."""
    bare = re.sub(r"='(.*)'$", r"=\1", override)
    return bare if quote_paths([bare]) == [override] else override


def opened(overrides: Sequence[str]) -> list[str]:
    """Any of the trainer's arguments may be set, with or without Hydra's + for a new key."""
    return [re.sub(r"^\+?trainer\.", "++trainer.", each) for each in overrides]


def _parts_of(preset: Path) -> dict[str, str]:
    entries = (x for x in OmegaConf.load(preset).defaults if not isinstance(x, str))
    return {key.removeprefix("override /"): name for x in entries for key, name in x.items()}


@cache
def _register_own(preset: Path) -> None:
    """`own` for each part is the one that the preset names."""
    store = ConfigStore.instance()
    for group, choice in _parts_of(preset).items():
        store.store("own", {"defaults": [{"own@_here_": "${model}"}]}, group)
        store.store(preset.stem, {"defaults": [f"/{group}/{choice}@_here_"]}, f"{group}/own")


def register(project: Path, arguments: Sequence[str]) -> list[str]:
    """Make our studies and those in `project` known. Returns the override that finds its parts."""
    typed = (x.partition("=")[2] for x in arguments if key_of(x) == "experiment")
    asked = {name for names in typed for name in re.findall(r"[\w.-]+", names)}
    for home in (HOME, project):
        for study in (home / "experiments").glob("*.yaml"):
            # The others are listed and not read, so a broken one stops only itself.
            named = study.stem in asked
            content: Any = OmegaConf.load(study) if named else {}
            ConfigStore.instance().store(study.stem, content, "experiment", package="_global_")
        for preset in (home / "conf" / "model").glob("*.yaml"):
            with suppress(Exception):  # Hydra reports a broken preset when it is chosen
                _register_own(preset)
    folders = [x for x in (project / "conf", project) if x.is_dir() and x != CONF]
    if any(key_of(argument) == "hydra.searchpath" for argument in arguments):
        return []
    with_groups = [x for x in folders if any((x / group).is_dir() for group in _groups())]
    return [f"hydra.searchpath=[{','.join(quoted(f'file://{x}') for x in with_groups)}]"]


def _groups() -> list[str]:
    return ["experiment", *(folder.name for folder in CONF.iterdir() if folder.is_dir())]


@contextmanager
def composer(project: Path, arguments: Sequence[str]) -> Iterator[Callable[..., DictConfig]]:
    """Yields a function from overrides, and a job's number, to their configuration."""

    def compose_one(overrides: Sequence[str], number: int = 0) -> DictConfig:
        config = hydra.compose("config", [*opened(overrides), *search], return_hydra_config=True)
        config.hydra.job.num = number
        HydraConfig.instance().set_config(config)
        return config

    with one_line_errors(CONF), hydra.initialize_config_dir(str(CONF), version_base="1.3"):
        search = register(project, arguments)
        yield compose_one


def compose(overrides: Sequence[str] = ()) -> Config:
    """The checked configuration that `train.py` would run.

    Args:
        overrides: as on the command line, such as `["model=ss", "optim.lr=1e-3"]`.
    """
    overrides = [overrides] if isinstance(overrides, str) else overrides
    with composer(Path.cwd(), overrides) as compose_one:
        return resolved(compose_one(quote_paths(overrides)), overrides, Path.cwd())


def resolved(
    config: DictConfig,
    overrides: Sequence[str],
    project: Path,
    variant: str | None = None,
    sweep: str | None = None,
    code: Mapping[str, str] | None = None,
) -> Config:
    """With a `job` block that records how it was named, and the user's modules that it runs.

    Args:
        overrides: as typed.
        code: copies of those modules, to use in place of the files.
    """
    own_keys = [str(key) for key in config if key not in ("hydra", "study", "search")]
    own = OmegaConf.masked_copy(config, own_keys)
    own.output = str(Path(str(own.output)).expanduser().absolute()).replace("${", r"\${")
    plain: Any = OmegaConf.to_container(own, resolve=True)
    for holder, key in (*((plain["data"], x) for x in ("root", "val", "test")), (plain, "weights")):
        if holder[key]:  # so that the run can be resumed from anywhere
            holder[key] = str(Path(str(holder[key])).expanduser().absolute())
    if plain["teacher"] and (teacher := Path(str(plain["teacher"])).expanduser()).exists():
        plain["teacher"] = str(teacher.absolute())
    chosen: Any = OmegaConf.to_container(config.hydra.runtime.choices)
    choices = {
        group: ",".join(name) if isinstance(name, list) else name
        for group, name in chosen.items()
        if "/" not in group and group != "search"
    }
    # A sweep hands them over with Hydra's escapes, as in 00\:03\:00.
    overrides = [
        re.sub(r"\\([^\w\\])", r"\1", each)
        for each in overrides
        if not key_of(each).startswith(("hydra", "study", "search"))
    ]
    others = [x for x in overrides if key_of(x) not in ("model", "experiment", *PATH_OPTIONS)]
    job = {
        "choices": choices,
        "overrides": overrides,
        "variant": variant,
        "baseline": config.study.baseline and str(config.study.baseline),
        "sweep": sweep,
        "label": " ".join([variant or choices["model"], *map(unquoted, others)]),
        "project": str(project),
        "hydra": _for_callbacks(config),
        "own": _own_parts(project, choices),
    }
    names_a_model = choices.get("experiment") or any(
        key_of(each).partition(".")[0] in ("model", "levels", *PARTS) for each in overrides
    )
    same_parts = False
    if plain["weights"]:
        from skyspeck.inference.checkpoint import read_weights  # imports torch

        source = read_weights(Path(plain["weights"]), plain["allow"])[0].config
        if not names_a_model:
            plain |= {key: getattr(source, key) for key in ("levels", *PARTS)}
            choices |= {key: source.job.choices.get(key, "own") for key in ("model", *PARTS)}
            job["label"] = " ".join([choices["model"], *others])
            job["own"], code = (
                source.job.own,
                gather(plain["allow"], source.job.code) | dict(code or {}),
            )
        same_parts = all(
            plain[x] == getattr(source, x) for x in ("levels", "backbone", "neck", "head")
        )
    if not same_parts:  # new layers must learn at the full rate
        plain["finetune"] = None
    return checked(Config, {**plain, "job": job | kept_code(plain, code or {}, project)})


def kept_code(
    blocks: Mapping[str, Any], copies: Mapping[str, str], project: Path | None = None
) -> dict[str, Any]:
    """The `job` block's record of the user's modules. A logger's cannot change the result."""
    code = gather(targets_in(blocks), copies, project)
    return {"code": code, "code_hash": digest_of(gather(targets_in({**blocks, "logger": 0}), code))}


def _own_parts(project: Path, choices: Mapping[str, str]) -> dict[str, str]:
    if not (groups := [group for group, name in choices.items() if name == "own"]):
        return {}
    presets = (home / "conf" / "model" / f"{choices['model']}.yaml" for home in (HOME, project))
    parts = next(map(_parts_of, filter(Path.exists, presets)), {})
    return {group: parts[group] for group in groups if group in parts}


def _for_callbacks(config: DictConfig) -> Any:
    """Hydra's own block, so that its callbacks also run under a launcher and on resuming."""
    if not config.hydra.callbacks:
        return None
    keys = [str(key) for key in config.hydra if key not in ("help", "hydra_help")]
    whole: Any = OmegaConf.to_container(config.hydra, resolve=True)
    return {key: getattr(whole[key], "name", whole[key]) for key in keys}  # `mode` is an enum
