"""`surehand knowledge`."""

from pathlib import Path
from typing import Annotated

import typer

from surehand.cli.assistant.library import citation, files_under, library, own_or_shared, whose
from surehand.cli.files import read
from surehand.cli.options import Json
from surehand.cli.terminal import explain, local_time, print_json, print_listing, say
from surehand.client.transport import ApiError
from surehand.contracts.base import Text
from surehand.contracts.errors.documents import FileUnreadable
from surehand.contracts.knowledge import SearchInput

app = typer.Typer(no_args_is_help=True)

Shared = Annotated[bool, typer.Option("--shared", help="Everyone's, and not yours alone. Admins change these.")]
_IN_A_FOLDER = (".txt", ".md", ".markdown", ".csv", ".tsv", ".xlsx", ".xlsm", ".docx", ".pdf")


@app.command()
def add(
    paths: Annotated[list[Path], typer.Argument(exists=True, help="Files, or folders of them.")], shared: Shared = False
) -> None:
    """Add text, Markdown, CSV, xlsx, docx and PDF files. Each replaces the document of the same name."""
    added = Text(en="{name}: {count} passages", zh="{name}：{count} 个段落")
    scanned = Text(en="{name}: {count} scanned pages cannot be searched", zh="{name}：{count} 页是扫描件，无法搜索")
    skipped = Text(en="{name}: skipped, not a document", zh="{name}：不是文档，已跳过")
    same_name = Text(en="another of these files has the same name", zh="这些文件中另有一个同名文件")
    failed, names = False, set()
    with library() as server:
        for path, file in ((given, each) for given in paths for each in files_under(given)):
            # With its folders, so that 2025/report.pdf does not replace 2026/report.pdf.
            name = file.relative_to(path).as_posix() if path.is_dir() else file.name
            if path.is_dir() and (file.suffix.lower() not in _IN_A_FOLDER or file.name.startswith("~$")):
                say(skipped.fill(name=name), aside=True)
                continue
            try:
                if name.casefold() in names:
                    raise FileUnreadable(file=file, cause=same_name)
                names.add(name.casefold())
                document = server.add_document(name, read(file), shared=shared)
            except (ApiError, FileUnreadable) as error:
                if isinstance(error, ApiError) and error.http_status in (401, 403):
                    raise
                say(f"{name}:", aside=True)
                failed = explain(error, as_json=False)
                continue
            say(added.fill(name=name, count=document.passages))
            if document.scanned_pages:
                say(scanned.fill(name=name, count=document.scanned_pages), aside=True, colour="yellow")
    raise typer.Exit(failed)


@app.command("list")
def list_documents(as_json: Json = False) -> None:
    """Show your documents and the shared ones."""
    with library() as server:
        documents = list(server.documents())
    print_listing(
        documents,
        {
            ("Name", "名称"): lambda document: document.name,
            ("Whose", "范围"): whose,
            ("Passages", "段落数"): lambda document: document.passages,
            ("Added", "添加时间"): lambda document: local_time(document.added_at),
        },
        Text(en="No documents.", zh="没有文档。"),
        as_json=as_json,
    )


@app.command()
def search(query: list[str], limit: int = 5, as_json: Json = False) -> None:
    """Show the best passages, with their sources."""
    with library() as server:
        found = server.search(SearchInput(query=" ".join(query), limit=limit)).sources
    if as_json:
        print_json(found)
        return
    for passage in found:
        say(citation(passage), colour="cyan")
        say(f"{passage.text.expandtabs()}\n")
    if not found:
        say(Text(en="Nothing matches.", zh="没有匹配的内容。"))


@app.command()
def delete(name: str, shared: Shared = False) -> None:
    """Delete a document."""
    with library() as server:
        server.delete_document(own_or_shared(server.documents(name), name, shared=shared).id)
