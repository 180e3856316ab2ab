"""Named, configurable parts: one table for each extension point."""

import dataclasses
import importlib
import pkgutil
import re
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, Generic, TypeVar, get_type_hints

from syntalex.core.errors import ConfigError

Entry = TypeVar("Entry")
Registered = TypeVar("Registered", bound=type)

# A part as users write it: "svm,C=0.1" or {"name": "svm", "C": 0.1}.
Spec = str | Mapping[str, Any]


class Registry(Generic[Entry]):
    """Classes by name. Every module of the `packages` is imported on first use, so a new file
    there needs only its `register` decorator. Other projects add entry points to the `group`.
    """

    def __init__(self, kind: str, group: str, *packages: str) -> None:
        self.kind = kind
        self._group, self._packages = group, packages or (group,)
        self._classes: dict[str, type[Entry]] = {}

    def register(self, name: str) -> Callable[[Registered], Registered]:
        """A class decorator. The class's dataclass fields are its settings."""

        def add(cls: Registered) -> Registered:
            known = self._classes.get(name, cls)
            # Running a notebook cell again redefines its class, which is no clash.
            if (known.__module__, known.__qualname__) != (cls.__module__, cls.__qualname__):
                raise ConfigError(f"there is already a {self.kind} called {name!r}")
            cls.name = name  # type: ignore[attr-defined]
            self._classes[name] = cls
            return cls

        return add

    def classes(self) -> dict[str, type[Entry]]:
        for module in self._modules.values():
            importlib.import_module(module)
        return self._classes

    @cached_property
    def _modules(self) -> dict[str, str]:
        return {
            module.name.replace("_", "-"): f"{package}.{module.name}"
            for package in self._packages
            for module in pkgutil.iter_modules(importlib.import_module(package).__path__)
        }

    def get(self, name: str) -> type[Entry]:
        if name not in self._classes and name in self._modules:
            importlib.import_module(self._modules[name])
        if name not in self._classes and name not in self.classes():
            from importlib.metadata import entry_points

            for entry_point in entry_points(group=self._group, name=name):
                self.register(name)(entry_point.load())
        if name not in self._classes:
            known = ", ".join(sorted(self._classes))
            raise ConfigError(f"there is no {self.kind} called {name!r}; choose from {known}")
        return self._classes[name]

    def create(self, spec: Spec) -> Entry:
        """Build a part from its name and settings."""
        name, settings = split_spec(spec)
        return configure(self.get(name), settings, f"{self.kind} {name!r}")


def split_spec(spec: Spec) -> tuple[str, dict[str, Any]]:
    if isinstance(spec, Mapping) and isinstance(spec.get("name"), str):
        return spec["name"], {key: value for key, value in spec.items() if key != "name"}
    if not isinstance(spec, str):
        raise ConfigError(f"expected a name, or a table with a name, but found {spec!r:.60}")
    name, *pairs = (piece.strip() for piece in spec.split(","))
    settings = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise ConfigError(f"in {spec!r}, write the setting {pair!r} as name=value")
        settings[key.strip()] = re.sub(r"^(?=\.[0-9]+$)", "0", value.strip())
    return name.lower(), settings


def configure(cls: type[Entry], settings: Mapping[str, Any], what: str, **built: Any) -> Entry:
    """Build a dataclass from settings, checked against its annotations, and `built` values."""
    import msgspec

    known = [f.name for f in dataclasses.fields(cls)] if dataclasses.is_dataclass(cls) else []
    types = get_type_hints(cls, include_extras=True) if settings else {}
    for key, value in settings.items():
        if key not in known:
            choices = f"its settings are {', '.join(known)}" if known else "it has none"
            raise ConfigError(f"{what} has no setting {key!r}; {choices}")
        try:
            built[key] = msgspec.convert(value, types[key], strict=False)
        except (msgspec.ValidationError, UnicodeError) as error:
            raise ConfigError(f"{what}: {key}={value!r:.60} is not valid. {error}") from None
    try:
        return cls(**built)
    except TypeError as error:
        raise ConfigError(f"{what}: {str(error).partition('() ')[2]}") from None


def describe(part: Any) -> dict[str, Any]:
    """A part's name and all its settings, from which `create` builds it again."""
    return {"name": part.name, **dataclasses.asdict(part)}


def label(part: Any) -> str:
    """A part as it is written on the command line, without its default settings."""
    changed = [
        f"{f.name}={str(value).lower() if isinstance(value, bool) else value}"
        for f in dataclasses.fields(part)
        if (value := getattr(part, f.name)) != f.default
    ]
    return ",".join([part.name, *changed])
