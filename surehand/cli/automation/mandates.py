"""The card of a table, a schedule or a fleet, and confirming it at the terminal."""

from uuid import UUID

import typer

from surehand.cli.terminal import agrees, connect, local_time, print_json, say, tell
from surehand.cli.work.cards import RISKS, show_steps
from surehand.cli.work.running import NOT_CONFIRMED, WHERE_TO_DECIDE
from surehand.client.mandates import Mandates
from surehand.client.user import Client
from surehand.contracts.base import Text
from surehand.contracts.mandates import MandateKind, MandateState, MandateView
from surehand.contracts.showing import visible

STATES = {
    MandateState.PROPOSED: Text(en="not confirmed", zh="未确认"),
    MandateState.AWAITING_APPROVAL: Text(en="awaiting approval", zh="等待审批"),
    MandateState.IN_FORCE: Text(en="active", zh="生效中"),
    MandateState.ENDED: Text(en="ended", zh="已结束"),
}
_KINDS = {
    MandateKind.TABLE: Text(en="Table", zh="表格"),
    MandateKind.SCHEDULE: Text(en="Schedule", zh="定时计划"),
    MandateKind.FLEET: Text(en="Fleet", zh="批量运行"),
}
_HEADING = Text(
    en="{kind}: {name}, version {version} ({risk}{approval})", zh="{kind}：{name}，第 {version} 版（{risk}{approval}）"
)
_TERM = Text(en="  {label}: {value}", zh="  {label}：{value}")


def show_mandate(mandate: MandateView, *, aside: bool) -> None:
    heading = _HEADING.fill(
        kind=_KINDS[mandate.kind],
        name=visible(mandate.routine.name),
        version=mandate.routine.version,
        risk=RISKS[mandate.risk],
        approval=Text(en=", needs approval", zh="，需要审批") if mandate.needs_approval else "",
    )
    say(heading, aside=aside)
    for reason in mandate.approval_reasons:
        say(reason, aside=aside, colour="yellow")
    show_steps(mandate.steps, mandate.reset, aside=aside)
    lines: list[tuple[Text, Text | str]] = [
        (Text(en="On", zh="设备"), ", ".join(device.name for device in mandate.devices)),
        *((term.label, term.value) for term in mandate.terms),
        (Text(en="Agreed until", zh="有效期至"), local_time(mandate.valid_until)),
    ]
    if mandate.reason:
        lines.append((Text(en="Reason given", zh="申请理由"), visible(mandate.reason)))
    for label, value in lines:
        say(_TERM.fill(label=label, value=value), aside=aside)


def confirm_mandate(client: Client, mandate: MandateView, *, yes: bool, reason: str, as_json: bool) -> MandateView:
    """Show the card and ask. A refusal exits. What is returned may still await an approval."""
    show_mandate(mandate, aside=as_json)
    if not (yes or agrees(Text(en="Agree to all of this?", zh="同意以上全部内容吗？"))):
        Mandates(client).withdraw(mandate.id)
        say(NOT_CONFIRMED, aside=True)
        if as_json:
            print_json({"id": mandate.id, "status": "not_confirmed"})
        raise typer.Exit(1)
    confirmed = Mandates(client).confirm(mandate, reason)
    if confirmed.state is MandateState.AWAITING_APPROVAL:
        say(Text(en="It needs an approval.", zh="需要审批。"), aside=True, colour="yellow")
        say(WHERE_TO_DECIDE.fill(url=client.url, id=mandate.id), aside=True)
    return confirmed


def withdraw(mandate_id: UUID, *, as_json: bool) -> None:
    with connect() as client:
        Mandates(client).withdraw(mandate_id)
    ended = Text(en="Cancelled. No further step starts.", zh="已取消，不会再开始新的步骤。")
    tell({"id": mandate_id, "status": "cancelled"}, ended, as_json=as_json)


def standing_of(mandate: MandateView, *, paused: bool) -> Text | str:
    if paused and mandate.state is MandateState.IN_FORCE:
        return Text(en="paused", zh="已暂停")
    return mandate.error.code if mandate.error else STATES[mandate.state]
