"""Reading the manual, and doing what a page says."""

import re
import shlex
import shutil
import textwrap
from pathlib import Path

from tests.support.site import Site

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("deploy/**/*.md")])
_FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.DOTALL | re.MULTILINE)


def blocks(page, *languages):
    found = _FENCED.findall(page.read_text("utf-8"))
    return [textwrap.dedent(code) for language, code in found if language in languages]


def prose(page):
    return _FENCED.sub("", page.read_text("utf-8"))


def follow(page, stack, port=8123):
    """Run each `$ surehand` line of the page, answering yes. Every line that it shows below one must appear."""
    sessions = "".join(blocks(page, "console")).replace(":8123/", f":{port}/").split("$ surehand ")[1:]
    assert sessions
    for session in sessions:
        command, *shown = session.splitlines()
        ran = stack.cli(*shlex.split(command), input="y\n")
        assert ran.returncode == 0, f"{command}\n{ran.stdout}{ran.stderr}"
        for line in shown:
            assert line.replace("[y/N] y", "[y/N]") in ran.stdout + ran.stderr, f"{command}\n{ran.stdout}{ran.stderr}"


def write_files(page, folder):
    """A block whose first line ends in `# NAME.EXT` is that file."""
    for text in blocks(page, "yaml", "text"):
        if named := re.match(r".* # (\w+\.\w+)\n", text):
            (folder / named[1]).write_text(text, "utf-8")


def follow_quick_start(stack, folder, monkeypatch):
    """In a copy of the examples, whose form is served on a free port."""
    shutil.copytree(ROOT / "examples", folder / "examples")
    monkeypatch.chdir(folder)
    with Site() as site:
        for file in filter(Path.is_file, (folder / "examples").iterdir()):
            file.write_bytes(file.read_bytes().replace(b":8123/", f":{site.port}/".encode()))
        site.serve("/web-form.html", (folder / "examples" / "web-form.html").read_bytes())
        follow(ROOT / "docs" / "quick-start.md", stack, site.port)
        again = stack.cli("tables", "run", "Submit an expense claim", "examples/claims.csv", "--key", "Name", "--yes")
        assert again.returncode == 0, again.stdout + again.stderr
        amounts = [re.search(r"amount=([\d.]+)", each.query)[1] for each in site.requests if each.query]
        assert list(map(float, amounts)) == [86.5, 86.5, 12]
