"""Every `$` command of the manual, as printed. The Python example needs a desktop: see tests/desktop."""

import shutil
import tomllib

import pytest

from tests.support.manual import PAGES, ROOT, blocks, follow, follow_quick_start, write_files
from tests.support.stack import Stack

EXTENSIONS = ROOT / "docs" / "extensions.md"
OTHERS = [page for page in PAGES if blocks(page, "console") and page.name not in ("quick-start.md", EXTENSIONS.name)]


@pytest.fixture(scope="module")
def up(tmp_path_factory):
    """With the page's extension laid out as an installer would."""
    folder, package = tmp_path_factory.mktemp("logbook"), tomllib.loads(blocks(EXTENSIONS, "toml")[0])
    for name, code in zip(package["tool"]["setuptools"]["py-modules"], blocks(EXTENSIONS, "python"), strict=True):
        (folder / f"{name}.py").write_text(code, "utf-8")
    project = package["project"]
    (about := folder / "{name}-{version}.dist-info".format_map(project)).mkdir()
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n".format_map(project))
    points = [
        f"[{group}]\n{name} = {to}\n" for group, each in project["entry-points"].items() for name, to in each.items()
    ]
    (about / "entry_points.txt").write_text("".join(points))
    with Stack(env={"PYTHONPATH": folder}) as stack:
        yield stack


def test_the_quick_start(up, tmp_path, monkeypatch):
    follow_quick_start(up, tmp_path, monkeypatch)


def test_adding_a_capability(up):
    follow(EXTENSIONS, up)
    assert (up.home / "logbook.txt").read_text("utf-8") == "Backup checked\n"


@pytest.mark.parametrize("page", OTHERS, ids=lambda page: page.name)
def test_the_other_pages(page, up, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    write_files(page, tmp_path)
    monkeypatch.chdir(tmp_path)
    follow(page, up)
