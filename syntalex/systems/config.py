"""Systems as users write them: presets, TOML files and ``learner:set+set``."""

import dataclasses
import os
import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from syntalex.core.errors import ConfigError
from syntalex.core.limits import MAX_NESTING
from syntalex.core.registry import configure, describe, split_spec
from syntalex.features.base import FEATURE_SETS
from syntalex.formats.source import Source
from syntalex.systems.base import SYSTEMS, System
from syntalex.systems.combine import Combine
from syntalex.systems.learners.base import LEARNERS

DEFAULT_PRESET = "standard"
PRESETS = Path(__file__).parent / "presets"

#: A preset's name, a ``learner:set+set`` string, a TOML file, its content, or a list to be summed.
SystemLike = System | str | os.PathLike[str] | Mapping[str, Any] | Sequence[Any]
#: Gives the system that a preset's name stands for.
Presets = Callable[[str], System]


def preset_names() -> list[str]:
    return sorted(path.stem for path in PRESETS.glob("*.toml"))


def preset(name: str) -> System:
    if name.lower() not in preset_names():
        raise ConfigError(
            f"there is no preset called {name!r}; choose from {', '.join(preset_names())}"
        )
    return read_config(PRESETS / f"{name.lower()}.toml")


def read_config(path: str | os.PathLike[str], presets: Presets = preset) -> System:
    try:
        return from_config(tomllib.loads("".join(Source.of(path).chunks())), presets)
    except (tomllib.TOMLDecodeError, ConfigError, RecursionError) as error:
        raise ConfigError(f"{path}: {error}") from None


def as_system(system: SystemLike, presets: Presets = preset) -> System:
    """Build a system from any of the ways to write one."""
    if isinstance(system, System):
        return system
    if isinstance(system, os.PathLike) or (isinstance(system, str) and system.endswith(".toml")):
        return read_config(system, presets)
    if isinstance(system, Sequence) and not isinstance(system, str) and system:
        members = tuple(as_system(member, presets) for member in system)
        return members[0] if len(members) == 1 else Combine(members=members)
    return from_config(system, presets)


def from_config(config: object, presets: Presets = preset, depth: int = 0) -> System:
    """Build a system from a table of the TOML schema, or from a string that stands for one."""
    if depth > MAX_NESTING:
        raise ConfigError(f"systems may be nested {MAX_NESTING} deep")
    if isinstance(config, str):
        return presets(config.lower()) if config.lower() in preset_names() else _from_string(config)
    if not isinstance(config, Mapping):
        raise ConfigError(f"expected a system, but found {config!r:.60}")
    settings = dict(config)
    kind = settings.pop("kind", "learn" if "learner" in config else "combine")
    if not {"kind", "learner", "members"} & set(config):
        raise ConfigError("a system needs a `learner`, a list of `members` or a `kind`")
    cls = SYSTEMS.get(str(kind))
    names = {field.name for field in dataclasses.fields(cls)} & set(settings)
    built: dict[str, Any] = {}
    if "system" in names:
        built["system"] = from_config(settings.pop("system"), presets, depth + 1)
    if "members" in names:
        built["members"] = tuple(
            from_config(m, presets, depth + 1) for m in _listed(settings, "members")
        )
        if not built["members"]:
            raise ConfigError("`members` is empty")
    if "learner" in names:
        built["learner"] = LEARNERS.create(settings.pop("learner"))
    if "features" in names:
        built["features"] = tuple(map(FEATURE_SETS.create, _listed(settings, "features")))
    return configure(cls, settings, f"a system of kind {kind!r}", **built)


def to_config(system: System) -> dict[str, Any]:
    """The system with every setting spelled out, so that later defaults cannot change it."""

    def plain(value: Any) -> Any:
        if isinstance(value, tuple):
            return [plain(item) for item in value]
        if isinstance(value, System):
            return to_config(value)
        return describe(value) if dataclasses.is_dataclass(value) else value

    fields = dataclasses.fields(system)
    return {"kind": system.name, **{f.name: plain(getattr(system, f.name)) for f in fields}}


def _listed(settings: dict[str, Any], key: str) -> list[Any]:
    value = settings.pop(key)
    if not isinstance(value, list | tuple):
        raise ConfigError(f'`{key}` must be a list, as in {key} = ["..."]')
    return list(value)


def _from_string(text: str) -> System:
    learner, colon, sets = text.partition(":")
    name, settings = split_spec(learner)
    if not colon and name not in LEARNERS.classes():
        raise ConfigError(
            f"{text!r:.60} is neither a preset ({', '.join(preset_names())}) nor a system "
            "such as svm:unigram+pos3"
        )
    weight, features = settings.pop("weight", 1.0), re.split(r"\+(?![0-9])", sets) if sets else []
    return from_config(
        {"weight": weight, "learner": {"name": name, **settings}, "features": features}
    )
