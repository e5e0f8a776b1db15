"""The API of tables of inputs. Confirm or stop one through `Mandates`."""

import time
from collections.abc import Iterator, Sequence
from typing import TypeVar
from uuid import UUID

from surehand.client.transport import ever_slower
from surehand.client.user import Client
from surehand.contracts.base import Language
from surehand.contracts.tables import (
    CHECK_WITHIN_S,
    ForgetKeysInput,
    ForgottenKeys,
    PlannedRow,
    ProposeTableInput,
    ReadTableInput,
    ResumeTableInput,
    RowDecision,
    RowState,
    RowView,
    TablePreview,
    TableState,
    TableView,
)

RowT = TypeVar("RowT", bound=PlannedRow)

_LOOK_EVERY_S = 0.5
_PAGE = 1000
_MOVING = (TableState.AWAITING_APPROVAL, TableState.RUNNING, TableState.PAUSING)


class Tables:
    def __init__(self, client: Client) -> None:
        self._client = client

    def preview(self, request: ReadTableInput) -> TablePreview:
        return TablePreview.model_validate_json(self._client._send("POST", "tables/preview", request, CHECK_WITHIN_S))

    def propose(self, request: ProposeTableInput) -> TableView:
        return TableView.model_validate_json(self._client._send("POST", "tables", request, CHECK_WITHIN_S))

    def propose_rest(self, table_id: UUID) -> TableView:
        return TableView.model_validate_json(
            self._client._send("POST", f"tables/{table_id}/rest", None, CHECK_WITHIN_S)
        )

    def all(self) -> list[TableView]:
        return self._client._call(list[TableView], "GET", "tables")

    def get(self, table_id: UUID) -> TableView:
        return self._client._insist(TableView, "GET", f"tables/{table_id}")

    def follow(self, table_id: UUID) -> Iterator[TableView]:
        """Until it has ended or waits for its owner."""
        pauses = ever_slower(_LOOK_EVERY_S)
        while (table := self.get(table_id)).state in _MOVING:
            yield table
            time.sleep(next(pauses))
        yield table

    def rows(self, table_id: UUID, states: Sequence[RowState] = ()) -> list[RowView]:
        return self._pages(list[RowView], f"tables/{table_id}/rows?" + "".join(f"state={each}&" for each in states))

    def planned_rows(self, table_id: UUID) -> list[PlannedRow]:
        return self._pages(list[PlannedRow], f"tables/{table_id}/planned-rows?")

    def results(self, table_id: UUID, kind: str = "xlsx", language: Language = "en") -> bytes:
        return self._client._send("GET", f"tables/{table_id}/results?format={kind}&language={language}", None)

    def pause(self, table_id: UUID) -> TableView:
        return self._client._insist(TableView, "POST", f"tables/{table_id}/pause")

    def resume(self, table_id: UUID, decision: RowDecision | None = None) -> TableView:
        return self._client._call(TableView, "POST", f"tables/{table_id}/resume", ResumeTableInput(decision=decision))

    def forget_keys(self, routine_id: UUID, keys: Sequence[str]) -> list[str]:
        request = ForgetKeysInput(keys=list(keys))
        return self._client._call(ForgottenKeys, "POST", f"routines/{routine_id}/forget-keys", request).forgotten

    def _pages(self, page: type[list[RowT]], path: str) -> list[RowT]:
        rows: list[RowT] = []
        while True:
            found = self._client._insist(page, "GET", f"{path}limit={_PAGE}&after={rows[-1].number if rows else 0}")
            rows += found
            if len(found) < _PAGE:
                return rows
