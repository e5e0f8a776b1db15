"""Whatever a page links to, names or shows as a file must exist and be valid."""

import ast
import json
import re
import shlex
import tomllib
from functools import cache

import pytest
import typer
from ruamel.yaml import YAML

from surehand import cli
from surehand.capabilities.catalogue import Catalogue
from surehand.capabilities.checking import check_plan, read_draft
from surehand.capabilities.routine_files import read_routine
from surehand.capabilities.routines import checked
from surehand.contracts.assistant import ProfileInput
from surehand.contracts.errors import SurehandError
from surehand.contracts.limits import Limits
from surehand.contracts.policy import Policy
from surehand.settings.device import DeviceSettings
from surehand.settings.server import ServerSettings
from tests.support.manual import PAGES, ROOT, blocks, prose

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
catalogue = cache(Catalogue.installed)


def links(page):
    return [each for each in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))) if "://" not in each]


@cache
def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", each.lower()).replace(" ", "-") for each in headings}


def command_fault(line, *, is_whole):
    """In prose a command may stop short, and a word in capitals stands for a value."""
    words = shlex.split(re.split(r" (?:[<>|]|&&) ", line.replace("\\", "/"))[0], comments=True)[1:]
    command = typer.main.get_command(cli.app)
    while hasattr(command, "commands") and words and not words[0].startswith(("-", "...", "[")):
        if words[0] not in command.commands:
            return f"no command {words[0]}"
        command = command.commands[words.pop(0)]
    words = [each.strip("[]") for each in words if each != "..."]
    known = {"--help", *(name for each in command.params for name in (*each.opts, *each.secondary_opts))}
    own = words[: words.index("--")] if "--" in words else words
    if unknown := {name for each in own for name in re.findall(r"(?:^|\|)(--?[a-z][\w-]*)", each)} - known:
        return f"no option {min(unknown)}"
    if not is_whole or "--help" in words:
        return None
    given, surplus, _ = command.make_parser(typer.Context(command)).parse_args(words)
    missing = [each.name for each in command.params if each.required and not given.get(each.name)]
    return f"lacks {missing}, has too many {surplus}" if missing or surplus else None


def check_yaml(text):
    match next(iter(YAML(typ="safe").load_all(text))):
        case {"rules": [{"effect": _}, *_]} as policy:
            Policy.model_validate(policy)
        case {"name": _, "tools": _} as profile:
            ProfileInput.model_validate(profile)
        case {"name": _, "steps": _}:
            checked(read_routine(text.encode(), catalogue()), catalogue(), Limits())
        case [{"capability": _}, *_] as steps:
            check_plan(read_draft({"steps": steps}), catalogue(), Limits())
        case {"steps": _} as plan:
            check_plan(read_draft(plan), catalogue(), Limits())


@every_page
def test_links_lead_somewhere(page):
    def is_broken(link):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        return not target.exists() or (anchor and anchor not in anchors(target))

    assert list(filter(is_broken, links(page))) == []


def test_the_index_has_every_page():
    index = ROOT / "docs" / "README.md"
    listed = {index, *(index.parent / each.partition("#")[0] for each in links(index))}
    assert set(index.parent.rglob("*.md")) - listed == set()


def test_both_readmes_have_the_same_links_and_figures():
    def facts(name):
        page = ROOT / name
        return {each for each in links(page) if not each.startswith("README")}, set(
            re.findall(r"\d[\d.,]*\d", prose(page))
        )

    assert facts("README.md") == facts("README.zh.md")


@every_page
def test_commands_parse(page):
    shell = "".join(blocks(page, "sh", "console", "bat", "powershell", "")).replace("\\\n", " ")
    whole = re.findall(r"^(?:\$ )?(?:\w+=\S+ )*(?:uv run |\.venv/bin/)?(surehand .*)", shell, re.MULTILINE)
    named = [each.replace("\\|", "|") for each in re.findall(r"`(surehand [^`]*)`", prose(page).replace("\n", " "))]
    faults = {line: command_fault(line, is_whole=line in whole) for line in (*whole, *named)}
    assert {line: fault for line, fault in faults.items() if fault} == {}


@pytest.mark.parametrize("line", ["surehand rnus", "surehand runs list --all", "surehand run", "surehand run a b"])
def test_a_wrong_command_is_noticed(line):
    assert command_fault(line, is_whole=True)


@every_page
def test_files_are_valid(page, tmp_path):
    for text in blocks(page, "yaml"):
        check_yaml(text)
    for text in blocks(page, "json"):
        json.loads(text)
    for text in blocks(page, "python"):
        ast.parse(text)
    for text in blocks(page, "toml"):
        if "project" not in (names := tomllib.loads(text).keys()):
            (file := tmp_path / "settings.toml").write_text(text, "utf-8")
            (ServerSettings if names <= ServerSettings.model_fields.keys() else DeviceSettings).read(file)


def test_a_wrong_plan_is_noticed():
    with pytest.raises(SurehandError, match="ulr"):
        check_yaml("- {capability: browser.open_url, params: {ulr: x}}")


@pytest.mark.parametrize("file", sorted(ROOT.glob("examples/*.yaml")), ids=lambda file: file.name)
def test_example_files_are_valid(file):
    check_yaml(file.read_text("utf-8"))


@every_page
def test_the_limits_and_examples_that_it_names_exist(page):
    text = page.read_text("utf-8")
    assert set(re.findall(r"`limits\.(\w+)`", text)) - Limits.model_fields.keys() == set()
    assert [each for each in re.findall(r"\bexamples/[\w./-]*\w", text) if not (ROOT / each).exists()] == []


def test_the_tests_that_the_security_model_cites_exist():
    cited = re.findall(r"`(\w+/test_\w+\.py)`", prose(ROOT / "docs" / "security.md"))
    assert cited
    assert [each for each in cited if not (ROOT / "tests" / each).exists()] == []


@every_page
def test_nothing_installs_surehand_by_its_bare_name(page):
    """Whoever took that name on PyPI would get their code run."""
    installs = r"(?:pipx? install|uv tool install|uv add|uvx)(?: -\S+)* [\"']?surehand(?:\[[\w,]*\])?(?![\w\[-]| @)"
    assert re.findall(installs, page.read_text("utf-8")) == []
