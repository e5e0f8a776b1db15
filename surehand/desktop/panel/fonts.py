"""The system's own fonts, one for Chinese and one for the rest."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path

from PIL import ImageFont

# By file, best first, since the registry may name a font in the system's language.
_LATIN_FILES = ("segoeui.ttf", "tahoma.ttf")
_CHINESE_FILES = ("msyh.ttc", "simsun.ttc", "wqy-microhei.ttc", *_LATIN_FILES)
_BOLD_FILES = {"segoeui.ttf": "seguisb.ttf", "tahoma.ttf": "tahomabd.ttf", "msyh.ttc": "msyhbd.ttc"}


@cache
def font(size: int, *, bold: bool, chinese: bool) -> ImageFont.FreeTypeFont:
    path, index = font_file(bold, chinese)
    return ImageFont.truetype(path, size, index, layout_engine=ImageFont.Layout.BASIC)


@cache
def font_file(bold: bool, chinese: bool) -> tuple[str, int]:
    if sys.platform == "win32":
        installed = _windows_fonts()
        plain = next(file for file in (_CHINESE_FILES if chinese else _LATIN_FILES) if file in installed)
        return (bold and installed.get(_BOLD_FILES.get(plain, ""))) or installed[plain], 0
    wanted = ("Noto Sans CJK SC,sans-serif:lang=zh-cn" if chinese else "Inter,Noto Sans,Liberation Sans,sans-serif") + (
        ":bold" if bold else ""
    )
    found = subprocess.run(["fc-match", "-f", "%{index} %{file}", wanted], capture_output=True, text=True, check=True)
    index, path = found.stdout.split(" ", 1)
    return path, int(index)


def _windows_fonts() -> dict[str, str]:
    """Their paths, by file name in lower case."""
    fonts: dict[str, str] = {}
    if sys.platform == "win32":
        import winreg

        with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, r"SOFTWARE\Microsoft\Windows NT\CurrentVersion\Fonts") as key:
            for number in range(winreg.QueryInfoKey(key)[1]):
                path = Path(os.environ["WINDIR"], "Fonts", str(winreg.EnumValue(key, number)[1]))
                fonts[path.name.lower()] = str(path)
    return fonts
