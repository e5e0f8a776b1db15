"""One confirmation and one approval cover many runs, for as long as both still hold."""

from uuid import UUID, uuid4

import pytest

from surehand.contracts.errors import SurehandError
from surehand.monitoring.installation import render
from surehand.services.automation import mandates
from surehand.services.notices import outbox
from surehand.services.runs import jobs
from tests.support.automating import confirm, decide, marking, proposed_mandate, saved
from tests.support.callers import code_of, ok, summary


async def start(server, mandate, key):
    async with server.store.transaction() as tx:
        return (await mandates.start_under(tx, await jobs.lock(tx, UUID(mandate["id"])), key)).id


async def risky(server):
    routine_id = await saved(server.owner, marking("witness.risky"))
    return await proposed_mandate(server, server.owner, routine_id, server.device.id, text="x")


async def test_a_second_person_approves_once_for_every_run(server):
    approver, mandate = await server.person("approver", "approver"), await risky(server)
    assert code_of(await decide(approver, mandate)) == "NOT_FOUND"
    assert code_of(await confirm(server.owner, {**mandate, "digest": "sha256:" + "0" * 64})) == "DIGEST_MISMATCH"
    assert b"surehand_approvals_waiting 0.0" in await render(server.store)
    assert ok(await confirm(server.owner, mandate))["state"] == "awaiting_approval"
    assert b"surehand_approvals_waiting 1.0" in await render(server.store)
    assert code_of(await decide(server.owner, mandate)) == "NEEDS_SECOND_PERSON"
    assert await server.count("jobs") == 0

    assert [each["id"] for each in ok(await approver.get("mandate-approvals"))] == [mandate["id"]]
    assert ok(await decide(approver, mandate))["state"] == ok(await decide(approver, mandate))["state"] == "in_force"
    for key in ("1", "2"):
        await server.step(run_id := await start(server, mandate, key))
        assert summary(await server.owner.run(run_id))[0] == "succeeded"
    assert await start(server, mandate, "2") == run_id
    assert (await server.count("runs"), await server.count("approvals")) == (2, 0)


@pytest.mark.parametrize(
    ("ending", "code"),
    [
        ("withdrawn", "MANDATE_WITHDRAWN"),
        ("expired", "MANDATE_EXPIRED"),
        ("approver demoted", "APPROVAL_VOID"),
        ("routine deleted", "ROUTINE_WITHDRAWN"),
        ("token revoked", "TOKEN_REVOKED"),
    ],
)
async def test_once_it_no_longer_holds_no_permit_is_issued_and_no_run_starts(server, ending, code):
    approver, mandate = await server.person("approver", "approver"), await risky(server)
    ok(await confirm(script := await server.token_of(server.owner, "run"), mandate))
    ok(await decide(approver, mandate))
    run_id = await start(server, mandate, "1")
    task_id = (await server.advance(run_id)).task_id
    match ending:
        case "withdrawn":
            ok(await server.owner.post(f"mandates/{mandate['id']}/withdraw"))
        case "expired":
            await server.sql("UPDATE mandates SET expires_at = now() - interval '1 second'")
        case "approver demoted":
            ok(await server.owner.patch(f"people/{approver.id}", json={"role": "member"}))
        case "routine deleted":
            ok(await server.owner.delete(f"routines/{mandate['routine']['id']}"))
        case "token revoked":
            ok(await server.owner.delete(f"tokens/{script.made['id']}"))

    assert not (await server.device.permit(task_id, uuid4())).is_success
    assert (await server.owner.run(run_id))["run"]["error"]["code"] == code
    with pytest.raises(SurehandError):
        await start(server, mandate, "2")
    assert await server.count("plans") == 1


async def test_it_runs_the_version_that_was_agreed_and_nothing_that_now_needs_an_approval(server):
    routine_id = await saved(server.owner, marking())
    mandate = await proposed_mandate(server, server.owner, routine_id, server.device.id, text="x")
    ok(await confirm(server.owner, mandate))
    ok(await server.owner.put(f"routines/{routine_id}", json={"routine": marking(folder="other")}))
    assert (await server.permit_for(await start(server, mandate, "1")))["params"] == {"folder": "f", "text": "x"}

    server.change_settings(approval_from=type(server.settings.approval_from).MEDIUM)
    with pytest.raises(SurehandError) as refusal:
        await start(server, mandate, "2")
    assert (refusal.value.code, await server.count("plans")) == ("POLICY_CHANGED", 1)


async def test_approvers_hear_of_it_and_decide_at_the_terminal(server):
    approver, mandate = await server.person("approver", "approver"), await risky(server)
    ok(await server.owner.post("webhooks", json={"name": "hook", "format": "generic", "url": "http://127.0.0.1:1/x"}))
    ok(await confirm(server.owner, mandate))
    await server.drain(outbox.address)
    ((body,),) = await server.sql("SELECT body FROM deliveries")
    assert (body["type"], body["mandate_id"], body["run_id"]) == ("approval_waiting", mandate["id"], None)

    listed = (await server.command("approvals", "list", caller=approver)).stdout
    assert f"{mandate['id']}, asked by owner\nTable: Mark, version 1 (high risk, needs approval)" in listed
    assert (await server.command("approvals", "approve", mandate["id"], caller=approver)).exit_code == 0
    assert ok(await server.owner.get(f"mandates/{mandate['id']}"))["state"] == "in_force"
    await outbox.send_due(server.store)
    assert await server.sql("SELECT state FROM deliveries") == [("dropped",)]
