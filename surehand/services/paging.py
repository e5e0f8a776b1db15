"""Lists that go back in time. Rows can have the same time, so a page's edge is a time and an id."""

from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from sqlalchemy import ColumnElement, tuple_


class Edge(NamedTuple):
    """The last row of the page before, if there was one. Without its id, every row of that time is left out."""

    at: datetime | None
    id: UUID | None

    def passed_by(self, at: Any, row_id: Any) -> list[ColumnElement[bool]]:
        if self.at is None:
            return []
        # The first follows from the second, but an index of times can serve only the first.
        return [at <= self.at, tuple_(at, row_id) < (self.at, self.id or UUID(int=0))]


def newest_first(at: Any, row_id: Any) -> tuple[ColumnElement[Any], ...]:
    return at.desc(), row_id.desc()
