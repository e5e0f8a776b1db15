"""`surehand workspace`."""

from pathlib import Path
from typing import Annotated

import typer

from surehand.cli.files import write
from surehand.cli.options import Json
from surehand.cli.terminal import connect, local_time, print_listing, say
from surehand.client.workspace import Workspace
from surehand.contracts.base import Text
from surehand.contracts.paths import parse

app = typer.Typer(no_args_is_help=True)

InWorkspace = Annotated[str, typer.Argument(help="Its path in the workspace.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace a file that is there.")]


@app.command("list")
def list_files(folder: InWorkspace = ".", as_json: Json = False) -> None:
    """Show a folder, newest first."""
    with connect() as client:
        entries = Workspace(client).entries(folder)
    print_listing(
        entries,
        {
            ("Path", "路径"): lambda entry: entry.path + "/" * (entry.kind == "folder"),
            ("Bytes", "字节"): lambda entry: "" if entry.size is None else str(entry.size),
            ("Changed", "修改时间"): lambda entry: local_time(entry.modified),
        },
        Text(en="No files.", zh="没有文件。"),
        as_json=as_json,
    )


@app.command()
def upload(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A file on this machine.")],
    path: Annotated[str | None, typer.Argument(help="Its path in the workspace. By default its name.")] = None,
    overwrite: Overwrite = False,
) -> None:
    """Copy a file into the workspace."""
    with connect() as client:
        say(Workspace(client).upload(path or file.name, file, overwrite=overwrite).path)


@app.command()
def download(
    path: InWorkspace,
    to: Annotated[Path, typer.Argument(help="A file or folder on this machine.")] = Path(),
    overwrite: Overwrite = False,
) -> None:
    """Copy a file out of the workspace."""
    with connect() as client:
        data = Workspace(client).download(path)
    target = to / parse(path, user_folders=False).names[-1] if to.is_dir() else to
    write(target, data, overwrite=overwrite)
    say(str(target))


@app.command()
def delete(
    path: InWorkspace,
    recursive: Annotated[bool, typer.Option("--recursive", help="A folder with all that is in it.")] = False,
) -> None:
    """Delete a file or folder for good."""
    with connect() as client:
        Workspace(client).delete(path, recursive=recursive)
