"""The one gate: it decides what is offered and, again, what may run."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from surehand.capabilities.catalogue import AnyCapability
from surehand.capabilities.whereabouts import Where, choices, whereabouts
from surehand.contracts.base import JsonObject, Text
from surehand.contracts.errors import SurehandError
from surehand.contracts.errors.access import AccountDisabled, ChatDisabled, NotFound
from surehand.contracts.errors.devices import CapabilityNotOffered, DeviceRevoked
from surehand.contracts.errors.policy import (
    DeniedByPolicy,
    DeviceAccessEnded,
    EverythingStopped,
    NotGranted,
    ParameterOverLimit,
    RoleCannotRun,
)
from surehand.contracts.errors.restoring import RestoreNotReviewed
from surehand.contracts.errors.runs import CapabilityChanged
from surehand.contracts.plans import Step
from surehand.contracts.policy import RuleEffect, capability_fits
from surehand.contracts.roles import Power
from surehand.contracts.states import Risk
from surehand.models import Device, Installation, User
from surehand.services.gate import extensions, tools
from surehand.services.gate.bounds import breaches
from surehand.services.gate.grants import granted
from surehand.services.gate.origins import PLAN_FILE, Origin
from surehand.services.gate.rules import Rules, Ruling
from surehand.services.gate.toolbox import Toolbox
from surehand.services.gate.vault import check_secrets
from surehand.services.identity.powers import may
from surehand.services.store import Transaction

_RISKS = {
    Risk.LOW: Text(en="Every plan needs an approval here.", zh="此处所有计划都需要审批。"),
    Risk.MEDIUM: Text(en="The plan is medium risk.", zh="此计划为中风险。"),
    Risk.HIGH: Text(en="The plan is high risk.", zh="此计划为高风险。"),
}
_RULE_ASKS = Text(
    en="Policy rule {rule} asks for an approval of {what}{note}.", zh="策略规则 {rule} 要求审批 {what}{note}。"
)
_LIMIT_ASKS = Text(
    en="Policy rule {rule} asks for an approval of this {capability}: {breach}{note}.",
    zh="策略规则 {rule} 要求审批此 {capability}：{breach}{note}。",
)


class Judgement(NamedTuple):
    risk: Risk
    approval_reasons: list[Text]
    """Empty if no approval is needed."""


@dataclass(frozen=True)
class Gate:
    """One person, asking for work on one device."""

    tx: Transaction
    installation: Installation
    user: User
    device: Device
    granted: tuple[str, ...]
    origin: Origin
    toolbox: Toolbox | None
    """None for a plan file, which has no profile."""

    @classmethod
    async def load(cls, tx: Transaction, user: User, device_id: UUID, origin: Origin = PLAN_FILE) -> "Gate":
        gate = await cls.unchecked(tx, user, device_id, origin)
        if not gate.granted:
            raise NotFound()
        gate.check_access()
        return gate

    @classmethod
    async def unchecked(cls, tx: Transaction, user: User, device_id: UUID, origin: Origin = PLAN_FILE) -> "Gate":
        """Reads afresh: the caller's own rows may date from before it waited for the authority lock."""
        await tx.db.refresh(user)
        device = await tx.db.get(Device, device_id, populate_existing=True)
        if device is None:
            raise NotFound()
        return await cls.of(tx, await tx.db.get_one(Installation, 1, populate_existing=True), user, device, origin)

    @classmethod
    async def of(
        cls, tx: Transaction, installation: Installation, user: User, device: Device, origin: Origin
    ) -> "Gate":
        toolbox = await Toolbox.load(tx, user.id, origin) if origin.scene or origin.job_id else None
        return cls(tx, installation, user, device, await granted(tx, user.id, device), origin, toolbox)

    def require_toolbox(self) -> Toolbox:
        assert self.toolbox is not None
        return self.toolbox

    @cached_property
    def rules(self) -> Rules:
        return Rules(self.installation, self.user, self.device)

    def check_access(self) -> None:
        self.check_account()
        self.check_device()
        if not self.granted:
            raise DeviceAccessEnded(device=self.device.name)
        self.check_switch()
        if self.origin.scene:
            require_chat(self.installation)

    def check_account(self) -> None:
        if self.user.disabled_at:
            raise AccountDisabled()
        if not may(self.user, Power.RUN):
            raise RoleCannotRun()

    def check_device(self) -> None:
        if self.device.revoked_at:
            raise DeviceRevoked(device=self.device.name)

    def check_switch(self) -> None:
        if self.installation.restored_at:
            raise RestoreNotReviewed()
        if self.installation.stopped_at:
            raise EverythingStopped()

    def check_grant(self, capability_id: str) -> None:
        if not self._is_granted(capability_id):
            raise NotGranted(capability=capability_id, device=self.device.name)

    def check_offer(self, capability: AnyCapability) -> None:
        extensions.check_enabled(self.installation, capability.id)
        tools.check_on(self.installation, capability)
        if not self._is_offered(capability):
            raise CapabilityNotOffered(device=self.device.name, capability=capability.id, version=capability.version)

    def check_usable(self, capability: AnyCapability) -> None:
        """All that can be said without parameters. The menu is what passes this, and no call runs that does not."""
        self.check_grant(capability.id)
        self.check_offer(capability)
        self._check_not_denied(capability.id)
        if self.toolbox:
            self.toolbox.check(capability)

    def refusal_of(self, capability: AnyCapability) -> SurehandError | None:
        try:
            self.check_usable(capability)
        except SurehandError as refusal:
            return refusal
        return None

    def offered(self) -> list[AnyCapability]:
        return [each for each in self.tx.catalogue.values() if self.refusal_of(each) is None]

    def capability(self, capability_id: str, version: int) -> AnyCapability:
        """The capability, if this person may use it on this device now. Its place and parameters are judged apart."""
        capability = self.tx.catalogue.get(capability_id)
        if capability is None or capability.version != version:
            raise CapabilityChanged(capability=capability_id, version=version)
        self.check_usable(capability)
        return capability

    def check_params(self, capability: AnyCapability, params: JsonObject) -> Text | None:
        """Raise if a limit denies them, and give the reason if one asks for an approval."""
        tools.check_command(self.installation, self.device, capability, params)
        asks = []
        for ruling, limits in self.rules.limits(capability.id):
            for breach in breaches(capability, params, limits):
                facts = {"rule": ruling.number, "capability": capability.id, "note": ruling.quoted_note}
                # An approval comes before the first step, so it cannot wait to see a value. A denial can.
                if ruling.effect is RuleEffect.ASK:
                    asks.append(_LIMIT_ASKS.fill(breach=breach.text, **facts))
                elif breach.sure:
                    raise ParameterOverLimit(breach=breach.text, **facts)
        for part_id, part_params in capability.parts(params):
            if part := self.tx.catalogue.get(part_id):
                self._check_not_denied(part_id)
                if self.toolbox:
                    self.toolbox.check_switch(part_id)
                asks += filter(None, [self.check_params(part, part_params)])
        return next(iter(asks), None)

    async def judge(self, steps: Sequence[Step], start: int = 0) -> Judgement:
        """Raise unless every step from `start` on may run, and say what agreement they need."""
        risk, over_limits = Risk.LOW, []
        asked: dict[Ruling, list[tuple[str, Where]]] = {}
        for step, place in list(zip(steps, whereabouts(steps), strict=True))[start:]:
            capability = self.capability(step.capability, step.version)
            risk = max(risk, capability.risk_of(step.params), key=lambda each: each.rank)
            over_limits.append(self.check_params(capability, step.params))
            for each in choices(step) or [place]:
                ruling = self.rules.expected(step.capability, each)
                if self.obey(ruling, step.capability, each):
                    asked.setdefault(ruling, []).append((step.capability, each))
        await check_secrets(self.tx, self.user.id, steps[start:])
        reasons = [self.risk_asks(risk), *(_asks(ruling, uses) for ruling, uses in asked.items()), *over_limits]
        return Judgement(risk, [each for each in dict.fromkeys(reasons) if each])

    def obey(self, ruling: Ruling, capability_id: str, place: Where) -> Text | None:
        """Raise if the rule denies, and give the reason if it asks for an approval."""
        if ruling.effect is RuleEffect.ALLOW:
            return None
        uses = [(capability_id, place)]
        if ruling.effect is RuleEffect.DENY:
            what = _in_words(uses)
            raise DeniedByPolicy(rule=ruling.number, what=what, device=self.device.name, note=ruling.quoted_note)
        return _asks(ruling, uses)

    def risk_asks(self, risk: Risk) -> Text | None:
        """No rule waives this."""
        return _RISKS[risk] if risk.rank >= self.tx.settings.approval_from.rank else None

    def _check_not_denied(self, capability_id: str) -> None:
        if self.rules.denies_everywhere(capability_id):
            self.obey(self.rules.expected(capability_id, Where()), capability_id, Where())

    def _is_granted(self, capability_id: str) -> bool:
        if (capability := self.tx.catalogue.get(capability_id)) and capability.on_server:
            return True
        return any(capability_fits(pattern, capability_id) for pattern in self.granted)

    def _is_offered(self, capability: AnyCapability) -> bool:
        return capability.on_server or self.device.offers.get(capability.id) == capability.version


def _asks(ruling: Ruling, uses: Sequence[tuple[str, Where]]) -> Text:
    return _RULE_ASKS.fill(rule=ruling.number, what=_in_words(uses), note=ruling.quoted_note)


def _in_words(uses: Sequence[tuple[str, Where]]) -> Text:
    """Names each place once, after the capabilities that are used there."""
    by_place: dict[str, dict[str, None]] = {}
    for capability_id, place in uses:
        by_place.setdefault(str(place), {})[capability_id] = None
    return Text(
        en="; ".join(", ".join(ids) + (f" at {place}" if place else "") for place, ids in by_place.items()),
        zh="；".join("、".join(ids) + (f"（{place}）" if place else "") for place, ids in by_place.items()),
    )


def require_chat(installation: Installation) -> None:
    if not installation.chat_enabled:
        raise ChatDisabled()
