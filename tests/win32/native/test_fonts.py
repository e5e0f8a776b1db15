import winreg
from pathlib import Path

from surehand.desktop.panel.fonts import font_file

REGISTERED = [
    ("Segoe UI (TrueType)", "segoeui.ttf", winreg.REG_SZ),
    ("Segoe UI Semibold (TrueType)", "seguisb.ttf", winreg.REG_SZ),
    ("微软雅黑 & Microsoft YaHei UI (TrueType)", "MSYH.TTC", winreg.REG_SZ),
]


def test_a_font_is_found_whatever_language_its_name_is_in(monkeypatch):
    monkeypatch.setattr(winreg, "QueryInfoKey", lambda _: (0, len(REGISTERED), 0))
    monkeypatch.setattr(winreg, "EnumValue", lambda _, number: REGISTERED[number])

    found = [font_file.__wrapped__(bold, chinese)[0] for chinese in (False, True) for bold in (False, True)]

    assert [Path(each).name for each in found] == ["segoeui.ttf", "seguisb.ttf", "MSYH.TTC", "MSYH.TTC"]
