"""`surehand epoch`."""

import asyncio
from typing import Annotated

import typer

from surehand.cli.options import Json, Sure
from surehand.cli.team.office import office
from surehand.cli.terminal import agrees, local_time, print_json, print_listing, say
from surehand.contracts.base import Text
from surehand.contracts.restoring import EpochView, InterruptedKind, ReviewInput

app = typer.Typer(help="Review a restore, so that work can start again.", no_args_is_help=True)

_NEVER = Text(en="This installation was never restored.", zh="此安装从未恢复过。")
_LOST = Text(
    en="Epoch {epoch}. What happened from {since} to {until} is missing.",
    zh="第 {epoch} 纪元。{since} 至 {until} 之间发生的事情已丢失。",
)
_AWAITS = Text(en="Nothing runs until an admin has reviewed this.", zh="管理员复核之前，不会运行任何操作。")
_REVIEWED = Text(en="Reviewed by {name} on {at}.", zh="已由 {name} 于 {at} 复核。")
_MORE = Text(en="And {count} more.", zh="另有 {count} 项。")
_NOT_HEARD = Text(en="not heard from", zh="尚未连接")
_LET_WORK_START = Text(
    en="Have you checked all this, and may work start again?", zh="是否已核对以上内容，可以恢复工作？"
)
_START = Text(
    en="This ends all open work and every sign-in and token, and pauses schedules. Start a new epoch?",
    zh="这会结束所有进行中的工作、所有登录和令牌，并暂停定时计划。是否开始新纪元？",
)
_STARTED = Text(
    en="Epoch {epoch} has started. Start the server, then run `surehand epoch review`.",
    zh="第 {epoch} 纪元已开始。请启动服务器，然后运行 `surehand epoch review`。",
)
_KINDS: dict[InterruptedKind, Text] = {
    "run": Text(en="run, ended", zh="运行，已结束"),
    "card": Text(en="card, void", zh="卡片，已作废"),
    "table": Text(en="table, ended", zh="表格，已结束"),
    "fleet": Text(en="fleet, ended", zh="批量运行，已结束"),
    "schedule": Text(en="schedule, paused", zh="定时计划，已暂停"),
    "conversation": Text(en="chat turn, ended", zh="对话轮次，已结束"),
    "background": Text(en="script or task, ended", zh="脚本或后台任务，已结束"),
}


@app.command()
def show(as_json: Json = False) -> None:
    """Show what the last restore interrupted, and what devices did meanwhile."""
    with office() as api:
        view = api.epoch()
    if as_json:
        print_json(view)
    else:
        _describe(view)


@app.command()
def review(note: Annotated[str, typer.Option(help="What you checked.")] = "", yes: Sure = False) -> None:
    """Show the same, and let work start again. Nothing that was ended or paused goes on by itself."""
    with office() as api:
        _describe(view := api.epoch())
        if view.awaits_review:
            if not (yes or agrees(_LET_WORK_START)):
                raise typer.Exit(1)
            say(_state(api.review_restore(ReviewInput(epoch=view.epoch, note=note))))


@app.command()
def start(yes: Sure = False) -> None:
    """Run this on the server, before it starts, after restoring PostgreSQL or a machine with other tools."""
    from surehand.cli.team.backups import forget_unknown_local_device
    from surehand.embedded.reaching import with_database
    from surehand.services.restoring import epochs
    from surehand.services.store import Store

    async def begin() -> int:
        async with with_database() as settings, Store.opened(settings) as store:
            async with store.transaction() as tx:
                epoch = await epochs.start(tx, "operator")
            await forget_unknown_local_device(store)
        return epoch.number

    if not (yes or agrees(_START)):
        raise typer.Exit(1)
    say(_STARTED.fill(epoch=asyncio.run(begin())))


def _describe(view: EpochView) -> None:
    if restore := view.restore:
        say(_LOST.fill(epoch=view.epoch, since=local_time(restore.known_until), until=local_time(restore.started_at)))
        print_listing(
            restore.interrupted,
            {
                ("Work", "工作"): lambda each: _KINDS[each.kind],
                ("Id", "标识"): lambda each: each.id,
                ("Owner", "所有者"): lambda each: each.owner,
                ("Device", "设备"): lambda each: each.device or "",
                ("Unknown", "结果未知"): lambda each: each.unknown,
            },
            Text(en="No work was open in the backup.", zh="备份中没有进行中的工作。"),
            as_json=False,
        )
        if more := sum(restore.counts.values()) - len(restore.interrupted):
            say(_MORE.fill(count=more))
        print_listing(
            restore.devices,
            {
                ("Device", "设备"): lambda each: each.device,
                ("Steps since the backup", "备份之后的步骤"): lambda each: (
                    each.unrecorded_steps if each.heard_at else _NOT_HEARD
                ),
                ("The last", "最后一步"): lambda each: local_time(each.last_step_at) if each.last_step_at else "",
            },
            Text(en="No devices.", zh="没有设备。"),
            as_json=False,
        )
        for line in restore.to_check:
            say(Text(en="- {line}", zh="- {line}").fill(line=line))
    say(_state(view))


def _state(view: EpochView) -> Text:
    if view.restore is None:
        return _NEVER
    if view.restore.reviewed_at is None:
        return _AWAITS
    return _REVIEWED.fill(name=view.restore.reviewed_by, at=local_time(view.restore.reviewed_at))
