"""Other packages that add capabilities or change parameters. One that is broken adds nothing, and stops nothing."""

import importlib
import pkgutil
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from surehand.capabilities.declaration import Capability
from surehand.contracts.base import JsonObject
from surehand.contracts.errors.extensions import ExtensionDiffersOnDevice
from surehand.contracts.json_values import made_storable

_CAPABILITIES = "surehand.capabilities"
_DEVICE_HANDLERS = "surehand.handlers"
_SERVER_HANDLERS = "surehand.server_handlers"
_HOOKS = "surehand.hooks"

Hook = Callable[[str, JsonObject], JsonObject]
"""Given a step's capability and parameters, returns the parameters to plan instead, or raises `Refused`."""

_ID = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)+")
_FIRST_NAME_OF_SLOT = re.compile(r"\{(\w+)[\w.]*\}")


@dataclass
class Extension:
    name: str
    version: str
    summary: str
    hooked: list[str]
    """Capabilities or families. They are the names of entry points, and so are known even if nothing loads."""
    hooks: dict[str, Hook] = field(default_factory=dict)
    exports: dict[str, list[Any]] = field(default_factory=dict)
    fault: str | None = None

    @property
    def capability_ids(self) -> list[str]:
        handlers = self.exports.get(_DEVICE_HANDLERS, [])
        return [each.id for each in (*self.exports.get(_CAPABILITIES, ()), *(one.capability for one in handlers))]

    def hooked_on(self, capability_id: str) -> list[str]:
        return [target for target in self.hooked if f"{capability_id}.".startswith(f"{target}.")]


def built_in(package: str, export: str) -> Iterator[Any]:
    for module in pkgutil.iter_modules(importlib.import_module(package).__path__, f"{package}."):
        yield from getattr(importlib.import_module(module.name), export, ())


def exported(group: str) -> Iterator[Any]:
    for extension in (on_device() if group == _DEVICE_HANDLERS else on_server()).values():
        yield from extension.exports.get(group, ())


@cache
def on_server() -> Mapping[str, Extension]:
    """Loaded once, so a version always names the code that this process runs."""
    return _load(lambda group: group.startswith("surehand.") and group != _DEVICE_HANDLERS)


@cache
def on_device() -> Mapping[str, Extension]:
    return _load(lambda group: group == _DEVICE_HANDLERS)


def check_on_device(capability_id: str, agreed: Mapping[str, str]) -> None:
    """A device is upgraded apart from its server."""
    for name, extension in on_device().items():
        if capability_id in extension.capability_ids and agreed.get(name, extension.version) != extension.version:
            raise ExtensionDiffersOnDevice(name=name, here=extension.version, agreed=agreed[name])


def package_name(written: str) -> str:
    return re.sub(r"[-_.]+", "-", written).lower()


def _load(is_wanted: Callable[[str], bool]) -> dict[str, Extension]:
    declared: dict[str, list[EntryPoint]] = defaultdict(list)
    installed = entry_points()
    for group in sorted(filter(is_wanted, installed.groups)):
        for entry in installed.select(group=group):
            if entry.dist and entry.dist.name:
                declared[package_name(entry.dist.name)].append(entry)
    if not declared:
        return {}
    taken = list(built_in("surehand.capabilities", "CAPABILITIES"))
    loaded = {}
    for name, entries in sorted(declared.items()):
        about = next(entry.dist.metadata.json for entry in entries if entry.dist)
        hooked = [entry.name for entry in entries if entry.group == _HOOKS]
        extension = loaded[name] = Extension(name, str(about.get("version")), str(about.get("summary", "")), hooked)
        try:
            _fill(extension, entries)
            taken += _checked(extension, taken)
        # A module that calls `sys.exit` as it is imported must not end the server.
        except (Exception, SystemExit) as error:
            # Commands that check a plan import this module, and do not log.
            from structlog import get_logger

            extension.hooks, extension.exports = {}, {}
            extension.fault = made_storable(f"{type(error).__name__}: {error}")[:500]
            get_logger().error("extension.broken", extension=name, fault=extension.fault)
    return loaded


def _fill(extension: Extension, entries: list[EntryPoint]) -> None:
    for entry in entries:
        if entry.group != _HOOKS:
            extension.exports.setdefault(entry.group, []).extend(entry.load())
        elif callable(hook := entry.load()):
            extension.hooks[entry.name] = hook
        else:
            raise TypeError(f"the hook {entry.value} is not a function")


def _checked(extension: Extension, taken: list[Capability[Any, Any]]) -> list[Capability[Any, Any]]:
    """Its capabilities, unless one would break a menu, a card or a typed command, or pass for someone else's."""
    exports = extension.exports
    own = [*exports.get(_CAPABILITIES, ()), *(each.capability for each in exports.get(_DEVICE_HANDLERS, ()))]
    families = {"mcp", *(each.id.partition(".")[0] for each in taken)}
    phrases = {phrase.en for each in taken for phrase in each.phrases}
    for capability in own:
        if not isinstance(capability, Capability) or not _ID.fullmatch(capability.id):
            raise TypeError("each capability must be a Capability with an id such as family.name")
        if (family := capability.id.partition(".")[0]) in families:
            raise ValueError(f"{capability.id} is in the family {family}, which is taken")
        if [each.id for each in own].count(capability.id) > 1:
            raise ValueError(f"{capability.id} is declared twice")
        fields = capability.params.model_json_schema().get("properties", {})
        capability.output.model_json_schema(mode="serialization")
        for phrase in capability.phrases:
            if phrase.en in phrases or not set(_FIRST_NAME_OF_SLOT.findall(phrase.en + phrase.zh)) <= set(fields):
                raise ValueError(f'the phrase "{phrase.en}" is taken, or names an unknown parameter')
    handled = {each.capability.id for each in exports.get(_SERVER_HANDLERS, ())}
    if odd := handled ^ {each.id for each in own if each.on_server}:
        raise ValueError(f"{min(odd)} needs both a declaration with on_server=True and a server handler")
    return own
