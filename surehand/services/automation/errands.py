"""What schedules and fleets share: a leading job that starts one run at a time on a device that is ready."""

from datetime import datetime
from uuid import UUID

from surehand.contracts.base import Text
from surehand.contracts.desk import DeskState
from surehand.contracts.errors import Failure
from surehand.contracts.errors.automation import DeviceNotReady, MandateNotInForce
from surehand.contracts.limits import DAY, HOUR, MINUTE
from surehand.contracts.mandates import MandateContent, MandateKind
from surehand.contracts.problems import InvalidInput, problem
from surehand.models import Device, Job, Run, User
from surehand.services.automation import mandate_views, mandates
from surehand.services.devices.presence import is_online
from surehand.services.gate import Gate
from surehand.services.identity.credentials import Caller
from surehand.services.runs import jobs
from surehand.services.runs.recording import wake_job
from surehand.services.store import Transaction

ERRAND = "errand"
"""The kind of job that holds a desktop for one run."""
LOOK_AGAIN_S = 5
"""How often a device that is not ready is looked at."""
_OFFLINE = Text(en="It is offline. Check that its worker is running.", zh="设备已离线。请检查其工作进程是否在运行。")


def unreadiness(tx: Transaction, device: Device, content: MandateContent) -> Failure | None:
    if not is_online(tx, device):
        return DeviceNotReady(device=device.name, cause=_OFFLINE).failure()
    capabilities = (tx.catalogue.get(step.capability) for step in content.document.steps)
    needs_desk = device.has_display and any(each and each.uses_desktop for each in capabilities)
    if needs_desk and (obstacle := DeskState.model_validate(device.desk).not_ready):
        return DeviceNotReady(device=device.name, cause=obstacle.message).failure()
    return None


async def start(tx: Transaction, leader: Job, device_id: UUID, content: MandateContent) -> Run | Failure:
    """Its run, or why the device is not ready for one yet. A refusal is raised, and leaves nothing written."""
    owner = await tx.db.get_one(User, leader.owner_id)
    gate = await Gate.unchecked(tx, owner, device_id)
    gate.check_access()
    if cause := unreadiness(tx, gate.device, content):
        return cause
    async with tx.db.begin_nested():
        job = await jobs.start(tx, ERRAND, owner, device_id, scene=None, mandate_id=leader.id)
        return await mandates.start_under(tx, job, "run")


async def end_with_its_run(tx: Transaction, job_id: UUID) -> float:
    job = await jobs.lock(tx, job_id)
    if job and not await jobs.has_open_work(tx, job):
        await jobs.end(tx, job)
    return MINUTE


async def own_leader(tx: Transaction, user: User, mandate_id: UUID, kind: MandateKind) -> Job:
    """Locked, and woken to look at whatever the caller changes."""
    await mandate_views.owned(tx, user, mandate_id, kind)
    job = await jobs.lock(tx, mandate_id)
    if job is None or job.error or job.ended_at:
        raise MandateNotInForce()
    await wake_job(tx, job.id)
    return job


def agreed_end(
    tx: Transaction, caller: Caller, wanted: datetime | None, usual_days: float, most_days: float
) -> datetime:
    if wanted is None:
        return caller.no_later(tx.after(min(usual_days, most_days) * DAY))
    if not tx.now < wanted <= tx.after(most_days * DAY):
        en, zh = f"must be within the next {most_days:g} days", f"必须在今后 {most_days:g} 天之内"
        raise InvalidInput([problem(["valid_until"], en, zh)])
    mandates.check_lasts(caller, wanted)
    return wanted


def span_in_words(seconds: int) -> Text:
    if seconds and not seconds % HOUR:
        return Text(en=f"{seconds // HOUR} h", zh=f"{seconds // HOUR} 小时")
    if not seconds % MINUTE:
        return Text(en=f"{seconds // MINUTE} min", zh=f"{seconds // MINUTE} 分钟")
    return Text(en=f"{seconds} s", zh=f"{seconds} 秒")
