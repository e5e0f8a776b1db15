"""The API as a person's program calls it, with an API token."""

import time
from collections.abc import Callable, Iterator
from typing import Self, TypeVar
from urllib.parse import quote
from uuid import UUID, uuid4

import httpx2
from pydantic import BaseModel, TypeAdapter, ValidationError

from surehand.client.transport import client_options, content_of, encoded, may_pass, pause_before_repeating, unreached
from surehand.client.trust import Trust
from surehand.contracts.access import (
    ChangeDeviceInput,
    Colleague,
    GrantInput,
    GrantView,
    NarrowGrantInput,
    SecretInput,
    SecretView,
    ShareInput,
    ShareView,
)
from surehand.contracts.agents import AgentPlan
from surehand.contracts.base import Language
from surehand.contracts.chat import (
    ConversationUpdate,
    ConversationView,
    SendMessageInput,
    StartBackgroundTaskInput,
    TurnView,
)
from surehand.contracts.devices import DeviceView
from surehand.contracts.errors import SurehandError
from surehand.contracts.errors.devices import ServerNotReached
from surehand.contracts.health import Health
from surehand.contracts.identity import SessionView, SignInLink
from surehand.contracts.joining import Invitation, InvitationView, InviteDeviceInput, Reach
from surehand.contracts.plans import ConfirmPlanInput, DismissPlanInput, PlanDraft, PlanView, ProposePlanInput
from surehand.contracts.policy import ExplainInput, Explanation, Policy, StopSwitch, StopSwitchInput
from surehand.contracts.providers import CapabilityProvider
from surehand.contracts.runs import (
    ApprovalRequest,
    ApprovalView,
    DecideInput,
    ListedRun,
    OverseenRun,
    ResolveTaskInput,
    RunUpdate,
    UnknownOutcome,
)

T = TypeVar("T")

LONG_POLL_S = 10
_RIDE_OUT_S = 120


