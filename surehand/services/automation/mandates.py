"""Proposing and agreeing to a mandate, and starting the runs that it covers."""

import asyncio
import time
from collections.abc import Mapping, Sequence
from datetime import datetime
from uuid import UUID

from sqlmodel import col, select

from surehand.capabilities.routines import fill
from surehand.contracts.base import JsonObject, Text
from surehand.contracts.devices import SERVER_DEVICE_ID, DeviceName
from surehand.contracts.errors import SurehandError
from surehand.contracts.errors.access import NotFound
from surehand.contracts.errors.automation import (
    MandateExpired,
    MandateNotInForce,
    MandateReplaced,
    MandateWithdrawn,
    NothingToReplace,
    TokenEndsSooner,
)
from surehand.contracts.errors.extensions import ExtensionChanged
from surehand.contracts.errors.runs import (
    ApprovalRejected,
    DigestMismatch,
    PlanExpired,
    PolicyChanged,
)
from surehand.contracts.mandates import MandateContent, MandateKind, MandateState, Term
from surehand.contracts.notices import NoticeKind
from surehand.contracts.plans import ConfirmationSource
from surehand.contracts.roles import Power
from surehand.contracts.runs import DecideInput
from surehand.contracts.showing import visible
from surehand.contracts.states import Risk
from surehand.models import Job, Mandate, Run, User
from surehand.services import audit, notices
from surehand.services.automation.routines import Chosen
from surehand.services.gate import Gate, extensions
from surehand.services.gate.mandates import lapse_of
from surehand.services.gate.origins import Origin
from surehand.services.identity.credentials import Caller
from surehand.services.identity.powers import may
from surehand.services.runs import jobs
from surehand.services.runs.approvals import Asked, why_not_approve
from surehand.services.runs.confirming import start_run
from surehand.services.runs.plans import stored_steps
from surehand.services.store import Transaction

_PAUSE_EVERY_S = 0.001
_MOST_REASONS = 20
_MORE_REASONS = Text(en="And {count} more such reasons.", zh="另有 {count} 条类似原因。")
_EXTENSIONS = Text(en="Seen or provided by", zh="经手或提供的扩展")
_MAY_REWRITE = Text(en="{names}, which may change each row's values", zh="{names}，可能更改每一行的值")
_MOST_REMEMBERED = 256
_by_digest: dict[str, MandateContent] = {}


async def propose(
    tx: Transaction,
    user: User,
    kind: MandateKind,
    chosen: Chosen,
    gates: Sequence[Gate],
    inputs: Mapping[str, str],
    *,
    particulars: JsonObject,
    terms: list[Term],
    valid_until: datetime,
    rows: Sequence[Mapping[str, str]] | None = None,
    uses_reset: bool = False,
) -> Mandate:
    """Judges every plan that it could make: each of the rows, on each of the devices."""
    risks, relied_on = {Risk.LOW}, dict[str, str]()
    reasons: dict[Text, None] = {}
    paused_at = time.monotonic()
    for row in [{}] if rows is None else rows:
        for reset in (False, True) if uses_reset else (False,):
            draft = fill(chosen.document, {**inputs, **row}, tx.catalogue, reset=reset)
            steps, used = await extensions.shaped(tx, draft)
            relied_on |= used
            for gate in gates:
                judged = await gate.judge(steps)
                risks.add(judged.risk)
                reasons |= dict.fromkeys(judged.approval_reasons)
                # A long table must not hold up other requests.
                if time.monotonic() > paused_at + _PAUSE_EVERY_S:
                    await asyncio.sleep(0)
                    paused_at = time.monotonic()
    if names := ", ".join(f"{name} {version}" for name, version in relied_on.items()):
        value = Text(en=names, zh=names) if rows is None else _MAY_REWRITE.fill(names=names)
        terms = [*terms, Term(label=_EXTENSIONS, value=value)]
    # A rule about sites can give each row a reason of its own.
    shown, more = list(reasons)[:_MOST_REASONS], len(reasons) - _MOST_REASONS
    shown += [_MORE_REASONS.fill(count=more)] if more > 0 else []
    content = MandateContent(
        kind=kind,
        routine=chosen.name,
        document=chosen.document,
        inputs=dict(inputs),
        steps=steps if rows is None else None,
        uses_reset=uses_reset,
        devices=[DeviceName(id=gate.device.id, name=gate.device.name) for gate in gates],
        particulars=particulars,
        terms=[Term(label=each.label, value=_spelled_out(each.value)) for each in terms],
        valid_until=valid_until,
        risk=max(risks, key=lambda each: each.rank),
        needs_approval=bool(reasons),
        extensions=relied_on,
    )
    mandate = Mandate(
        kind=kind,
        owner_id=user.id,
        routine_id=chosen.routine.id,
        content=content.model_dump(mode="json"),
        digest=content.digest(),
        approval_reasons=[_spelled_out(reason).model_dump() for reason in shown],
        state=MandateState.PROPOSED,
        created_at=tx.now,
        expires_at=min(valid_until, tx.after(tx.limits.confirm_within_s)),
    )
    tx.db.add(mandate)
    audit.record(tx, "mandate.proposed", user.id, mandate.id, kind=kind, digest=mandate.digest)
    await tx.db.flush()
    return mandate


