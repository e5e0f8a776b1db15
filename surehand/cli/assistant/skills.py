"""`surehand skills`."""

from base64 import b64encode
from pathlib import Path
from typing import Annotated

import typer

from surehand.cli.assistant.knowledge import Shared
from surehand.cli.assistant.library import files_under, library, own_or_shared, whose
from surehand.cli.files import read
from surehand.cli.options import Json
from surehand.cli.terminal import print_json, print_listing, say
from surehand.contracts.base import Text
from surehand.contracts.knowledge import SkillFileInput, SkillInput

app = typer.Typer(no_args_is_help=True)


@app.command()
def add(
    path: Annotated[Path, typer.Argument(exists=True, help="A SKILL.md, its folder, or a zip of that.")],
    shared: Shared = False,
) -> None:
    """Add a skill, or replace the one of the same name."""
    # With the folder's own name, which a skill without one takes.
    folder = path if path.is_dir() else path.parent
    top = Path(folder.resolve().name.lstrip("."))
    files = [
        SkillFileInput(path=(top / file.relative_to(folder)).as_posix(), content=b64encode(read(file)))
        for file in files_under(path)
    ]
    with library() as server:
        skill = server.add_skill(SkillInput(files=files, shared=shared))
    added = Text(en="Added {name}. It unlocks: {tools}", zh="已添加 {name}。它解锁：{tools}")
    say(added.fill(name=skill.name, tools=", ".join(skill.tools) or "-"))
    if skill.ignored_tools:
        ignored = Text(en="These unlock nothing here: {tools}", zh="以下各项在此不会解锁任何工具：{tools}")
        say(ignored.fill(tools=", ".join(skill.ignored_tools)), aside=True, colour="yellow")


@app.command("list")
def list_skills(as_json: Json = False) -> None:
    """Show your skills and the shared ones."""
    with library() as server:
        skills = server.skills()
    print_listing(
        skills,
        {
            ("Name", "名称"): lambda skill: skill.name,
            ("Whose", "范围"): whose,
            ("State", "状态"): lambda skill: Text(en="on", zh="启用") if skill.enabled else Text(en="off", zh="停用"),
            ("Unlocks", "解锁"): lambda skill: " ".join(skill.tools),
            ("Description", "说明"): lambda skill: skill.description[:80],
        },
        Text(en="No skills.", zh="没有技能。"),
        as_json=as_json,
    )


@app.command()
def show(name: str, shared: Shared = False, as_json: Json = False) -> None:
    """Print a skill's instructions."""
    with library() as server:
        skill = server.skill(own_or_shared(server.skills(), name, shared=shared).id)
    if as_json:
        print_json(skill)
    else:
        say(skill.instructions.expandtabs())


@app.command()
def enable(name: str, shared: Shared = False) -> None:
    """Offer a skill again."""
    _switch(name, shared=shared, enabled=True)


@app.command()
def disable(name: str, shared: Shared = False) -> None:
    """Keep a skill, but stop offering it."""
    _switch(name, shared=shared, enabled=False)


@app.command()
def remove(name: str, shared: Shared = False) -> None:
    """Remove a skill."""
    with library() as server:
        server.remove_skill(own_or_shared(server.skills(), name, shared=shared).id)


def _switch(name: str, *, shared: bool, enabled: bool) -> None:
    with library() as server:
        server.switch_skill(own_or_shared(server.skills(), name, shared=shared).id, enabled=enabled)
