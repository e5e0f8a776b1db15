"""`surehand runs`."""

from typing import Annotated
from uuid import UUID

import typer

from surehand.cli.options import Json, Reason, Yes
from surehand.cli.terminal import LANGUAGE, connect, local_time, print_json, print_listing, say, tell
from surehand.cli.work.cards import STATUSES, show_plan, show_unknown
from surehand.cli.work.running import Follower, confirm_and_follow
from surehand.contracts.base import Text
from surehand.contracts.errors.runs import OutcomeKnown
from surehand.contracts.plans import plain
from surehand.contracts.runs import ResolveTaskInput

app = typer.Typer(no_args_is_help=True)

RunId = Annotated[UUID, typer.Argument(metavar="RUN", help="The run's id.")]


@app.command("list")
def list_runs(as_json: Json = False) -> None:
    """Show your latest runs."""
    with connect() as client:
        runs = client.runs()
    print_listing(
        runs,
        {
            ("Id", "标识"): lambda run: run.id,
            ("Confirmed", "确认时间"): lambda run: local_time(run.created_at),
            ("Device", "设备"): lambda run: run.device.name,
            ("Status", "状态"): lambda run: STATUSES[run.status],
            ("Title", "标题"): lambda run: run.title or plain(run.first_step, LANGUAGE)[:80],
        },
        Text(en="No runs yet.", zh="还没有运行记录。"),
        as_json=as_json,
    )


@app.command()
def show(run_id: RunId, as_json: Json = False) -> None:
    """Show a run, and wait for its end."""
    with connect() as client:
        update = client.run(run_id)
        show_plan(client.plan(update.run.plan_id), aside=as_json)
        Follower(client, update, may_ask=False, as_json=as_json).follow_to_end()


@app.command()
def watch(run_id: RunId, as_json: Json = False) -> None:
    """Follow a run to its end. Ctrl+C leaves it running."""
    with connect() as client:
        Follower(client, client.run(run_id), may_ask=False, as_json=as_json).follow_to_end()


@app.command()
def cancel(run_id: RunId, as_json: Json = False) -> None:
    """Ask a run to stop."""
    with connect() as client:
        update = client.cancel(run_id)
    tell({"run_id": run_id, "status": update.run.status}, STATUSES[update.run.status], as_json=as_json)


@app.command("continue")
def continue_run(run_id: RunId, yes: Yes = False, reason: Reason = "", as_json: Json = False) -> None:
    """Confirm and run the steps of an ended run that have not succeeded."""
    with connect() as client:
        confirm_and_follow(client, client.plan_the_rest(run_id), yes=yes, reason=reason, as_json=as_json)


@app.command()
def unknown(as_json: Json = False) -> None:
    """Show the steps whose outcome someone has to check, with what is known of them."""
    with connect() as client:
        outcomes = client.unknown_outcomes()
    if as_json:
        print_json(outcomes)
        return
    if not outcomes:
        say(Text(en="Every outcome is known.", zh="没有待核实的结果。"))
    for outcome in outcomes:
        show_unknown(outcome)


@app.command()
def resolve(
    run_id: RunId,
    happened: Annotated[bool, typer.Option("--happened/--did-not-happen", help="What you found on the device.")],
    how_known: Annotated[str, typer.Option(metavar="TEXT", help="How you know.")],
    as_json: Json = False,
) -> None:
    """Say whether the step with an unknown outcome happened."""
    with connect() as client:
        outcome = next((each for each in client.unknown_outcomes() if each.run.id == run_id), None)
        if outcome is None:
            client.run(run_id)
            raise OutcomeKnown()
        client.resolve(outcome.task_id, ResolveTaskInput(happened=happened, how_known=how_known))
    recorded = Text(
        en="Recorded. Its requester can go on with: surehand runs continue {id}",
        zh="已记录。请求者可运行以下命令继续：surehand runs continue {id}",
    )
    tell(
        {"run_id": run_id, "task_id": outcome.task_id, "happened": happened}, recorded.fill(id=run_id), as_json=as_json
    )


@app.command()
def oversee(
    only_open: Annotated[bool, typer.Option("--open", help="Leave out runs that have ended.")] = False,
    stop: Annotated[UUID | None, typer.Option(metavar="RUN", help="First ask this run to stop.")] = None,
    as_json: Json = False,
) -> None:
    """Show everyone's runs, without their content. For admins, operators and auditors."""
    with connect() as client:
        if stop:
            client.cancel_any(stop)
        runs = client.overseen_runs(only_open=only_open)
    print_listing(
        runs,
        {
            ("Id", "标识"): lambda run: run.id,
            ("Confirmed", "确认时间"): lambda run: local_time(run.created_at),
            ("Requester", "请求者"): lambda run: run.requester,
            ("Device", "设备"): lambda run: run.device.name,
            ("Status", "状态"): lambda run: STATUSES[run.status],
            ("Step", "步骤"): lambda run: f"{run.step_number}/{run.step_count} {run.capability}",
            ("Error", "错误"): lambda run: run.error_code or "",
        },
        Text(en="No runs.", zh="没有运行记录。"),
        as_json=as_json,
    )