def content_of(mandate: Mandate) -> MandateContent:
    content = MandateContent.model_validate(mandate.content)
    if content.digest() != mandate.digest:
        raise DigestMismatch()
    return content


async def agreed(tx: Transaction, mandate_id: UUID) -> MandateContent:
    """Remembered by its digest: a fleet would otherwise read and digest its whole list for each device."""
    digest = (await tx.db.exec(select(Mandate.digest).where(Mandate.id == mandate_id))).one()
    if (content := _by_digest.get(digest)) is None:
        content = content_of(await tx.db.get_one(Mandate, mandate_id))
        if len(_by_digest) >= _MOST_REMEMBERED:
            del _by_digest[next(iter(_by_digest))]
        _by_digest[digest] = content
    return content


def check_lasts(caller: Caller, valid_until: datetime) -> None:
    """An expired token is no longer listed, so what it had confirmed could not be ended by revoking it."""
    if (until := caller.no_later(valid_until)) < valid_until:
        raise TokenEndsSooner(until=f"{until:%Y-%m-%d %H:%M} UTC")


async def confirm(tx: Transaction, caller: Caller, mandate_id: UUID, digest: str, reason: str = "") -> Mandate:
    """Confirming again changes nothing."""
    mandate, user = await _locked(tx, mandate_id), caller.user
    if mandate.owner_id != user.id:
        raise NotFound()
    if digest != mandate.digest:
        raise DigestMismatch()
    if mandate.state is not MandateState.PROPOSED:
        if mandate.confirmed_at:
            return mandate
        raise MandateNotInForce()
    if mandate.expires_at <= tx.now:
        raise PlanExpired()
    content = content_of(mandate)
    check_lasts(caller, content.valid_until)
    # A fleet's devices are judged at their turns. Reading thousands here would keep a revocation waiting.
    await Gate.load(tx, user, SERVER_DEVICE_ID if mandate.kind is MandateKind.FLEET else content.devices[0].id)
    mandate.confirmed_at, mandate.reason = tx.now, reason
    mandate.token_id = caller.token_id
    audit.record(tx, "mandate.confirmed", user.id, mandate.id, digest=digest, token=mandate.token_id)
    if content.needs_approval:
        mandate.state = MandateState.AWAITING_APPROVAL
        mandate.expires_at = min(content.valid_until, tx.after(tx.limits.approve_within_s))
        notices.about_mandate(tx, NoticeKind.APPROVAL_WAITING, mandate.id)
    else:
        await _put_in_force(tx, mandate)
    return mandate


async def decide(tx: Transaction, user: User, mandate_id: UUID, decision: DecideInput) -> Mandate:
    """Deciding the same way again returns the first decision."""
    mandate = await _locked(tx, mandate_id)
    await tx.db.refresh(user)
    if not was_put_to_approvers(mandate):
        raise NotFound()
    asked = Asked(
        mandate.digest,
        mandate.state is MandateState.AWAITING_APPROVAL,
        mandate.expires_at,
        mandate.decided_by,
        mandate.approved,
    )
    if asked.is_repeated_by(tx, user, decision, await why_not_approve(tx, user, mandate.owner_id)):
        return mandate
    mandate.decided_by, mandate.decided_at = user.id, tx.now
    mandate.approved, mandate.note = decision.approve, decision.note
    audit.record(
        tx,
        "mandate.approved" if decision.approve else "mandate.rejected",
        user.id,
        mandate.id,
        requester=mandate.owner_id,
        digest=mandate.digest,
        self_approved=user.id == mandate.owner_id,
    )
    if decision.approve:
        await _put_in_force(tx, mandate)
    else:
        _end(mandate, ApprovalRejected(name=user.name))
        notices.about_mandate(tx, NoticeKind.RUN_FAILED, mandate.id, ApprovalRejected.code)
    return mandate


