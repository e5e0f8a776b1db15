"""Writes an export as JSON or Markdown. In Markdown, messages stay in a quote or a code block, and load nothing."""

import json
import re
from collections.abc import AsyncIterator, Iterator

from surehand.contracts.base import Language, Text
from surehand.contracts.chat import Author
from surehand.contracts.exports import ExportedConversation, ExportedMessage, ExportedPlan, ExportedStep
from surehand.contracts.states import EFFECT_WORDS

_OUTPUT_CHARS = 2000
_LOADS_OR_RUNS = re.compile(r"<[A-Za-z!?/]|!\[")
_YOU = Text(en="You", zh="你")
_PLAN = Text(en="Plan", zh="计划")
_NEVER_RAN = Text(en="never ran", zh="从未运行")
_NOT_RUN = Text(en="not started", zh="未开始")
_WITHHELD = Text(
    en="Outputs are left out, because your access to the device has ended.", zh="你已无权使用该设备，因此不含输出。"
)


async def as_json(head: ExportedConversation, messages: AsyncIterator[ExportedMessage]) -> AsyncIterator[str]:
    yield head.model_dump_json().removesuffix("}") + ',"messages":['
    separator = "\n"
    async for message in messages:
        yield separator + message.model_dump_json()
        separator = ",\n"
    yield "\n]}\n"


async def as_markdown(
    head: ExportedConversation, messages: AsyncIterator[ExportedMessage], language: Language
) -> AsyncIterator[str]:
    yield f"# {_escaped(head.title)}\n"
    async for message in messages:
        yield "".join(f"\n{block}\n" for block in _blocks(message, language))


def _blocks(message: ExportedMessage, language: Language) -> Iterator[str]:
    is_own = message.author is Author.USER
    yield f"## {_YOU.say(language) if is_own else 'Surehand'} · {message.at:%Y-%m-%d %H:%M} UTC"
    if message.text:
        is_safe_markdown = not is_own and not _LOADS_OR_RUNS.search(message.text)
        yield _prefixed("> ", message.text) if is_safe_markdown else _fenced(message.text)
    if message.attachments:
        yield "\n".join(f"- {_escaped(path)}" for path in message.attachments)
    if message.error:
        yield _escaped(message.error)
    if message.script:
        yield _fenced(message.script)
    if message.plan:
        yield from _plan_blocks(message.plan, language)


def _plan_blocks(plan: ExportedPlan, language: Language) -> Iterator[str]:
    status = f"`{plan.run_status}`" if plan.run_status else f"`{plan.state}`, {_NEVER_RAN.say(language)}"
    yield f"### {_escaped(plan.title) or _PLAN.say(language)} · {_escaped(plan.device)} · {status}"
    for number, step in enumerate(plan.steps, start=1):
        marker = f"{number}. "
        yield marker + _prefixed(" " * len(marker), "\n\n".join(_step_blocks(step, language))).lstrip()
    if plan.error:
        yield _escaped(plan.error)
    if plan.withheld:
        yield _WITHHELD.say(language)


def _step_blocks(step: ExportedStep, language: Language) -> Iterator[str]:
    yield _escaped(step.sentence)
    yield (f"`{step.state}`, {EFFECT_WORDS[step.effect].say(language)}" if step.state else _NOT_RUN.say(language))
    if step.error:
        yield _escaped(step.error)
    if step.output:
        output = json.dumps(step.output, ensure_ascii=False, indent=2)
        yield _fenced(output if len(output) <= _OUTPUT_CHARS else f"{output[:_OUTPUT_CHARS]}…")


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&~|#$]|^[-+]|(?<=\d)[.)](?= )", r"\\\g<0>", " ".join(text.split()))


def _fenced(text: str) -> str:
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`+", text)), 0)
    return f"{fence}\n{text}\n{fence}"


def _prefixed(prefix: str, text: str) -> str:
    return "\n".join((prefix + line).rstrip() for line in text.splitlines())
