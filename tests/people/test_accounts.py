import asyncio
import json

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.support.callers import code_of, eventually, ok
from tests.support.server import PASSWORD


def accept(server, secret, password=PASSWORD):
    return server.visitor().enter("session/invitation", secret=secret, password=password)


async def test_an_invitation_makes_one_account_with_its_role(server):
    secret = await server.invite("Approver@Example.test", "approver")
    preview = ok(await server.visitor().post("invitation-preview", json={"secret": secret}))
    assert (preview["email"], preview["role"]) == ("approver@example.test", "approver")
    assert ok(await server.owner.get("invitations")) == [preview]
    for weak in ("too short", "123456789012345", "passwordpassword"):
        assert code_of(await accept(server, secret, weak)) == "INVALID_INPUT"

    first, second = sorted(
        await asyncio.gather(accept(server, secret), accept(server, secret)), key=lambda r: r.status_code
    )
    assert (ok(first)["user"]["role"], ok(first)["powers"]) == ("approver", ["approve", "run"])
    assert code_of(second) == "INVITATION_INVALID"
    assert ok(await server.owner.get("invitations")) == []
    again = {"name": "again", "email": " APPROVER@example.test "}
    assert code_of(await server.owner.post("invitations", json=again)) == "EMAIL_TAKEN"
    assert secret not in str(await server.sql("SELECT * FROM person_invitations"))


async def test_an_invitation_ends_when_replaced_withdrawn_expired_or_its_admin_is_no_more(server):
    ended = [await server.invite("a@example.test"), await server.invite("a@example.test")]
    (listed,) = ok(await server.owner.get("invitations"))
    ok(await server.owner.delete(f"invitations/{listed['id']}"))
    leaving = await server.person("leaving", "admin")
    back_door = {"name": "b", "email": "b@example.test", "role": "admin"}
    ended.append(ok(await leaving.post("invitations", json=back_door))["url"].partition("#")[2])
    ok(await server.owner.patch(f"people/{leaving.id}", json={"role": "member"}))
    server.change_limits(invitation_days=1e-9)
    ended.append(await server.invite("c@example.test"))
    assert [code_of(await accept(server, secret)) for secret in ended] == ["INVITATION_INVALID"] * 4


async def test_only_admins_change_people_and_not_even_they_can_set_a_way_in(server):
    auditor, member = await server.person("auditor", "auditor"), await server.person("member")
    assert [each["name"] for each in ok(await auditor.get("people"))] == ["auditor", "member", "owner"]
    refused = [
        await member.get("people"),
        await member.get("invitations"),
        await member.patch(f"people/{member.id}", json={"role": "admin"}),
        await auditor.patch(f"people/{member.id}", json={"disabled": True}),
        await auditor.post("invitations", json={"name": "x", "email": "x@example.test"}),
        await auditor.delete(f"invitations/{member.id}"),
    ]
    assert {code_of(each) for each in refused} == {"FORBIDDEN"}
    for field in ("email", "password", "password_hash", "sso_subject"):
        assert (
            code_of(await server.owner.patch(f"people/{member.id}", json={field: "x@example.test"})) == "INVALID_INPUT"
        )


async def test_the_last_admin_stays_even_if_two_remove_each_other_at_once(server):
    for change in ({"role": "member"}, {"disabled": True}):
        assert code_of(await server.owner.patch(f"people/{server.owner.id}", json=change)) == "LAST_ADMIN"
    other = await server.person("other", "admin")
    answers = await asyncio.gather(
        server.owner.patch(f"people/{other.id}", json={"role": "member"}),
        other.patch(f"people/{server.owner.id}", json={"role": "member"}),
    )
    assert sorted(answer.status_code for answer in answers) == [200, 403]
    assert await server.sql("SELECT count(*) FROM users WHERE role = 'admin'") == [(1,)]


async def test_disabling_stops_runs_and_closes_the_console_and_enabling_revives_nothing(server, witness):
    member = await server.joined("member@example.test")
    script = await server.token_of(member, "all")
    run_id = await member.start((await server.enrol(script, "theirs")).id, witness.mark("a"))
    cookie = {"Cookie": "; ".join(f"{name}={value}" for name, value in member.cookies.items())}
    address = f"{server.url.replace('http', 'ws')}/ws/console"
    ok(await script.post("device-invitations", json={"name": "later"}))
    async with connect(address, origin=server.url, additional_headers=cookie, proxy=None) as socket:
        await socket.send(json.dumps({"type": "subscribe", "stream": "run", "id": run_id, "after": 0}))
        await socket.recv()
        ok(await server.owner.patch(f"people/{member.id}", json={"disabled": True}))
        with pytest.raises(ConnectionClosed) as closed:
            await asyncio.wait_for(socket.recv(), 60)
    assert closed.value.rcvd.code == 4401
    credentials = {"email": "member@example.test", "password": PASSWORD}
    assert code_of(await server.visitor().enter("session/password", **credentials)) == "SIGN_IN_FAILED"

    ok(await server.owner.patch(f"people/{member.id}", json={"disabled": False}))
    assert {code_of(await each.get("session")) for each in (member, script)} == {"NOT_SIGNED_IN"}
    ok(await member.enter("session/password", **credentials))
    assert (await member.run(run_id))["run"]["error"]["code"] == "ACCOUNT_DISABLED"
    assert ok(await member.get("device-invitations")) == []


async def test_a_role_that_cannot_run_stops_the_runs_and_signing_out_stops_none(server, witness):
    member = await server.person("member")
    browser = await server.browser_of(member)
    run_id = await browser.start((await server.enrol(member, "theirs")).id, witness.mark("a"))
    ok(await browser.delete("session"))
    assert (await member.run(run_id))["run"]["status"] == "queued"
    ok(await server.owner.patch(f"people/{member.id}", json={"role": "auditor"}))
    assert (await member.run(run_id))["run"]["status"] == "cancelled"


async def test_the_commands_for_people(server):
    async def people(*args):
        result = await server.command("people", *args, caller=server.owner)
        assert result.exit_code == 0, result.exception
        return result.stdout

    link = await people("invite", "clerk@example.test", "--name", "出纳", "--role", "Approver")
    assert "clerk@example.test" in await people("invitations")
    ok(await accept(server, link.strip().partition("#")[2]))
    await people("role", "出纳", "operator")
    await people("disable", "CLERK@example.test")
    clerk = next(each for each in json.loads(await people("list", "--json")) if each["email"])
    assert (clerk["name"], clerk["role"], bool(clerk["disabled_at"])) == ("出纳", "operator", True)
    assert (await server.command("people", "enable", "nobody", caller=server.owner)).exception.code == "NO_SUCH_PERSON"


async def test_an_admin_who_loses_the_role_while_waiting_for_the_lock_cannot_switch_chat(server):
    waits = "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'advisory' AND datname = current_database()"
    async with server.store.transaction() as tx:
        await tx.own_authority()
        asking = asyncio.create_task(server.owner.put("installation/chat", json={"enabled": False}))
        await eventually(lambda: server.sql(waits), "the wait")
        await server.sql("UPDATE users SET role = 'member'")
    assert code_of(await asking) == "FORBIDDEN"
