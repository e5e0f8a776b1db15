import asyncio
import csv
import io
import json
from uuid import UUID, uuid4

import pytest
from sqlalchemy import text
from sqlalchemy.exc import IntegrityError

from surehand.contracts.device_protocol import DeskEventsInput
from surehand.services import audit
from surehand.services.audit import chain
from surehand.services.devices import desk_events
from tests.support.callers import code_of, ok


async def verdict(server, head=None):
    return ok(await server.owner.post("audit/verification", json={"head": head}))


async def search(server, **wanted):
    return ok(await server.owner.get("audit", params=wanted))


async def test_an_entry_that_commits_late_is_chained_and_no_step_waits_for_the_chain(server, witness):
    async with server.store.transaction() as late:
        audit.record(late, "test.late", None, None)
        await late.db.flush()
        run_id = await server.owner.start(server.device.id, witness.mark("a"))
        async with server.store.transaction() as chaining:
            await chain.extend(chaining)
            await chaining.db.flush()
            await server.step(run_id)
        early = await verdict(server)
    assert (await search(server, limit=1))["entries"][0]["action"] == "test.late"
    assert (await verdict(server, early["head"]))["fault"] is None


async def test_many_writers_and_chainers_at_once_make_one_chain(server, monkeypatch):
    monkeypatch.setattr(chain, "BATCH", 7)

    async def write(writer):
        for number in range(10):
            async with server.store.transaction() as tx:
                audit.record(tx, "test.written", None, None, writer=writer, number=number, text="汉\U0001f600")
            await server.drain(chain.extend)

    await asyncio.gather(*map(write, range(8)))
    result = await verdict(server)
    assert (result["fault"], result["entries"]) == (None, await server.count("audit_entries"))
    pages = [await search(server, action="test", limit=30)]
    while pages[-1]["next"]:
        pages.append(await search(server, action="test", limit=30, before=pages[-1]["next"]))
    assert [len(page["entries"]) for page in pages] == [30, 30, 20]
    assert len({str(entry["facts"]) for page in pages for entry in page["entries"]}) == 80
    assert (await server.owner.get("audit/export.csv", params={"action": "test"})).text.count("test.written") == 80


async def test_the_database_refuses_changes_and_those_made_behind_its_back_are_named(server):
    saved = await verdict(server)
    last = saved["entries"]
    for change in (
        "UPDATE audit_entries SET action = 'x'",
        "UPDATE audit_entries SET hash = 'x'",
        "DELETE FROM audit_entries",
        "TRUNCATE audit_entries",
    ):
        with pytest.raises(IntegrityError, match="cannot be changed"):
            await server.sql(change)
    await server.sql("CREATE TABLE kept AS SELECT * FROM audit_entries")
    rewind = f"UPDATE audit_chain SET (position, hash) = (SELECT position, hash FROM kept WHERE position = {last - 3})"
    copy = (
        "INSERT INTO audit_entries SELECT 999, at, 'x', actor_id, subject_id, facts, position, previous, hash FROM kept"
    )
    for changes, kind, position in (
        (["UPDATE audit_entries SET at = at + interval '1 microsecond' WHERE position IN (3, 5)"], "changed", 3),
        (["DELETE FROM audit_entries WHERE position = 4"], "removed", 4),
        (["DELETE FROM audit_entries WHERE position < 3"], "removed", 1),
        (["UPDATE audit_entries SET position = 7 - position WHERE position IN (2, 5)"], "reordered", 2),
        ([f"{copy} WHERE position = 2"], "inserted", 3),
        ([f"DELETE FROM audit_entries WHERE position > {last - 3}"], "removed", last - 2),
        ([f"DELETE FROM audit_entries WHERE position > {last - 3}", rewind], "cut_off", last - 1),
    ):
        for change in changes:
            await server.tamper(change)
        assert (await verdict(server, saved["head"]))["fault"] == {"kind": kind, "position": position}
        await server.tamper("DELETE FROM audit_entries")
        await server.sql("INSERT INTO audit_entries SELECT * FROM kept")
        await server.sql(rewind.replace(f"= {last - 3}", f"= {last}"))
    assert (await verdict(server, saved["head"]))["fault"] is None


