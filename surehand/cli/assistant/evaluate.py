"""`surehand eval`."""

from datetime import UTC, datetime
from functools import partial
from importlib.metadata import version
from typing import Annotated

import typer

from surehand.cli.options import DeviceOption, Json, Yes
from surehand.cli.terminal import agrees, choose, choose_device, connect, print_json, print_listing, say
from surehand.client.models import Models
from surehand.contracts.base import Text
from surehand.contracts.errors import Relayed
from surehand.contracts.models import ModelView, Purpose
from surehand.evaluation.chatting import by_model
from surehand.evaluation.driving import Driver
from surehand.evaluation.programs import PROGRAMS
from surehand.evaluation.report import Report, Score, Totals
from surehand.evaluation.scoring import Attempt, by_reference, scores
from surehand.evaluation.task import Task, load_tasks

_WILL_DO = Text(
    en="This works the mouse and keyboard of {device}. Tasks: {count}. It serves their pages on this machine and opens "
    "them in Surehand's browser. In your name it confirms steps that stay within a task's own pages and window, denies "
    "all others, and approves nothing. Ctrl+C stops it.",
    zh="此命令会操作 {device} 的鼠标和键盘，共 {count} 个任务。它会在本机提供任务网页并用 Surehand 的浏览器打开。"
    "它以你的名义确认不超出任务网页和窗口的步骤，拒绝其余步骤，不做任何审批。按 Ctrl+C 可停止。",
)
_WITH_PROGRAMS = Text(
    en="It starts and ends {programs}, with files in a temporary folder.",
    zh="它会启动和结束 {programs}，文件放在临时文件夹中。",
)
_WITH_MODEL = Text(
    en="It calls the model {model} at {base_url}, within your budget.",
    zh="它会在你的预算内调用 {base_url} 的模型 {model}。",
)
_MAY_LOOK = Text(
    en="Looking needs no confirmation, so the model can read your other windows. Close private ones first.",
    zh="查看不需要确认，因此模型可以读取你的其他窗口。请先关闭含私密内容的窗口。",
)
_GO_ON = Text(en="Start?", zh="开始吗？")
_NOT_STARTED = Text(en="Nothing ran. A script starts it with --yes.", zh="没有执行任何操作。脚本可用 --yes 开始。")
_RESULTS = {
    "passed": (Text(en="passed ", zh="通过  "), "green"),
    "failed": (Text(en="FAILED ", zh="未通过"), "red"),
    "not_run": (Text(en="not run", zh="未运行"), "yellow"),
}
_EFFORT = Text(
    en="{seconds} s, {tokens} tokens, {confirmations} confirmed, {denials} denied",
    zh="{seconds} 秒，{tokens} 个 token，确认 {confirmations} 次，拒绝 {denials} 次",
)
_SUBJECTS = {
    "reference": Text(en="Reference plans, with no model, on {platform}", zh="参考计划（未使用模型），平台 {platform}"),
    "model": Text(en="The model {model} on {platform}", zh="模型 {model}，平台 {platform}"),
}
_SUMMARY = Text(
    en="{subject}: {passed} passed, {failed} failed, {not_run} not run; {effort}",
    zh="{subject}：通过 {passed}，未通过 {failed}，未运行 {not_run}；{effort}",
)


def evaluate(
    model: Annotated[
        str | None, typer.Option(metavar="NAME", help="The model configuration. Default: the one that your chats use.")
    ] = None,
    only: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only the tasks with this name or tag. May be repeated.")
    ] = None,
    reference: Annotated[bool, typer.Option("--reference", help="Run the reference plans, with no model.")] = False,
    listing: Annotated[bool, typer.Option("--list", help="List the tasks, and run nothing.")] = False,
    device: DeviceOption = None,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Score a model on tasks in real programs and local pages. Run it on the device's own desktop."""
    if model and reference:
        raise typer.BadParameter("--reference uses no model, so leave out --model.")
    tasks = load_tasks(only or ())
    if listing:
        list_tasks(tasks, as_json=as_json)
    else:
        _score(tasks, device, model, reference=reference, yes=yes, as_json=as_json)


def list_tasks(tasks: list[Task], *, as_json: bool) -> None:
    print_listing(
        [{"name": task.name, "tags": task.tags, "request": task.request} for task in tasks],
        {
            ("Task", "任务"): lambda task: task["name"],
            ("Tags", "标签"): lambda task: " ".join(task["tags"]),
            ("Request", "请求"): lambda task: task["request"],
        },
        Text(en="", zh=""),
        as_json=as_json,
    )


def _score(
    tasks: list[Task], device_name: str | None, model_name: str | None, *, reference: bool, yes: bool, as_json: bool
) -> None:
    with connect() as client:
        device = choose_device(client, device_name)
        driver = Driver(client, device.id)
        model = None if reference else _usable_model(Models(client), model_name)
        _announce(tasks, device.name, model)
        attempt: Attempt = partial(by_model, driver, model) if model else partial(by_reference, driver)
        if not (yes or agrees(_GO_ON)):
            say(_NOT_STARTED, aside=True)
            raise typer.Exit(1)
        started_at, found = datetime.now(UTC), []
        for score in scores(tasks, driver, attempt):
            found.append(score)
            _show(score, aside=as_json)
    report = Report(
        kind="reference" if reference else "model",
        model=model.model if model else None,
        platform=device.platform,
        version=version("surehand"),
        started_at=started_at,
        totals=Totals.of(found),
        tasks=found,
    )
    subject = _SUBJECTS[report.kind].fill(model=report.model, platform=report.platform)
    say(_SUMMARY.fill(subject=subject, effort=_effort(report.totals), **dict(report.totals)), aside=as_json)
    if as_json:
        print_json(report)
    raise typer.Exit(0 if report.totals.passed == len(tasks) else 1)


def _usable_model(api: Models, name: str | None) -> ModelView:
    if name is None:
        main = next(each for each in api.assignments() if each.purpose is Purpose.MAIN)
        if main.obstacle:
            raise Relayed(main.obstacle)
        name = str(main.model_id)
    model = choose(api.models(), name)
    if model.obstacle:
        raise Relayed(model.obstacle)
    return model


def _announce(tasks: list[Task], device: str, model: ModelView | None) -> None:
    say(_WILL_DO.fill(device=device, count=len(tasks)), aside=True)
    if programs := ", ".join(sorted({PROGRAMS[task.program].command[0] for task in tasks if task.program})):
        say(_WITH_PROGRAMS.fill(programs=programs), aside=True)
    if model:
        say(_WITH_MODEL.fill(model=model.name, base_url=model.base_url), aside=True)
    if model and programs:
        say(_MAY_LOOK, aside=True, colour="yellow")


def _show(score: Score, *, aside: bool) -> None:
    result, colour = _RESULTS[score.result]
    line = Text(en="{result} {task:26} {effort}", zh="{result} {task:26} {effort}")
    effort = "" if score.seconds is None else _effort(score)
    say(line.fill(result=result, task=score.task, effort=effort), aside=aside, colour=colour)
    for remark in filter(None, (score.reason, score.trouble)):
        say(Text(en="        {remark}", zh="       {remark}").fill(remark=remark), aside=aside)


def _effort(of: Score | Totals) -> Text:
    return _EFFORT.fill(**{**dict(of), "tokens": of.tokens or 0})
