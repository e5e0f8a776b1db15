"""`surehand script`."""

import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated, NoReturn
from uuid import UUID, uuid4

import typer

from surehand.cli.files import lines_of
from surehand.cli.options import DeviceOption, Json, Reason, Yes
from surehand.cli.terminal import agrees, choose_device, connect, in_words, print_json, say
from surehand.cli.work.cards import show_plan
from surehand.cli.work.running import Follower
from surehand.client.scripts import Scripts
from surehand.client.user import Client
from surehand.contracts.base import Text
from surehand.contracts.errors import Relayed
from surehand.contracts.scripts import StartScriptInput

_CONFIRM = Text(en="Run this call, from line {line}?", zh="运行第 {line} 行的此调用吗？")
_REFUSED = Text(en="Line {line}: {message}", zh="第 {line} 行：{message}")
_STOPPING = Text(
    en="Asking the script to stop. Ctrl+C again leaves without waiting.",
    zh="正在请求停止脚本。再按 Ctrl+C 将不再等待。",
)


def script(
    file: Annotated[Path, typer.Argument(help="A NIT script.")],
    device: DeviceOption = None,
    yes: Yes = False,
    reason: Reason = "",
    timeout_ms: Annotated[int | None, typer.Option(min=1, help="End it sooner than the limit.")] = None,
    as_json: Json = False,
) -> None:
    """Run a script, confirm its calls, and print what it returns."""
    code = "".join(lines_of(file))
    with connect() as client:
        device_id = choose_device(client, device).id if device else None
        request = StartScriptInput(id=uuid4(), code=code, device_id=device_id, timeout_ms=timeout_ms)
        ScriptFollower(client, request, yes=yes, reason=reason).follow_to_end(as_json=as_json)


class ScriptFollower:
    def __init__(self, client: Client, request: StartScriptInput, *, yes: bool, reason: str) -> None:
        self._client, self._scripts = client, Scripts(client)
        self._yes, self._reason = yes, reason
        self._script = self._scripts.start(request)
        self._seen: set[UUID | str] = set()

    def follow_to_end(self, *, as_json: bool) -> NoReturn:
        try:
            self._follow()
        except KeyboardInterrupt:
            say(_STOPPING, aside=True)
            self._script = self._scripts.cancel(self._script.id)
            self._follow()
        script = self._script
        if script.error:
            say(in_words(script.error), aside=True, colour="red")
        if as_json:
            print_json(script.model_dump(exclude={"code", "cursor"}))
        elif isinstance(script.value, str):
            say(script.value.replace("\r\n", "\n"))
        elif script.value is not None:
            say(json.dumps(script.value, ensure_ascii=False, indent=2))
        raise typer.Exit(0 if script.status == "succeeded" else 1)

    def _follow(self) -> None:
        while True:
            self._attend()
            if self._script.ended_at:
                return
            self._script = self._scripts.after(self._script)

    def _attend(self) -> None:
        """All cards are answered before any run is followed, so that parallel calls do run together."""
        run_ids = [call.run_id for call in self._script.calls]
        for call in self._script.calls:
            if call.state == "card" and call.plan_id and self._is_news(call.plan_id):
                run_ids.append(self._answer(call.plan_id, call.line))
            elif call.error and not call.plan_id and self._is_news(call.path):
                say(_REFUSED.fill(line=call.line, message=call.error.message), aside=True, colour="yellow")
        for run_id in run_ids:
            if run_id and self._is_news(run_id):
                may_ask = not self._yes and sys.stdin.isatty()
                Follower(self._client, self._client.run(run_id), may_ask=may_ask, as_json=True).follow()

    def _answer(self, plan_id: UUID, line: int) -> UUID | None:
        plan = self._client.plan(plan_id)
        show_plan(plan, aside=True)
        if self._yes or agrees(_CONFIRM.fill(line=line)):
            try:
                return self._client.confirm(plan, self._reason).run.id
            except Relayed as refusal:
                say(refusal.failure().message, aside=True, colour="yellow")
        # It may have been answered elsewhere, or withdrawn by the script.
        with suppress(Relayed):
            self._client.dismiss(plan)
        return None

    def _is_news(self, subject: UUID | str) -> bool:
        is_news = subject not in self._seen
        self._seen.add(subject)
        return is_news
