"""What every step asks of PostgreSQL."""

from sqlalchemy.dialects import postgresql

from surehand.services.runs.position import _AROUND


async def test_postgresql_expects_one_row_around_a_run(server, witness):
    """Expecting more, it scans whole tables, and plans the statement again for each step."""
    run_id = await server.owner.start(server.device.id, witness.mark("a"))
    statement = _AROUND.params(id=run_id).compile(dialect=postgresql.asyncpg.dialect())
    async with server.store.engine.connect() as connection:
        values = tuple(statement.params[name] for name in statement.positiontup)
        explained = await connection.exec_driver_sql(f"EXPLAIN (FORMAT JSON) {statement}", values)
        assert explained.scalar_one()[0]["Plan"]["Plan Rows"] == 1
