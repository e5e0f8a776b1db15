"""The browsers that a machine may have, and where each keeps its program, profile and policies."""

import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from surehand.contracts.errors.browser import BrowserNotFound


@dataclass(frozen=True)
class Brand:
    name: str
    mark: str
    """What the path of its program contains."""
    windows_folder: str
    windows_program: str
    policy_key: str
    commands: tuple[str, ...]
    policy_folders: tuple[str, ...]
    linux_profile: str

    def programs(self) -> list[str]:
        roots = (os.environ.get(name) for name in ("PROGRAMFILES(X86)", "PROGRAMFILES", "LOCALAPPDATA"))
        on_windows = [
            str(Path(root, self.windows_folder, "Application", self.windows_program)) for root in roots if root
        ]
        return [*on_windows, *self.commands, f"/Applications/{self.name}.app/Contents/MacOS/{self.name}"]

    def everyday_profiles(self) -> list[Path]:
        local = Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData/Local")
        config = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
        support = Path.home() / "Library/Application Support"
        return [
            local / self.windows_folder / "User Data",
            config / self.linux_profile,
            support / self.windows_folder,
            support / self.name,
        ]


BRANDS = (
    Brand(
        name="Microsoft Edge",
        mark="edge",
        windows_folder="Microsoft/Edge",
        windows_program="msedge.exe",
        policy_key=r"SOFTWARE\Policies\Microsoft\Edge",
        commands=("microsoft-edge", "microsoft-edge-stable"),
        policy_folders=("/etc/opt/edge/policies/managed",),
        linux_profile="microsoft-edge",
    ),
    Brand(
        name="Google Chrome",
        mark="google",
        windows_folder="Google/Chrome",
        windows_program="chrome.exe",
        policy_key=r"SOFTWARE\Policies\Google\Chrome",
        commands=("google-chrome", "google-chrome-stable"),
        policy_folders=("/etc/opt/chrome/policies/managed",),
        linux_profile="google-chrome",
    ),
    Brand(
        name="Chromium",
        mark="chromium",
        windows_folder="Chromium",
        windows_program="chrome.exe",
        policy_key=r"SOFTWARE\Policies\Chromium",
        commands=("chromium", "chromium-browser"),
        policy_folders=("/etc/chromium/policies/managed", "/etc/chromium-browser/policies/managed"),
        linux_profile="chromium",
    ),
)


@dataclass(frozen=True)
class Installed:
    brand: Brand
    program: Path


def installed_browsers(chosen: Path | None) -> list[Installed]:
    """The chosen browser alone, or else every installed one, in order of preference."""
    if chosen:
        if not (program := shutil.which(str(chosen.expanduser()))):
            raise BrowserNotFound(looked_for=chosen)
        ending = "/".join(Path(program).parts[-4:]).lower()
        return [Installed(next((brand for brand in BRANDS if brand.mark in ending), BRANDS[-1]), Path(program))]
    found = [
        Installed(brand, Path(program))
        for brand in BRANDS
        if (program := next(filter(None, map(shutil.which, brand.programs())), None))
    ]
    if not found:
        raise BrowserNotFound(looked_for=", ".join(brand.name for brand in BRANDS))
    return found


def is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0