class Client:
    def __init__(self, url: str, token: str, language: Language = "en", trust: Trust | None = None) -> None:
        self.url = url
        self.on_outage: Callable[[SurehandError], None] = lambda _: None
        """Told once when a request starts to wait for the server."""
        self._http = httpx2.Client(**client_options(url, token, language, trust), timeout=LONG_POLL_S + 30)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    def health(self) -> Health:
        try:
            return Health.model_validate_json(self._http.get(f"{self.url}/health").content)
        except (httpx2.TransportError, ValidationError):
            raise ServerNotReached(url=self.url) from None

    def session(self) -> SessionView:
        return self._call(SessionView, "GET", "session")

    def sign_in_link(self) -> SignInLink:
        return self._call(SignInLink, "POST", "sign-in-links")

    def devices(self, *, everyones: bool = False) -> list[DeviceView]:
        return self._call(list[DeviceView], "GET", f"devices?everyones={everyones}")

    def invite_device(self, request: InviteDeviceInput) -> Invitation:
        return self._call(Invitation, "POST", "device-invitations", request)

    def invitations(self) -> list[InvitationView]:
        return self._call(list[InvitationView], "GET", "device-invitations")

    def revoke_invitation(self, invitation_id: UUID) -> None:
        self._send("DELETE", f"device-invitations/{invitation_id}", None)

    def reach(self) -> Reach:
        return self._call(Reach, "GET", "reach")

    def revoke_device(self, device_id: UUID) -> None:
        self._send("DELETE", f"devices/{device_id}", None)

    def new_conversation(self) -> UUID:
        return self._call(ConversationView, "POST", "conversations").id

    def say(self, conversation_id: UUID, message: SendMessageInput) -> ConversationUpdate:
        return self._insist(ConversationUpdate, "POST", f"conversations/{conversation_id}/messages", message)

    def changes(self, conversation_id: UUID, after: int, *, wait: bool) -> ConversationUpdate:
        return self._insist(
            ConversationUpdate,
            "GET",
            f"conversations/{conversation_id}/changes?after={after}&wait={LONG_POLL_S * wait}",
        )

    def stop_turn(self, turn_id: UUID) -> TurnView:
        return self._insist(TurnView, "POST", f"turns/{turn_id}/stop")

    def start_background_task(self, conversation_id: UUID, request: StartBackgroundTaskInput) -> TurnView:
        return self._insist(TurnView, "POST", f"conversations/{conversation_id}/background-tasks", request)

    def background_tasks(self) -> list[TurnView]:
        return self._call(list[TurnView], "GET", "background-tasks")

    def propose(self, draft: PlanDraft, device: UUID | None, *, key: UUID | None = None) -> PlanView:
        request = ProposePlanInput(id=key or uuid4(), device_id=device, plan=draft)
        return self._insist(PlanView, "POST", "plans", request)

    def plan(self, plan_id: UUID) -> PlanView:
        return self._call(PlanView, "GET", f"plans/{plan_id}")

    def confirm(self, plan: PlanView, reason: str = "", *, for_turn: bool = False) -> RunUpdate:
        confirmation = ConfirmPlanInput(digest=plan.digest, reason=reason, for_turn=for_turn)
        return self._insist(RunUpdate, "POST", f"plans/{plan.id}/confirm", confirmation)

    def dismiss(self, plan: PlanView, note: str = "") -> PlanView:
        return self._call(PlanView, "POST", f"plans/{plan.id}/dismiss", DismissPlanInput(note=note))

    def runs(self) -> list[ListedRun]:
        return self._call(list[ListedRun], "GET", "runs")

    def run(self, run_id: UUID) -> RunUpdate:
        return self._insist(RunUpdate, "GET", f"runs/{run_id}")

    def follow(self, update: RunUpdate) -> Iterator[RunUpdate]:
        """Yield this update and those after it, until the run has ended."""
        yield update
        while update.run.ended_at is None:
            update = self._insist(RunUpdate, "GET", f"runs/{update.run.id}?after={update.cursor}&wait={LONG_POLL_S}")
            yield update

    def cancel(self, run_id: UUID) -> RunUpdate:
        return self._insist(RunUpdate, "POST", f"runs/{run_id}/cancel")

    def plan_the_rest(self, run_id: UUID) -> PlanView:
        return self._call(PlanView, "POST", f"runs/{run_id}/continuation")

    def resolve(self, task_id: UUID, verdict: ResolveTaskInput) -> None:
        self._send("POST", f"tasks/{task_id}/resolve", verdict)

    def unknown_outcomes(self) -> list[UnknownOutcome]:
        return self._call(list[UnknownOutcome], "GET", "unknown-outcomes")

    def approvals(self) -> list[ApprovalRequest]:
        return self._call(list[ApprovalRequest], "GET", "approvals")

    def decide(self, approval: ApprovalView, *, approve: bool, note: str = "") -> ApprovalView:
        decision = DecideInput(digest=approval.digest, approve=approve, note=note)
        return self._insist(ApprovalView, "POST", f"approvals/{approval.id}/decision", decision)

    def agent_plans(self) -> list[AgentPlan]:
        """What outside agents have proposed, for the caller to confirm or dismiss."""
        return self._call(list[AgentPlan], "GET", "agent-plans")

    def overseen_runs(self, *, only_open: bool) -> list[OverseenRun]:
        return self._call(list[OverseenRun], "GET", f"oversight/runs?only_open={only_open}")

    def cancel_any(self, run_id: UUID) -> None:
        self._send("POST", f"oversight/runs/{run_id}/cancel", None)

    def change_device(self, device_id: UUID, change: ChangeDeviceInput) -> None:
        self._send("PATCH", f"devices/{device_id}", change)

    def stop_every_device(self, *, stopped: bool) -> StopSwitch:
        return self._insist(StopSwitch, "PUT", "installation/stop", StopSwitchInput(stopped=stopped))

    def colleagues(self) -> list[Colleague]:
        return self._call(list[Colleague], "GET", "colleagues")

    def grants(self) -> list[GrantView]:
        return self._call(list[GrantView], "GET", "grants")

    def give_grant(self, request: GrantInput) -> GrantView:
        return self._call(GrantView, "POST", "grants", request)

    def narrow_grant(self, grant_id: UUID, request: NarrowGrantInput) -> GrantView:
        return self._call(GrantView, "PATCH", f"grants/{grant_id}", request)

    def providers(self) -> list[CapabilityProvider]:
        return self._call(list[CapabilityProvider], "GET", "providers")

    def revoke_grant(self, grant_id: UUID) -> None:
        self._send("DELETE", f"grants/{grant_id}", None)

    def policy(self) -> Policy:
        return self._call(Policy, "GET", "policy")

    def save_policy(self, policy: Policy) -> Policy:
        return self._call(Policy, "PUT", "policy", policy)

    def explain(self, question: ExplainInput) -> Explanation:
        return self._call(Explanation, "POST", "policy/explanation", question)

    def secrets(self) -> list[SecretView]:
        return self._call(list[SecretView], "GET", "secrets")

    def save_secret(self, name: str, request: SecretInput) -> SecretView:
        return self._call(SecretView, "PUT", f"secrets/{quote(name, safe='')}", request)

    def delete_secret(self, name: str) -> None:
        self._send("DELETE", f"secrets/{quote(name, safe='')}", None)

    def shares(self) -> list[ShareView]:
        return self._call(list[ShareView], "GET", "shares")

    def give_share(self, request: ShareInput) -> ShareView:
        return self._call(ShareView, "POST", "shares", request)

    def end_share(self, share_id: UUID) -> None:
        self._send("DELETE", f"shares/{share_id}", None)

    def _insist(self, answer: type[T], method: str, path: str, body: BaseModel | None = None) -> T:
        """Ride out a restart of the server. Only for requests that do nothing more when they arrive twice."""
        give_up_at = time.monotonic() + _RIDE_OUT_S
        is_told = False
        while True:
            try:
                return self._call(answer, method, path, body)
            except SurehandError as error:
                if not may_pass(error) or time.monotonic() > give_up_at:
                    raise
                if not is_told:
                    self.on_outage(error)
                    is_told = True
            time.sleep(0.5)

    def _call(self, answer: type[T], method: str, path: str, body: BaseModel | None = None) -> T:
        return TypeAdapter(answer).validate_json(self._send(method, path, body))

    def _send(
        self, method: str, path: str, body: BaseModel | bytes | None, within_s: float | httpx2.Timeout | None = None
    ) -> bytes:
        content = body if isinstance(body, bytes) else encoded(body)
        give_up_at = time.monotonic() + _RIDE_OUT_S
        while True:
            try:
                response = self._http.request(method, path, content=content, timeout=within_s or self._http.timeout)
            except httpx2.TransportError as error:
                raise unreached(self.url, error) from None
            if (pause_s := pause_before_repeating(response, give_up_at)) is None:
                return content_of(response, self.url)
            time.sleep(pause_s)
