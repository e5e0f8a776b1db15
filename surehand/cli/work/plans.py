"""`surehand run`."""

from pathlib import Path
from typing import Annotated

import typer

from surehand.capabilities.checking import json_problems, read_draft
from surehand.capabilities.documents import MOST_BYTES
from surehand.cli.documents import read_mapping
from surehand.cli.options import DeviceOption, Json, Reason, Yes
from surehand.cli.terminal import choose_device, connect
from surehand.cli.work.running import confirm_and_follow
from surehand.contracts.errors.runs import PlanInvalid
from surehand.contracts.limits import Limits
from surehand.contracts.plans import PlanDraft


def run(
    file: Annotated[Path, typer.Argument(metavar="PLAN", help="A YAML or JSON plan.")],
    device: DeviceOption = None,
    yes: Yes = False,
    reason: Reason = "",
    as_json: Json = False,
) -> None:
    """Confirm a plan file and wait for its end."""
    draft = read_plan(file)
    with connect() as client:
        plan = client.propose(draft, choose_device(client, device).id if device else None)
        confirm_and_follow(client, plan, yes=yes, reason=reason, as_json=as_json)


def read_plan(file: Path) -> PlanDraft:
    content, document = read_mapping(file, "steps")
    # The server applies the real limits. Here, aliases may repeat a part for every step, but not multiply further.
    expanded = Limits(params_bytes=min(MOST_BYTES, Limits().steps * len(content)), params_depth=64)
    if problems := list(json_problems(document, (), expanded)):
        raise PlanInvalid(problems)
    return read_draft(document)
