"""`surehand schedules`."""

from collections.abc import Callable
from typing import Annotated
from uuid import UUID

import typer

from surehand.cli.automation.mandates import confirm_mandate, show_mandate, standing_of, withdraw
from surehand.cli.automation.routine_inputs import InputOptions, RoutineArgument, given_inputs
from surehand.cli.options import DeviceOption, Json, Reason, Yes
from surehand.cli.terminal import choose_device, connect, in_days, in_words, local_time, print_json, print_listing, say
from surehand.cli.work.cards import STATUSES
from surehand.client.routines import Routines
from surehand.client.schedules import Schedules
from surehand.contracts.base import Text
from surehand.contracts.schedules import FiringState, FiringView, ProposeScheduleInput, ScheduleView

app = typer.Typer(no_args_is_help=True)

ScheduleId = Annotated[UUID, typer.Argument(metavar="ID", help="The schedule's id.")]

_FIRINGS = {
    FiringState.WAITING: Text(en="waiting for its device", zh="等待设备就绪"),
    FiringState.STARTED: Text(en="started", zh="已开始"),
    FiringState.SKIPPED: Text(en="skipped", zh="已跳过"),
    FiringState.UNKNOWN: Text(en="may have run", zh="可能已运行"),
}
_COLUMNS: dict[tuple[str, str], Callable[[ScheduleView], object]] = {
    ("Id", "标识"): lambda each: each.id,
    ("Routine", "例程"): lambda each: each.mandate.routine.name,
    ("Device", "设备"): lambda each: each.mandate.devices[0].name,
    ("When", "时间"): lambda each: f"{each.when} ({each.time_zone})",
    ("State", "状态"): lambda each: standing_of(each.mandate, paused=each.paused),
    ("Next, in local time", "下次（本地时间）"): lambda each: (
        local_time(each.next_firings[0]) if each.next_firings else ""
    ),
    ("Last", "上次"): lambda each: result_of(each.last_firing) if each.last_firing else "",
    ("Expires", "到期"): lambda each: local_time(each.mandate.valid_until),
}


@app.command()
def add(
    routine: RoutineArgument,
    when: Annotated[str, typer.Argument(metavar="WHEN", help='Such as "weekdays at 09:00", or a cron expression.')],
    inputs: InputOptions = None,
    device: DeviceOption = None,
    time_zone: Annotated[str | None, typer.Option(metavar="NAME", help="Default: this machine's.")] = None,
    wait: Annotated[
        int, typer.Option(min=1, max=1440, metavar="MINUTES", help="How long a firing waits for its device.")
    ] = 15,
    days: Annotated[
        int | None, typer.Option(min=1, max=36500, metavar="N", help="It expires then. Default: 90.")
    ] = None,
    yes: Yes = False,
    reason: Reason = "",
    as_json: Json = False,
) -> None:
    """Show its card, and confirm it once for all its firings."""
    from tzlocal import get_localzone_name

    with connect() as client:
        chosen = Routines(client).named(routine)
        request = ProposeScheduleInput(
            routine_id=chosen.id,
            version=chosen.version,
            device_id=choose_device(client, device).id,
            inputs=given_inputs(inputs),
            when=when,
            time_zone=time_zone or get_localzone_name() or "",
            wait_s=60 * wait,
            valid_until=in_days(days) if days else None,
        )
        schedule = Schedules(client).propose(request)
        confirm_mandate(client, schedule.mandate, yes=yes, reason=reason, as_json=as_json)
        _print([Schedules(client).get(schedule.id)], as_json=as_json, alone=True)


@app.command("list")
def list_schedules(as_json: Json = False) -> None:
    """Show yours."""
    with connect() as client:
        _print(Schedules(client).all(), as_json=as_json)


@app.command()
def show(schedule_id: ScheduleId, as_json: Json = False) -> None:
    """Show what was agreed, and what comes next."""
    with connect() as client:
        schedule = Schedules(client).get(schedule_id)
    if not as_json:
        show_mandate(schedule.mandate, aside=False)
        if schedule.mandate.error:
            say(in_words(schedule.mandate.error), colour="red")
    _print([schedule], as_json=as_json, alone=True)


@app.command()
def history(schedule_id: ScheduleId, as_json: Json = False) -> None:
    """Show its latest firings, and why any was skipped."""
    with connect() as client:
        print_listing(
            Schedules(client).firings(schedule_id),
            {
                ("Due", "应触发时间"): lambda firing: local_time(firing.due_at),
                ("Result", "结果"): result_of,
                ("Run", "运行"): lambda firing: firing.run_id or "",
                ("Why", "原因"): lambda firing: in_words(firing.error),
            },
            Text(en="It has not fired yet.", zh="尚未触发过。"),
            as_json=as_json,
        )


@app.command()
def pause(schedule_id: ScheduleId, as_json: Json = False) -> None:
    """Fire nothing until it is resumed. A run under way goes on."""
    with connect() as client:
        _print([Schedules(client).pause(schedule_id)], as_json=as_json, alone=True)


@app.command()
def resume(schedule_id: ScheduleId, as_json: Json = False) -> None:
    """Go on from its next time."""
    with connect() as client:
        _print([Schedules(client).resume(schedule_id)], as_json=as_json, alone=True)


@app.command()
def cancel(schedule_id: ScheduleId, as_json: Json = False) -> None:
    """End it for good, and stop a run under way."""
    withdraw(schedule_id, as_json=as_json)


def _print(schedules: list[ScheduleView], *, as_json: bool, alone: bool = False) -> None:
    if as_json and alone:
        print_json(schedules[0])
    else:
        print_listing(schedules, _COLUMNS, Text(en="You have no schedules.", zh="你没有定时计划。"), as_json=as_json)


def result_of(firing: FiringView) -> Text:
    return STATUSES[firing.run_status] if firing.run_status else _FIRINGS[firing.state]
