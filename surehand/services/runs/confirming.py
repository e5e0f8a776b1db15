"""Stage 1. The requester agrees to a digest, and that makes one run."""

from uuid import UUID, uuid4

from sqlmodel import select

from surehand.contracts.assistant import Scene
from surehand.contracts.base import JsonObject
from surehand.contracts.errors.agents import AgentEnded
from surehand.contracts.errors.gate import NothingToAllowForTurn
from surehand.contracts.errors.jobs import JobEnded
from surehand.contracts.errors.runs import (
    DigestMismatch,
    EarlierOutcomeOpen,
    PlanDismissed,
    PlanExpired,
    PlanSuperseded,
    PolicyChanged,
)
from surehand.contracts.plans import ConfirmationSource, PlanContent
from surehand.contracts.states import Effect, PlanState, RunStatus
from surehand.models import AgentCall, Card, Confirmation, Credential, Job, Plan, Run
from surehand.services import audit
from surehand.services.gate import Gate, extensions
from surehand.services.gate.menus import locked_leeway
from surehand.services.gate.origins import Origin
from surehand.services.identity.credentials import Caller, is_live
from surehand.services.runs.plan_views import earlier_steps
from surehand.services.runs.plans import owned_plan, stored_steps
from surehand.services.runs.quotas import require_room_for_run
from surehand.services.runs.recording import add_event, wake, wake_job
from surehand.services.store import Transaction


async def confirm(
    tx: Transaction, caller: Caller, plan_id: UUID, digest: str, reason: str = "", *, for_turn: bool = False
) -> Run:
    """Confirming again returns the first run, however long after."""
    await tx.share_authority()
    plan = await owned_plan(tx, caller.user, plan_id, lock=True)
    gate = await Gate.load(tx, caller.user, plan.device_id, Origin.of(plan))
    if digest != plan.digest:
        raise DigestMismatch()
    match plan.state:
        case PlanState.CONFIRMED:
            return (await tx.db.exec(select(Run).where(Run.plan_id == plan.id))).one()
        case PlanState.SUPERSEDED:
            raise PlanSuperseded()
        case PlanState.DISMISSED:
            raise PlanDismissed()
    if plan.scene is Scene.MCP:
        await _check_agent(tx, plan)
    token_id = caller.token_id
    source = ConfirmationSource.TOKEN if token_id else ConfirmationSource.CONSOLE
    card = await tx.db.get(Card, plan.id) if plan.job_id else None
    # A token may confirm with nobody looking, as `ask --yes` does.
    recipients = card.recipients if card and token_id else None
    run = await start_run(gate, plan, source, token_id, reason=reason, recipients=recipients)
    if for_turn:
        await _allow_for_turn(gate, plan, card, token_id)
    return run


async def start_run(
    gate: Gate,
    plan: Plan,
    source: ConfirmationSource,
    token_id: UUID | None,
    *,
    reason: str = "",
    recipients: JsonObject | None = None,
    mandate_id: UUID | None = None,
) -> Run:
    """For a locked plan that is still proposed. It raises before it writes anything."""
    tx, digest = gate.tx, plan.digest
    if plan.expires_at <= tx.now:
        raise PlanExpired()
    if any(step.effect is Effect.UNKNOWN for step in await earlier_steps(tx, plan)):
        raise EarlierOutcomeOpen()

    if plan.job_id is None:
        await require_room_for_run(tx, plan.owner_id)
    extensions.check(gate.installation, plan.extensions)

    # Digest what is stored once more, under today's policy: it is these rows that will run.
    steps = (await stored_steps(tx, [plan.id]))[plan.id]
    risk, approval_reasons = await gate.judge(steps)
    content = PlanContent(
        device_id=plan.device_id,
        title=plan.title,
        steps=steps,
        deadline_s=plan.deadline_s,
        risk=risk,
        needs_approval=plan.needs_approval or bool(approval_reasons),
        extensions=plan.extensions,
    )
    if (content.risk, content.needs_approval) != (plan.risk, plan.needs_approval):
        raise PolicyChanged()
    if content.digest() != digest:
        raise DigestMismatch()

    confirmation = Confirmation(
        plan_id=plan.id,
        digest=digest,
        user_id=plan.owner_id,
        source=source,
        recipients=recipients,
        mandate_id=mandate_id,
        at=tx.now,
    )
    job, run_id = await tx.db.get(Job, plan.job_id) if plan.job_id else None, uuid4()
    if plan.job_id and (job is None or job.error or job.ended_at):
        raise JobEnded()
    run = Run(
        id=run_id,
        job_id=plan.job_id,
        holder_id=job.top_id if job else run_id,
        confirmation_id=confirmation.id,
        plan_id=plan.id,
        owner_id=plan.owner_id,
        device_id=plan.device_id,
        digest=digest,
        token_id=token_id,
        reason=reason,
        status=RunStatus.QUEUED,
        created_at=tx.now,
        agreed_at=tx.now,
        due_at=tx.after(tx.limits.start_within_s),
    )
    plan.state = PlanState.CONFIRMED
    tx.db.add_all([confirmation, run])
    add_event(tx, run, "run.queued")
    audit.record(tx, "plan.confirmed", plan.owner_id, plan.id, run=run.id, digest=digest, source=source)
    await wake(tx, run)
    # A mandate's run is started by its job's own driver, which has nothing to do until it ends.
    if source is not ConfirmationSource.MANDATE:
        await wake_job(tx, plan.job_id)
    return run


async def _check_agent(tx: Transaction, plan: Plan) -> None:
    asked_by = select(AgentCall.plan_id).join(Credential).where(AgentCall.plan_id == plan.id)
    if await tx.db.scalar(asked_by.where(~is_live(tx))):
        raise AgentEnded()


async def _allow_for_turn(gate: Gate, plan: Plan, card: Card | None, token_id: UUID | None) -> None:
    tx = gate.tx
    if card is None or not card.turn_capabilities:
        raise NothingToAllowForTurn()
    leeway = await locked_leeway(gate)
    # What a token allowed ends with it, so the allowances of two credentials are never mixed.
    earlier = leeway.allowed if leeway.token_id == token_id else {}
    leeway.allowed = earlier | {each: tx.catalogue[each].version for each in card.turn_capabilities}
    leeway.token_id = token_id
    capabilities = ",".join(card.turn_capabilities)
    audit.record(tx, "plan.allowed_for_turn", plan.owner_id, plan.id, job=leeway.job_id, capabilities=capabilities)