async def withdraw(tx: Transaction, user: User, mandate_id: UUID) -> Mandate:
    """By its owner or an operator. It is a revocation, so it is ordered against permits."""
    mandate = await tx.db.get(Mandate, mandate_id)
    if mandate is None or (mandate.owner_id != user.id and not may(user, Power.MANAGE_DEVICES)):
        raise NotFound()
    await tx.own_authority()
    await tx.db.refresh(mandate)
    if mandate.state is not MandateState.ENDED:
        reason = MandateWithdrawn(name=user.name)
        _end(mandate, reason)
        audit.record(tx, "mandate.withdrawn", user.id, mandate.id)
        if user.id != mandate.owner_id:
            notices.about_mandate(tx, NoticeKind.RUN_FAILED, mandate.id, reason.code)
        await jobs.stop_all(tx, reason, col(Job.mandate_id) == mandate.id)
    return mandate


async def start_under(
    tx: Transaction, job: Job, key: str, row: Mapping[str, str] | None = None, *, reset: bool = False
) -> Run:
    """Make and confirm one plan of a locked job's mandate. The same key gives the first run again.

    It rechecks everything, and writes nothing if it raises.
    """
    if made := await tx.db.scalar(select(Run).where(Run.plan_id == jobs.id_under(job, key))):
        return made
    agreement = select(Mandate.id, Mandate.approved, Mandate.token_id).where(Mandate.id == job.mandate_id)
    mandate_id, approved, token_id = (await tx.db.exec(agreement)).one()
    owner = await tx.db.get_one(User, job.owner_id)
    gate = await Gate.load(tx, owner, job.device_id, Origin.of(job))
    if lapse := await lapse_of(tx, mandate_id):
        raise lapse
    content = await agreed(tx, mandate_id)
    if all(each.id != job.device_id for each in content.devices) or (reset and not content.uses_reset):
        raise DigestMismatch()
    async with tx.db.begin_nested():
        draft = fill(content.document, {**content.inputs, **(row or {})}, tx.catalogue, reset=reset)
        plan = await jobs.propose(tx, job, key, draft)
        riskier = plan.risk.rank > content.risk.rank or (plan.needs_approval and not approved)
        if riskier or not plan.extensions.items() <= content.extensions.items():
            raise PolicyChanged()
        extensions.check(gate.installation, content.extensions)
        # Only a hook can make other steps of the same inputs.
        if content.steps and plan.extensions and (await stored_steps(tx, [plan.id]))[plan.id] != content.steps:
            name, version = next(iter(plan.extensions.items()))
            raise ExtensionChanged(name=name, version=version)
        return await start_run(gate, plan, ConfirmationSource.MANDATE, token_id, mandate_id=mandate_id)


def was_put_to_approvers(mandate: Mandate) -> bool:
    return bool(mandate.confirmed_at and mandate.approval_reasons)


async def _put_in_force(tx: Transaction, mandate: Mandate) -> None:
    content, owner = content_of(mandate), await tx.db.get_one(User, mandate.owner_id)
    if content.valid_until <= tx.now:
        raise MandateExpired()
    if replaces := content.particulars.get("replaces"):
        await _replace(tx, UUID(str(replaces)), mandate)
    mandate.state, mandate.expires_at = MandateState.IN_FORCE, content.valid_until
    device_id = content.devices[0].id if mandate.kind is MandateKind.TABLE else SERVER_DEVICE_ID
    await jobs.start(tx, mandate.kind, owner, device_id, scene=None, job_id=mandate.id, mandate_id=mandate.id)


async def _replace(tx: Transaction, old_id: UUID, new: Mandate) -> None:
    """Of two changes to one schedule, only the first comes into force, or both would fire."""
    old = await tx.db.get(Mandate, old_id, populate_existing=True)
    if old is None or old.state is not MandateState.IN_FORCE:
        raise NothingToReplace()
    reason = MandateReplaced()
    _end(old, reason)
    audit.record(tx, "mandate.withdrawn", new.owner_id, old.id, replaced_by=new.id)
    await jobs.stop_all(tx, reason, col(Job.mandate_id) == old.id)


def _spelled_out(text: Text) -> Text:
    """A file's name or a value could otherwise hide a character, or start a line of the card."""
    return Text(en=visible(text.en), zh=visible(text.zh))


def _end(mandate: Mandate, error: SurehandError) -> None:
    mandate.state, mandate.error = MandateState.ENDED, error.failure().model_dump()


async def _locked(tx: Transaction, mandate_id: UUID) -> Mandate:
    replaces = select(col(Mandate.content)["particulars"]["replaces"].astext).where(Mandate.id == mandate_id)
    # Replacing is a revocation too, and two holders of the shared lock could not both go on to own it.
    await (tx.own_authority() if await tx.db.scalar(replaces) else tx.share_authority())
    mandate = await tx.db.get(Mandate, mandate_id, with_for_update={"key_share": True}, populate_existing=True)
    tx.read_clock()
    if mandate is None:
        raise NotFound()
    return mandate
