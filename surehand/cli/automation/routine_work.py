"""Showing, saving, editing, trying and repairing routines at the terminal."""

from uuid import UUID

import click
import typer

from surehand.cli.terminal import LANGUAGE, agrees, explain, print_json, say
from surehand.cli.work.cards import run_as_json, show_sentence, show_steps
from surehand.cli.work.running import Follower, end_without_run, show_and_ask
from surehand.client.routines import Routines
from surehand.client.transport import ApiError
from surehand.client.user import Client
from surehand.contracts.base import Text
from surehand.contracts.errors.routines import NothingToSave, StepNotDurable
from surehand.contracts.plans import PlanView
from surehand.contracts.routine_drafts import DraftRoutineInput, DryRun, RoutineDraft
from surehand.contracts.routines import RoutineView
from surehand.contracts.showing import visible
from surehand.contracts.states import RunStatus

_NOT_SAVED = Text(en="Nothing was saved.", zh="未保存任何内容。")
_COPIED = Text(en="It seems copied from the screen, so it may differ next time.", zh="它似乎抄自屏幕，下次可能不同。")


def show_routine(view: RoutineView) -> None:
    heading = Text(en="{name}, version {version}, by {owner}", zh="{name}，第 {version} 版，所有者 {owner}")
    say(heading.fill(name=visible(view.name), version=view.version, owner=view.owner_name))
    if view.description:
        say(f"  {visible(view.description)}")
    for name, each in view.routine.inputs.items():
        default = "" if each.default is None else f" = {each.default}"
        say(visible(f"  {{{name}}}: {' | '.join(each.one_of or [each.type])}{default}"))
    show_steps(view.steps, view.reset, aside=False)


def show_saved(view: RoutineView, *, as_json: bool = False) -> None:
    if as_json:
        print_json(view)
    else:
        saved = Text(en="Saved {name}, version {version}.", zh="已保存 {name}，第 {version} 版。")
        say(saved.fill(name=visible(view.name), version=view.version))


def save_work(client: Client, request: DraftRoutineInput, *, yes: bool, as_json: bool) -> None:
    draft = Routines(client).draft(request)
    _show_draft(draft, aside=as_json)
    for step in draft.steps:
        if step.obstacle:
            raise StepNotDurable(number=step.number, why=step.obstacle)
    if draft.routine is None:
        raise NothingToSave()
    if unknown := request.inputs.keys() - {each.number for each in draft.values}:
        raise typer.BadParameter(f"no kept step has the value {min(unknown)}")
    if not (yes or agrees(Text(en="Save this?", zh="保存吗？"))):
        say(_NOT_SAVED, aside=True)
        raise typer.Exit(1)
    show_saved(Routines(client).create(draft.routine), as_json=as_json)


def _show_draft(draft: RoutineDraft, *, aside: bool) -> None:
    for heading, kept in ((Text(en="Kept:", zh="保留："), True), (Text(en="Left out:", zh="略去："), False)):
        if steps := [each for each in draft.steps if each.kept is kept]:
            say(heading, aside=aside)
        for step in steps:
            show_sentence(step.number, step.sentence, aside=aside)
            for note in filter(None, (step.obstacle, step.warning)):
                say(f"       {note.say(LANGUAGE)}", aside=aside, colour="yellow")
    if draft.values:
        say(Text(en="Values:", zh="值："), aside=aside)
    for value in draft.values:
        becomes = f"{{{value.input}}}: {value.type}" if value.input else Text(en="fixed", zh="固定").say(LANGUAGE)
        say(visible(f"  {value.number}. {value.value} → {becomes}"), aside=aside)
        if value.from_screen:
            say(f"       {_COPIED.say(LANGUAGE)}", aside=aside, colour="yellow")


def edit_routine(client: Client, name: str) -> None:
    routines = Routines(client)
    view = routines.named(name)
    content: bytes | None = routines.file(view)
    while content := click.edit(content, extension=".yaml"):
        try:
            show_saved(routines.save(view.id, routines.read_file(content), view.version))
        except ApiError as error:
            explain(error, as_json=False)
            if not agrees(Text(en="Edit it again?", zh="再次编辑吗？")):
                break
        else:
            return
    say(_NOT_SAVED, aside=True)
    raise typer.Exit(1)


def follow_dry_run(client: Client, trial: DryRun, *, yes: bool, as_json: bool) -> None:
    follower = _ran(client, trial.plan, yes=yes, as_json=as_json) if trial.plan else None
    if trial.unchecked:
        say(Text(en="Not checked on the device:", zh="未在设备上检查："), aside=as_json, colour="yellow")
    for each in trial.unchecked:
        show_sentence(each.number, each.sentence, aside=as_json)
        say(f"       {each.reason.say(LANGUAGE)}", aside=as_json, colour="yellow")
    if follower is None:
        end_without_run("nothing_to_try", as_json=as_json, unchecked=trial.unchecked)
    run = follower.update.run
    if as_json:
        print_json({**run_as_json(run, follower.steps), "unchecked": trial.unchecked})
    if run.status is not RunStatus.SUCCEEDED:
        say(run.error.message if run.error else run.status, aside=True, colour="red")
        later = Text(
            en="The steps after it were not checked. A control may also be missing only until a field is filled in.",
            zh="其后的步骤未作检查。也可能有控件要在填写之后才会出现。",
        )
        say(later, aside=True)
        raise typer.Exit(1)


def repair_routine(client: Client, run_id: UUID) -> None:
    routines = Routines(client)
    look = _ran(client, routines.look_for_repair(run_id), yes=False, as_json=False)
    repair = routines.repair(run_id, look.update.run.id)
    said = Text(en="The model {model} says: {reason}", zh="模型 {model} 表示：{reason}")
    say(said.fill(model=repair.model, reason=visible(repair.reason)))
    for change in repair.changes:
        say(Text(en="Before:", zh="修改前："), colour="red")
        show_sentence(change.number, change.before, aside=False)
        say(Text(en="After:", zh="修改后："), colour="green")
        show_sentence(change.number, change.after, aside=False)
    if not agrees(Text(en="Save this as the next version?", zh="保存为下一个版本吗？")):
        say(_NOT_SAVED, aside=True)
        raise typer.Exit(1)
    show_saved(routines.save(repair.routine_id, repair.routine, repair.replaces_version))


def _ran(client: Client, plan: PlanView, *, yes: bool, as_json: bool) -> Follower:
    show_and_ask(client, plan, yes=yes, as_json=as_json)
    follower = Follower(client, client.confirm(plan), may_ask=False, as_json=as_json)
    try:
        follower.follow()
    except KeyboardInterrupt:
        client.cancel(follower.update.run.id)
        raise
    return follower