async def test_search_shows_names_and_no_private_text_and_only_to_those_who_may_read(server, witness):
    formula = '=HYPERLINK("x");@SUM(1)'
    member = await server.person(formula)
    _, reply = await server.owner.say(f"witness mark 机密 under {witness.folder}", server.device.id)
    run_id = ok(await server.owner.confirm(reply["plan"]))["run"]["id"]
    await server.step(run_id)

    entries = (await search(server, subject=run_id))["entries"]
    assert [(each["action"], each["actor_name"]) for each in entries] == [
        ("run.ended", None),
        ("task.permitted", "desk"),
        ("plan.confirmed", "owner"),
    ]
    (proposed,) = (await search(server, action="Plan.Proposed", actor=server.owner.id))["entries"]
    assert proposed["fact_names"]["device"] == "desk"
    assert (await search(server, since=proposed["at"], until=entries[-1]["at"]))["entries"] == [proposed]
    assert (await search(server, actor=uuid4()))["entries"] == []
    assert code_of(await server.owner.get("audit", params={"actr": "x"})) == "INVALID_INPUT"

    sheet = (await server.owner.get("audit/export.csv")).content.decode()
    rows = list(csv.DictReader(io.StringIO(sheet.removeprefix("\ufeff"))))
    assert {row["subject_name"] for row in rows if row["subject_id"] == str(member.id)} == {
        "'=HYPERLINK(\"x\");'@SUM(1)"
    }
    exported = "".join(str(json.loads(line)) for line in (await server.owner.get("audit/export.jsonl")).iter_lines())
    assert "机密" not in sheet + exported
    operator = await server.person("operator", "operator")
    refused = [await operator.get(path) for path in ("audit", "audit/export.csv", "audit/export.jsonl")]
    assert {code_of(each) for each in (*refused, await operator.post("audit/verification", json={}))} == {"FORBIDDEN"}


async def test_an_export_verifies_with_no_server(server, tmp_path):
    auditor = await server.person("auditor", "auditor")
    file = tmp_path / "trail.JSONL"
    head = (await server.command("audit", "verify", caller=auditor)).stdout.split()[-1]
    assert (await server.command("audit", "export", file, caller=auditor)).exit_code == 0
    assert (await server.command("audit", "export", file, caller=auditor)).exception.code == "EXPORT_NOT_SAVED"
    lines = file.read_text().splitlines(keepends=True)

    for encoding in ("utf-8", "utf-8-sig"):
        file.write_text("".join(lines), encoding, newline="\r\n")
        assert (await server.command("audit", "verify", "--file", file, "--head", head)).exit_code == 0
    file.write_text("".join(lines), "utf-16")
    assert "save it as UTF-8" in (await server.command("audit", "verify", "--file", file)).exception.message.en
    file.write_text("".join(lines[:4]))
    cut = await server.command("audit", "verify", "--file", file, "--head", head)
    assert (cut.exit_code, "cut off from entry 5" in cut.stdout) == (1, True)

    later = tmp_path / "later.jsonl"
    await server.command("audit", "export", later, "--after", head.partition(":")[0], caller=auditor)
    assert "All 2 entries" in (await server.command("audit", "verify", "--file", later, "--head", head)).stdout
    found = await server.command("audit", "search", "--actor", "owner", "--since", "2020-01-01", caller=auditor)
    assert "chat.switched_on" in found.stdout
    await server.command("audit", "export", tmp_path / "t.csv", "--action", "audit", caller=auditor)
    assert (tmp_path / "t.csv").read_text("utf-8").count("audit.exported") == 4


async def test_replayed_desk_events_are_recognised_without_reading_the_whole_trail(server):
    scans, events = text("SELECT seq_scan FROM pg_stat_xact_user_tables WHERE relname = 'audit_entries'"), []
    for is_chained in (True, False, False):
        events.append({"id": uuid4(), "kind": "stopped", "code": "key", "at": "2026-01-01T00:00:00Z"})
        async with server.store.transaction() as tx:
            await tx.db.exec(text("SET LOCAL enable_seqscan = off"))
            before = await tx.db.scalar(scans)
            await desk_events.record(tx, UUID(server.device.id), DeskEventsInput(events=events, replayed=True))
            assert await tx.db.scalar(scans) == before
        if is_chained:
            await server.drain(chain.extend)
    assert len((await search(server, action="desk"))["entries"]) == 3
