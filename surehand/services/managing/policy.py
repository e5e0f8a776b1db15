"""Reading and changing the policy, and the switch that stops every device."""

from collections.abc import Sequence

from surehand.contracts.digest import digest_of
from surehand.contracts.errors.policy import PolicyOutdated
from surehand.contracts.policy import Policy, Rule, StopSwitch, capability_fits
from surehand.contracts.problems import MOST_SHOWN, InvalidInput, Path, Problem, problem, suggestion
from surehand.contracts.roles import Power
from surehand.models import Installation, User
from surehand.services import audit
from surehand.services.gate.bounds import has_parameter
from surehand.services.identity.powers import require
from surehand.services.runs.revoking import changing_authority
from surehand.services.store import Transaction


async def read_policy(tx: Transaction, user: User) -> Policy:
    require(user, Power.OVERSEE)
    return Policy.model_validate((await _installation(tx)).policy or {"rules": []})


async def save_policy(tx: Transaction, user: User, policy: Policy) -> Policy:
    require(user, Power.ADMINISTER)
    problems = [
        each
        for index, rule in enumerate(policy.rules)
        for each in unknown_capabilities(tx, rule.capabilities, ("rules", index, "capabilities"))
        or _unknown_parameters(tx, rule, ("rules", index, "limits"))
    ]
    if problems:
        raise InvalidInput(problems[:MOST_SHOWN])
    async with changing_authority(tx, by=user):
        require(user, Power.ADMINISTER)
        version = (await read_policy(tx, user)).version
        if policy.version != version:
            raise PolicyOutdated(version=version)
        saved = Policy(version=version + 1, rules=policy.rules)
        stored = (await _installation(tx)).policy = saved.model_dump(mode="json")
        audit.record(
            tx, "policy.changed", user.id, None, version=saved.version, rules=len(saved.rules), digest=digest_of(stored)
        )
    return saved


def unknown_capabilities(tx: Transaction, patterns: Sequence[str], at: Path) -> list[Problem]:
    """A misspelt one would make a rule that denies nothing."""
    unknown = {
        index: suggestion(pattern, tx.catalogue)
        for index, pattern in enumerate(patterns)
        if not any(capability_fits(pattern, known) for known in tx.catalogue)
    }
    return [
        problem((*at, index), f"fits no known capability{hint.en}", f"不匹配任何已知能力{hint.zh}")
        for index, hint in unknown.items()
    ]


def _unknown_parameters(tx: Transaction, rule: Rule, at: Path) -> list[Problem]:
    patterns = rule.capabilities or ["*"]
    fitting = [each for each in tx.catalogue.values() if any(capability_fits(one, each.id) for one in patterns)]
    return [
        problem((*at, name), "is a parameter of none of the rule's capabilities", "不是此规则中任何能力的参数")
        for name in rule.limits
        if not any(has_parameter(each, name) for each in fitting)
    ]


async def read_switch(tx: Transaction) -> StopSwitch:
    installation = await _installation(tx)
    return StopSwitch(stopped_at=installation.stopped_at, restored_at=installation.restored_at)


async def set_switch(tx: Transaction, user: User, *, stopped: bool) -> StopSwitch:
    require(user, Power.MANAGE_DEVICES)
    async with changing_authority(tx, by=user):
        require(user, Power.MANAGE_DEVICES)
        installation = await _installation(tx)
        installation.stopped_at = (installation.stopped_at or tx.now) if stopped else None
        audit.record(tx, "devices.stopped" if stopped else "devices.resumed", user.id, None)
    return await read_switch(tx)


async def switch_chat(tx: Transaction, user: User, enabled: bool) -> None:
    require(user, Power.ADMINISTER)
    async with changing_authority(tx, by=user):
        require(user, Power.ADMINISTER)
        (await _installation(tx)).chat_enabled = enabled
        audit.record(tx, "chat.switched_on" if enabled else "chat.switched_off", user.id, None)


async def _installation(tx: Transaction) -> Installation:
    return await tx.db.get_one(Installation, 1, populate_existing=True)
