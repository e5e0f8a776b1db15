"""The assistant's side of the gate: scene, profile, mode, switches, and what the turn has gained."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from sqlalchemy import Select, Uuid, bindparam, func, select
from sqlalchemy.orm import aliased
from sqlmodel import and_, col

from surehand.capabilities.catalogue import AnyCapability
from surehand.contracts.assistant import DEFAULT_PROFILE_ID, ExecutionMode, Scene
from surehand.contracts.errors.gate import (
    ProfileDeleted,
    ToolNotExpanded,
    ToolNotInMode,
    ToolNotInProfile,
    ToolNotInScene,
    ToolSwitchedOff,
)
from surehand.contracts.policy import capability_fits
from surehand.models import ConversationSettings, Credential, ExecutionCap, Job, Leeway, Profile, User
from surehand.services.gate.origins import Origin
from surehand.services.identity.credentials import is_live_at
from surehand.services.store import Transaction

DEFAULT_CAP = ExecutionMode.AUTO_REVIEW
# With nobody watching, an assistant stays off the person's windows and terminal.
_UNWATCHED = ["browser.*", "files.*", "knowledge.*", "memory.*", "skills.*", "vision.*", "workspace.*"]


def built_in_profile() -> Profile:
    tools: dict[str, list[str]] = {Scene.CHAT: ["*"], Scene.BACKGROUND: _UNWATCHED, Scene.SCHEDULE: _UNWATCHED}
    tools[Scene.MCP] = ["browser.*", "desk.*", "desktop.*"]
    return Profile(id=DEFAULT_PROFILE_ID, name="Default", instructions="", tools=tools)


def _has_ended(token_id: Any) -> Any:
    live = select(col(Credential.id)).where(col(Credential.id) == token_id, is_live_at(bindparam("now")))
    return and_(col(token_id).is_not(None), ~live.exists())


_parent = aliased(Job)
_TURN_ID = func.coalesce(_parent.id, Job.id)
_LOAD: Select[ConversationSettings, Profile, ExecutionMode, Leeway, UUID, bool, bool] = (
    select(  # type: ignore[call-overload]
        ConversationSettings,
        Profile,
        ExecutionCap.cap,
        Leeway,
        _TURN_ID,
        _has_ended(ConversationSettings.token_id),
        _has_ended(Leeway.token_id),
    )
    .select_from(User)
    .outerjoin(ExecutionCap, ExecutionCap.role == User.role)
    .outerjoin(ConversationSettings, ConversationSettings.conversation_id == bindparam("conversation", type_=Uuid))
    .outerjoin(Profile, Profile.id == func.coalesce(ConversationSettings.profile_id, DEFAULT_PROFILE_ID))
    .outerjoin(Job, Job.id == bindparam("job", type_=Uuid))
    .outerjoin(_parent, and_(_parent.id == Job.parent_id, _parent.scene == Job.scene))
    .outerjoin(Leeway, Leeway.job_id == _TURN_ID)
    .where(User.id == bindparam("user"))
    .execution_options(populate_existing=True)
)


@dataclass(frozen=True)
class Toolbox:
    origin: Origin
    settings: ConversationSettings
    profile: Profile | None
    """None if the chosen one was deleted."""
    leeway: Leeway
    cap: ExecutionMode
    execution_mode: ExecutionMode
    """The one in force."""
    allowed_for_turn: dict[str, int]

    @classmethod
    async def load(cls, tx: Transaction, user_id: UUID, origin: Origin) -> "Toolbox":
        """One statement, since every step of an assistant's plan comes through here."""
        await tx.db.flush()
        keys = {"user": user_id, "conversation": origin.conversation_id, "job": origin.job_id, "now": tx.now}
        found = await tx.db.exec(_LOAD, params=keys)  # type: ignore[call-overload]
        settings, profile, cap, leeway, turn_id, mode_has_ended, allowing_has_ended = found.one()
        settings = settings or ConversationSettings()
        if profile is None and settings.profile_id == DEFAULT_PROFILE_ID:
            profile = built_in_profile()
        leeway, cap = leeway or Leeway(job_id=turn_id), cap or DEFAULT_CAP
        chosen = ExecutionMode.MANUAL if mode_has_ended else settings.execution_mode
        in_force = chosen if cap.includes(chosen) else cap
        return cls(origin, settings, profile, leeway, cap, in_force, {} if allowing_has_ended else leeway.allowed)

    def check(self, capability: AnyCapability) -> None:
        scene = self.origin.scene
        if scene is None:
            return
        if scene not in capability.scenes:
            raise ToolNotInScene(capability=capability.id, scene=scene)
        if not self.settings.mode.includes(capability.mode):
            raise ToolNotInMode(capability=capability.id, mode=capability.mode)
        is_unlocked = capability.id in self.leeway.unlocked
        if not capability.always_on:
            if self.profile is None:
                raise ProfileDeleted()
            listed = self.profile.tools.get(scene)
            if not listed or not (is_unlocked or any(capability_fits(each, capability.id) for each in listed)):
                raise ToolNotInProfile(capability=capability.id, scene=scene, profile=self.profile.name)
            self.check_switch(capability.id)
        is_folded = capability.advanced and not is_unlocked and capability.family not in self.leeway.expanded
        if is_folded and self.origin.needs_expanding:
            raise ToolNotExpanded(capability=capability.id, family=capability.family)

    def check_switch(self, capability_id: str) -> None:
        if capability_id in self.settings.switched_off:
            raise ToolSwitchedOff(capability=capability_id)
