"""UI Automation's COM interfaces. This module is the child's program."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from surehand.desktop.win32.uia.provider import NodeGone, Pattern, Property, ProviderError, ProviderTimeout
from surehand.desktop.win32.uia.server import serve

assert sys.platform == "win32"

# comtypes reads this on import. A client with no windows belongs in the multithreaded apartment.
sys.coinit_flags = 0  # type: ignore[attr-defined]

from comtypes import COMError
from comtypes.client import CreateObject, GetModule

from surehand.desktop.win32.api import user32
from surehand.desktop.win32.display import use_physical_pixels

UIA_E_ELEMENTNOTAVAILABLE, UIA_E_TIMEOUT = 0x80040201, 0x80131505
# RPC_E_DISCONNECTED, CO_E_OBJNOTCONNECTED and RPC_S_SERVER_UNAVAILABLE: the program has ended.
_GONE = (UIA_E_ELEMENTNOTAVAILABLE, 0x80010108, 0x800401FD, 0x800706BA)
_GA_ROOT = 2


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except COMError as error:
        code = error.hresult & 0xFFFFFFFF
        raise (ProviderTimeout if code == UIA_E_TIMEOUT else NodeGone if code in _GONE else ProviderError) from error


class ComProvider:
    def __init__(self, interfaces: Any, automation: Any) -> None:
        self.interfaces = interfaces
        self._automation = automation
        self.walker = automation.ControlViewWalker
        # One trip to the program fetches a node with all these properties.
        self.request = automation.CreateCacheRequest()
        for cached in Property:
            self.request.AddProperty(cached)

    @_translated()
    def root(self, handle: int) -> "ComNode":
        return ComNode(self, self._automation.ElementFromHandleBuildCache(handle, self.request))

    def top_level(self, handle: int) -> int | None:
        root: int | None = user32.GetAncestor(handle, _GA_ROOT)
        return root


class ComNode:
    def __init__(self, provider: ComProvider, element: Any) -> None:
        if not element:
            raise NodeGone
        self._provider = provider
        self._element = element
        self._cached: dict[Property, Any] = {}

    def __getitem__(self, cached: Property) -> Any:
        if cached not in self._cached:
            with _translated():
                self._cached[cached] = self._element.GetCachedPropertyValue(cached)
        return self._cached[cached]

    def children(self) -> Iterator["ComNode"]:
        walker, request = self._provider.walker, self._provider.request
        with _translated():
            child = walker.GetFirstChildElementBuildCache(self._element, request)
            while child:
                yield ComNode(self._provider, child)
                child = walker.GetNextSiblingElementBuildCache(child, request)

    @_translated()
    def refreshed(self) -> "ComNode":
        return ComNode(self._provider, self._element.BuildUpdatedCache(self._provider.request))

    @_translated()
    def value(self) -> str:
        return self._pattern(Pattern.Value).CurrentValue or ""

    @_translated()
    def range_value(self) -> float:
        return float(self._pattern(Pattern.RangeValue).CurrentValue)

    @_translated()
    def text(self, most_characters: int) -> str:
        whole = self._pattern(Pattern.Text).DocumentRange
        return (whole.GetText(most_characters) or "") if whole else ""

    def label(self) -> str | None:
        try:
            with _translated():
                label = self._element.CurrentLabeledBy
                return label.CurrentName if label else None
        except ProviderError:
            return None  # A control is no less there for having lost its label.

    @_translated()
    def focus(self) -> None:
        self._element.SetFocus()

    @_translated()
    def call(self, pattern: Pattern, method: str, *arguments: object) -> None:
        getattr(self._pattern(pattern), method)(*arguments)

    def _pattern(self, pattern: Pattern) -> Any:
        unknown = self._element.GetCurrentPattern(pattern)
        if not unknown:
            raise ProviderError
        return unknown.QueryInterface(getattr(self._provider.interfaces, f"IUIAutomation{pattern.name}Pattern"))


def open_provider() -> ComProvider:
    use_physical_pixels()  # Boxes come in the coordinates of the process that asks.
    interfaces = GetModule("UIAutomationCore.dll")
    return ComProvider(interfaces, CreateObject(interfaces.CUIAutomation8, interface=interfaces.IUIAutomation))


if __name__ == "__main__":
    serve(open_provider)
