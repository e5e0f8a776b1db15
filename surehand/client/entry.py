"""The client that people's programs and the command line start from."""

from collections import deque
from collections.abc import Mapping
from typing import Any
from uuid import UUID

from surehand.capabilities.checking import read_draft
from surehand.client.choosing import one_device
from surehand.client.credentials import Credentials
from surehand.client.fleets import Fleets
from surehand.client.mandates import Mandates
from surehand.client.routines import Routines
from surehand.client.schedules import Schedules
from surehand.client.tables import Tables
from surehand.client.transport import ApiError
from surehand.client.user import Client
from surehand.contracts.base import Language
from surehand.contracts.devices import DeviceView
from surehand.contracts.errors import SurehandError
from surehand.contracts.plans import PlanDraft, PlanView
from surehand.contracts.routines import Inputs
from surehand.contracts.runs import RunUpdate

__all__ = ["ApiError", "Surehand", "SurehandError", "connect"]


class Surehand(Client):
    @property
    def routines(self) -> Routines:
        return Routines(self)

    @property
    def tables(self) -> Tables:
        return Tables(self)

    @property
    def schedules(self) -> Schedules:
        return Schedules(self)

    @property
    def fleets(self) -> Fleets:
        return Fleets(self)

    @property
    def mandates(self) -> Mandates:
        return Mandates(self)

    def device(self, name: str | None = None) -> DeviceView:
        """By name or id. With neither, the only one."""
        return one_device(self.devices(), name)

    def propose(
        self, draft: PlanDraft | Mapping[str, Any], device: UUID | str | None = None, *, key: UUID | None = None
    ) -> PlanView:
        """Nothing runs until it is confirmed. The same `key` gives the same plan, and so the same run."""
        draft = draft if isinstance(draft, PlanDraft) else read_draft(dict(draft))
        return super().propose(draft, self.device(device).id if isinstance(device, str) else device, key=key)

    def propose_routine(self, name: str, inputs: Inputs | None = None, device: str | None = None) -> PlanView:
        return self.routines.propose(self.routines.named(name), self.device(device).id, inputs or {})

    def wait(self, update: RunUpdate) -> RunUpdate:
        """The whole run, once it has ended."""
        deque(self.follow(update), maxlen=0)
        return self.run(update.run.id)


def connect(url: str | None = None, token: str | None = None, *, language: Language = "en") -> Surehand:
    """With no arguments, as the command line does: by SUREHAND_URL and SUREHAND_TOKEN, or the stored credential."""
    credentials = Credentials.load() if url is None and token is None else Credentials.choose(url, token)
    return Surehand(credentials.url, credentials.token, language, credentials.trust)
