"""`surehand audit`."""

from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import Annotated
from uuid import UUID

import typer

from surehand.cli.files import lines_of
from surehand.cli.options import Json
from surehand.cli.team.office import office
from surehand.cli.terminal import print_json, print_listing, say
from surehand.client.people import Office
from surehand.contracts.audit import AuditFilter, AuditPage, AuditSearch, AuditVerdict, FaultKind, VerifyAuditInput
from surehand.contracts.audit_verifier import Verifier
from surehand.contracts.base import Text
from surehand.contracts.errors import SurehandError

app = typer.Typer(no_args_is_help=True)

_FAULTS = {
    FaultKind.CHANGED: Text(en="Entry {position} was changed.", zh="第 {position} 条记录被改动过。"),
    FaultKind.REMOVED: Text(en="Entry {position} was removed.", zh="第 {position} 条记录被删除了。"),
    FaultKind.INSERTED: Text(en="An entry was inserted at {position}.", zh="第 {position} 条处被插入了记录。"),
    FaultKind.REORDERED: Text(en="Entries were reordered at {position}.", zh="第 {position} 条处的记录顺序被调换了。"),
    FaultKind.CUT_OFF: Text(
        en="The trail ends before the saved head: it was cut off from entry {position}.",
        zh="记录在已保存的链头之前就结束了：从第 {position} 条起被截断。",
    ),
    FaultKind.REWRITTEN: Text(
        en="Entry {position} is not the saved head: the trail was rewritten or cut off at or before it.",
        zh="第 {position} 条记录与已保存的链头不符：记录在此处或更早处被重写或截断过。",
    ),
    FaultKind.HEAD_PRUNED: Text(
        en="The saved head, entry {position}, has been pruned and vouches for nothing. Use a later one.",
        zh="已保存的链头（第 {position} 条）已按保留策略删除，无法用于校验。请使用较新的链头。",
    ),
}


def _moment(text: str) -> datetime:
    return datetime.fromisoformat(text).astimezone()


Since = Annotated[
    datetime | None, typer.Option(parser=_moment, metavar="TIME", help="Such as 2027-01-31 or ...T09:00.")
]
Until = Annotated[datetime | None, typer.Option(parser=_moment, metavar="TIME", help="Entries before this time.")]
Action = Annotated[str | None, typer.Option(help="Such as run.ended, or a family such as run.")]
Actor = Annotated[str | None, typer.Option(metavar="WHO", help="A person's address or name, or any id.")]
Subject = Annotated[UUID | None, typer.Option(metavar="ID", help="What was acted on.")]


@app.command()
def search(
    since: Since = None,
    until: Until = None,
    action: Action = None,
    actor: Actor = None,
    subject: Subject = None,
    before: Annotated[int | None, typer.Option(metavar="POSITION", help="Go on from an earlier page.")] = None,
    limit: Annotated[int, typer.Option(help="Entries to show.")] = 50,
    as_json: Json = False,
) -> None:
    """Show entries, newest first."""
    with office() as server:
        who = actor_id(server, actor)
        page = server.search_audit(
            AuditSearch(since=since, until=until, action=action, actor=who, subject=subject, before=before, limit=limit)
        )
    show_page(page, as_json=as_json)


@app.command()
def export(
    file: Annotated[Path, typer.Argument(help="A new file: .jsonl to verify later, or .csv for a spreadsheet.")],
    after: Annotated[int, typer.Option(min=0, metavar="POSITION", help="For .jsonl: only later entries.")] = 0,
    since: Since = None,
    until: Until = None,
    action: Action = None,
    actor: Actor = None,
    subject: Subject = None,
) -> None:
    """Save the trail to a file. The filters are for .csv, since a chain with gaps cannot be verified."""
    kind = file.suffix.lower()
    if not (kind == ".csv" and not after) and not (
        kind == ".jsonl" and not any((since, until, action, actor, subject))
    ):
        raise typer.BadParameter("name a .jsonl file, which takes only --after, or a .csv file, which takes filters")
    with office() as server:
        if kind == ".jsonl":
            save(file, (f"{line}\n".encode() for line in server.audit_chain(after)))
        else:
            wanted = AuditFilter(
                since=since, until=until, action=action, actor=actor_id(server, actor), subject=subject
            )
            save(file, server.audit_table(wanted))


@app.command()
def verify(
    file: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="An exported .jsonl file. Needs no server.")
    ] = None,
    head: Annotated[
        str | None, typer.Option(metavar="POSITION:HASH", help="The head that an earlier verification printed.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Check that no entry was changed, removed, inserted or reordered. Exits with 1 if one was."""
    verifier = Verifier(VerifyAuditInput(head=None if head is None else head.strip().lower()).head)
    if file:
        verifier.read_all(lines_of(file))
    else:
        with office() as server:
            verifier.read_all(server.audit_chain())
    show_verdict(verdict := verifier.verdict(), as_json=as_json)
    raise typer.Exit(1 if verdict.fault else 0)


class ExportNotSaved(SurehandError):
    text = Text(
        en="{file} cannot be written ({cause}). Name a new file in a folder that you can write to.",
        zh="无法写入 {file}（{cause}）。请在可写的文件夹中指定一个新文件。",
    )


def actor_id(server: Office, who: str | None) -> UUID | None:
    try:
        return None if who is None else UUID(who)
    except ValueError:
        return server.person(who or "").id


def show_page(page: AuditPage, *, as_json: bool) -> None:
    if as_json:
        print_json(page)
        return
    print_listing(
        page.entries,
        {
            ("Position", "序号"): lambda each: each.position,
            ("Time", "时间"): lambda each: f"{each.at.astimezone():%Y-%m-%d %H:%M:%S}",
            ("Action", "操作"): lambda each: each.action,
            ("By", "操作者"): lambda each: each.actor_name or each.actor_id or "",
            ("On", "对象"): lambda each: each.subject_name or each.subject_id or "",
            ("Facts", "详情"): lambda each: " ".join(f"{k}={v}" for k, v in (each.facts | each.fact_names).items()),
        },
        Text(en="No entry matches.", zh="没有匹配的记录。"),
        as_json=False,
    )
    if page.next:
        say(
            Text(en="For more, add --before {at}.", zh="加上 --before {at} 可查看更多。").fill(at=page.next), aside=True
        )


def show_verdict(verdict: AuditVerdict, *, as_json: bool) -> None:
    if as_json:
        print_json(verdict)
    elif verdict.fault:
        say(_FAULTS[verdict.fault.kind].fill(position=verdict.fault.position), colour="red")
    else:
        intact = Text(
            en="All {entries} entries are intact. Keep this head elsewhere, and pass it as --head next time:\n{head}",
            zh="全部 {entries} 条记录完好。请把以下链头保存到别处，下次用 --head 传入：\n{head}",
        )
        say(intact.fill(entries=verdict.entries, head=verdict.head))


def save(file: Path, content: Iterable[bytes]) -> None:
    """It replaces no earlier export, and leaves no part of a file, which would verify as if it were whole."""
    draft = file.with_name(f"{file.name}.part")
    try:
        if file.exists():
            raise ExportNotSaved(file=file, cause=Text(en="it exists", zh="文件已存在"))
        try:
            with draft.open("wb") as out:
                out.writelines(content)
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise ExportNotSaved(file=file, cause=error.strerror) from None
