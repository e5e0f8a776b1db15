"""Checking, confirming and following a table at the terminal."""

from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path
from typing import NoReturn
from uuid import UUID

import typer
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from surehand.cli.automation.mandates import confirm_mandate
from surehand.cli.automation.table_words import STATES, show_problems, show_rows, tally
from surehand.cli.files import write
from surehand.cli.terminal import LANGUAGE, choose_device, in_words, print_json, say
from surehand.cli.work.running import Follower
from surehand.client.tables import Tables
from surehand.client.transport import ApiError
from surehand.client.user import Client
from surehand.client.workspace import Workspace
from surehand.contracts.base import Text
from surehand.contracts.errors.tables import TableInvalid
from surehand.contracts.json_values import made_storable
from surehand.contracts.runs import RunUpdate
from surehand.contracts.tables import CellProblem, ProposeTableInput, ReadTableInput, RowState, TableState, TableView

_FINE = (RowState.WAITING, RowState.RUNNING, RowState.DONE, RowState.ALREADY_DONE, RowState.LEFT_OUT)
_SHOWN = 20
_SLOW_AFTER_LOOKS = 6
_PAUSING = Text(
    en="Pausing after this row. To stop at once: surehand tables stop {id}",
    zh="将在本行结束后暂停。要立即停止：surehand tables stop {id}",
)
_SETTLE = Text(
    en='First: surehand runs resolve {run} --happened|--did-not-happen --how-known "..."',
    zh='首先：surehand runs resolve {run} --happened|--did-not-happen --how-known "..."',
)
_GO_ON = Text(en="To go on: surehand tables resume {id}{row}", zh="继续：surehand tables resume {id}{row}")


class _Waits(Follower):
    """Tells what a row waits for, and not its results."""

    def _show(self, update: RunUpdate) -> None:
        super()._show(update.model_copy(update={"steps": [step for step in update.steps if not step.ended_at]}))


def upload_of(client: Client, file: Path) -> dict[str, object]:
    return {"file_name": made_storable(file.name), "content": b64encode(Workspace(client).read_for_upload(file))}


def check(client: Client, options: Mapping[str, object], *, only: bool, as_json: bool) -> None:
    """Show the first rows. It exits if the file has problems, or if this is all that was asked."""
    preview = Tables(client).preview(ReadTableInput.model_validate(options))
    if preview.problems:
        show_problems(preview.problems, preview.problem_count)
    else:
        show_rows(preview.rows, aside=as_json)
        say(tally(preview.counts), aside=as_json)
    if only or preview.problems:
        for note in preview.notes:
            say(note, aside=as_json, colour="yellow")
        if as_json:
            print_json({"status": "invalid" if preview.problems else "previewed", **dict(preview)})
        raise typer.Exit(bool(preview.problems))


def propose(client: Client, options: Mapping[str, object], device: str | None) -> TableView:
    request = ProposeTableInput.model_validate({**options, "device_id": choose_device(client, device).id})
    try:
        return Tables(client).propose(request)
    except ApiError as error:
        if error.body.code == TableInvalid.code and isinstance(cells := error.body.details.get("cells"), list):
            show_problems([CellProblem.model_validate(each) for each in cells], len(cells))
        raise


def confirm_and_follow(
    client: Client, table: TableView, results: Path | None, *, yes: bool, reason: str, as_json: bool
) -> NoReturn:
    confirm_mandate(client, table.mandate, yes=yes, reason=reason, as_json=as_json)
    say(Text(en="Table {id}", zh="表格 {id}").fill(id=table.id), aside=True)
    follow(client, table.id, results, may_ask=not yes, as_json=as_json)


def follow(client: Client, table_id: UUID, results: Path | None, *, may_ask: bool, as_json: bool) -> NoReturn:
    try:
        table = _watch(client, table_id, may_ask=may_ask)
    except KeyboardInterrupt:
        say(_PAUSING.fill(id=table_id), aside=True, colour="yellow")
        Tables(client).pause(table_id)
        table = _watch(client, table_id, may_ask=may_ask)
    report(client, table, as_json=as_json)
    if results:
        save_results(client, table_id, results)
    raise typer.Exit(0 if table.complete else 1)


def report(client: Client, table: TableView, *, as_json: bool, aside: bool = False) -> None:
    if as_json:
        print_json({"status": table.state, **dict(table), "rows": Tables(client).rows(table.id)})
        return
    if doubtful := [state for state in table.counts if state not in _FINE]:
        show_rows(Tables(client).rows(table.id, doubtful)[:_SHOWN], aside=aside)
    colour = "green" if table.complete else "yellow"
    say(f"{STATES[table.state].say(LANGUAGE).capitalize()}. {tally(table.counts)}", aside=aside, colour=colour)
    if table.error:
        say(in_words(table.error), aside=aside, colour="red")
    if table.unknown_task_id:
        say(_SETTLE.fill(run=table.run_id), aside=aside)
    if table.state in (TableState.PAUSED, TableState.HALTED):
        row = " --row retry|skip|done" if table.current and not table.unknown_task_id else ""
        say(_GO_ON.fill(id=table.id, row=row), aside=aside)


def save_results(client: Client, table_id: UUID, file: Path) -> None:
    write(file, Tables(client).results(table_id, file.suffix[1:].lower(), LANGUAGE))
    say(Text(en="Saved {file}.", zh="已保存 {file}。").fill(file=file), aside=True)


def _watch(client: Client, table_id: UUID, *, may_ask: bool) -> TableView:
    console = Console(stderr=True)
    columns = (BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        bar, told, run_id, looks = progress.add_task(""), "", None, 0
        for table in Tables(client).follow(table_id):
            total, left = sum(table.counts.values()), sum(table.counts.get(state, 0) for state in _FINE[:2])
            progress.update(bar, total=total, completed=total - left)
            if not console.is_terminal and told != (told := f"{total - left}/{total}"):
                say(told, aside=True)
            run_id, looks = table.run_id, looks + 1 if table.run_id == run_id else 0
            # A slow row may be waiting for the desk, the device or an agreement.
            if run_id and looks == _SLOW_AFTER_LOOKS:
                progress.stop()
                _Waits(client, client.run(run_id), may_ask=may_ask, as_json=True).follow()
                if console.is_terminal:
                    progress.start()
    return table
