import random

import pytest

from surehand.capabilities.whereabouts import Where
from surehand.contracts.confines import Confines
from surehand.contracts.errors import SurehandError
from surehand.contracts.places import site_fits
from surehand.contracts.policy import Policy, Rule
from surehand.models import Device, Installation, User
from surehand.services.gate.rules import Rules
from tests.support.callers import code_of, ok
from tests.support.model_server import step
from tests.support.team import grant, set_rules

CLICK = step("browser.click", target={"text": "Next"})


def opening(url):
    return step("browser.open_url", url=url)


@pytest.mark.parametrize(
    ("pattern", "address", "fits"),
    [
        ("example.com", "https://example.com/a", True),
        ("Example.com", "http://WWW.example.com.:8080/", True),
        ("example.com", "https://ex%61mple.com/", True),
        ("example.com", "blob:https://example.com/1", True),
        ("例子.测试", "https://xn--fsqu00a.xn--0zwm56d/", True),
        ("straße.test", "https://xn--strae-oqa.test/", True),
        ("127.0.0.1", "http://0x7f.1/", True),
        ("straße.test", "https://strasse.test/", False),
        ("example.com:443", "https://example.com/", True),
        ("[::1]:8123", "http://[::1]:8123/", True),
        ("example.com", "https://notexample.com/", False),
        ("example.com", "https://example.com.other.test/", False),
        ("example.com", "https://other.test/example.com", False),
        ("example.com:8080", "https://example.com/", False),
        ("https://example.com", "http://example.com/", False),
        ("example.com", "about:blank", False),
    ],
)
def test_a_site_covers_its_host_and_the_names_below_it(pattern, address, fits):
    assert site_fits(pattern, address) is fits


def test_rules_can_be_written_as_people_write_them():
    written = {"Rules": [{"Effect": "Deny", "Roles": "Member", "Sites": "https://a.test/", "groups": None}]}
    assert Policy.model_validate(written).rules == [Rule(effect="deny", roles=["member"], sites=["https://a.test"])]


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ({"sites": ["*.a.test"]}, "rules[0].sites[0] must be a site"),
        ({"sites": ["a.test/admin"]}, "with no path"),
        ({"programs": ["C:\\erp.exe"]}, "file name"),
        ({"capabilities": ["browsr.*"]}, "fits no known capability"),
        ({"site": "a.test"}, "rules[0].site"),
    ],
)
async def test_a_rule_that_would_fit_nothing_is_refused(server, rule, words):
    response = await server.owner.put("policy", json={"rules": [{"effect": "deny", **rule}]})
    assert words in response.json()["error"]["message"]


async def test_a_change_made_meanwhile_is_not_overwritten(server):
    await set_rules(server, {"effect": "deny"})
    assert code_of(await server.owner.put("policy", json={"version": 0, "rules": []})) == "POLICY_OUTDATED"


async def test_the_first_rule_that_fits_role_group_and_capability_decides(server, witness):
    member, operator = await server.person("member"), await server.person("operator", "operator")
    for person in (member, operator):
        await grant(server, person)
    await set_rules(
        server,
        {"effect": "allow", "roles": ["operator"]},
        {"effect": "deny", "groups": ["finance"], "capabilities": ["witness.*"], "note": "Month end"},
    )
    ok(await member.propose(server.device.id, witness.mark("a")))
    ok(await server.owner.patch(f"devices/{server.device.id}", json={"groups": ["finance"]}))

    refused = await member.propose(server.device.id, opening("https://a.test"), witness.mark("a"))
    assert "rule 2 does not allow witness.mark on desk (“Month end”)" in refused.json()["error"]["message"]
    assert "witness" not in str(
        [each["id"] for each in ok(await member.get(f"devices/{server.device.id}/capabilities"))]
    )
    assert ok(await operator.propose(server.device.id, witness.mark("a", capability="witness.risky")))["needs_approval"]


async def test_an_allow_list_admits_its_site_and_confines_every_step_to_it(server):
    await set_rules(server, {"effect": "allow", "sites": ["erp.test"]}, {"effect": "deny"})
    for steps in (
        [opening("https://other.test")],
        [step("desktop.read_clipboard")],
        [step("desktop.launch", name="x")],
    ):
        assert code_of(await server.owner.propose(server.device.id, *steps)) == "DENIED_BY_POLICY"

    confines = Confines(**(await server.permit_for(await server.owner.start(server.device.id, CLICK)))["confines"])
    confines.check_site("https://www.erp.test/orders")
    with pytest.raises(SurehandError, match=r"rule 2 does not allow this step at other\.test"):
        confines.check_site("https://other.test/after-a-redirect")


async def test_an_ask_rule_needs_an_approval_and_a_run_without_one_is_kept_off_its_site(server):
    await set_rules(
        server, {"effect": "ask", "sites": ["bank.test"], "capabilities": ["browser.click"], "note": "Money"}
    )
    unapproved = await server.owner.start(server.device.id, CLICK)
    with pytest.raises(SurehandError, match="asks for an approval"):
        Confines(**(await server.permit_for(unapproved))["confines"]).check_site("https://bank.test")

    device = await server.enrol(server.owner, "other")
    plan = ok(await server.owner.propose(device.id, opening("https://bank.test"), CLICK))
    assert [reason["en"] for reason in plan["approval_reasons"]] == [
        "Policy rule 1 asks for an approval of browser.click at bank.test (“Money”)."
    ]
    body = {"digest": plan["digest"], "reason": "The invoice is due"}
    run_id = ok(await server.owner.post(f"plans/{plan['id']}/confirm", json=body))["run"]["id"]
    assert (await server.advance(run_id)).on == "approval"
    approver = await server.person("approver", "approver")
    (request,) = ok(await approver.get("approvals"))
    assert request["approval"]["reason"] == "The invoice is due"
    ok(await approver.decide(request["approval"], note="Checked"))

    ok(await device.report(*await server.permitted(run_id, device), output={}))
    assert [each["approval"]["note"] for each in ok(await approver.get("approvals?decided=true"))] == ["Checked"]
    ((actor, facts),) = await server.sql("SELECT actor_id, facts FROM audit_entries WHERE action = 'approval.granted'")
    assert (actor, facts["requester"], facts["executor"]) == (approver.id, str(server.owner.id), device.id)


async def test_a_rule_gives_one_reason_however_many_steps_it_asks_about(server):
    await set_rules(server, {"effect": "ask", "sites": ["a.test", "b.test"]}, {"effect": "ask", "sites": ["c.test"]})
    steps = [opening("https://a.test"), CLICK, CLICK, opening("https://c.test"), opening("https://b.test/x")]
    reasons = ok(await server.owner.propose(server.device.id, *steps))["approval_reasons"]
    assert [reason["en"] for reason in reasons] == [
        "Policy rule 1 asks for an approval of browser.open_url, browser.click at a.test; browser.open_url at b.test.",
        "Policy rule 2 asks for an approval of browser.open_url at c.test.",
    ]


async def test_a_new_ask_rule_voids_a_plan_and_a_run_that_have_no_approval(server, witness):
    plan = ok(await server.owner.propose(server.device.id, witness.mark("a")))
    run_id = await server.owner.start(server.device.id, witness.mark("a"))
    await set_rules(server, {"effect": "ask"})
    assert code_of(await server.owner.confirm(plan)) == "POLICY_CHANGED"
    assert (await server.owner.run(run_id))["run"]["error"]["code"] == "POLICY_CHANGED"


async def test_a_new_rule_for_a_site_stops_a_browser_step_under_way_wherever_it_may_be(server):
    await server.permitted(await server.owner.start(server.device.id, CLICK))
    await set_rules(server, {"effect": "deny", "programs": ["erp.exe"]})
    assert await server.sql("SELECT state FROM tasks") == [("running",)]
    await set_rules(server, {"effect": "deny", "sites": ["bank.test"]})
    assert await server.sql("SELECT status, error->>'code' FROM runs") == [("cancel_requested", "RULES_CHANGED")]


async def test_every_address_that_a_reference_may_pick_is_judged(server, witness):
    await set_rules(server, {"effect": "ask", "sites": ["bank.test"]})
    picking = opening({"$from": "a.text", "one_of": ["https://a.test", "https://bank.test"]})
    assert ok(await server.owner.propose(server.device.id, witness.mark("a", id="a"), picking))["needs_approval"]


async def test_why_names_each_check_and_agrees_with_the_gate(server):
    member = await server.person("member")
    await set_rules(server, {"effect": "deny", "programs": ["Regedit.exe"]}, {"effect": "ask", "sites": ["bank.test"]})

    async def why(asker, capability, **question):
        body = {"user_id": str(member.id), "device_id": server.device.id, "capability": capability, **question}
        answer = ok(await asker.post("policy/explanation", json=body))
        return answer["effect"], [each["check"] for each in answer["findings"] if each["effect"] != "allow"]

    assert await why(server.owner, "desktop.hotkey", program="regedit") == ("deny", ["grant", "policy"])
    await grant(server, member)
    assert await why(member, "browser.click", site="www.bank.test") == ("ask", ["policy"])
    assert await why(member, "witness.risky") == ("ask", ["risk"])
    assert await why(member, "desktop.hotkey", program="notepad.exe") == ("allow", [])
    assert await why(member, "terminal.read") == ("deny", ["offer"])
    ok(await server.owner.put("terminal", json={"enabled": True}))
    assert await why(member, "terminal.read") == ("allow", [])
    keys = step("desktop.hotkey", window={"process": "REGEDIT.EXE"}, keys=["f5"])
    assert code_of(await member.propose(server.device.id, keys)) == "DENIED_BY_POLICY"
    about_another = {"user_id": str(server.owner.id), "device_id": server.device.id, "capability": "browser.click"}
    assert code_of(await member.post("policy/explanation", json=about_another)) == "FORBIDDEN"


def test_the_device_is_confined_to_exactly_what_the_server_would_decide():
    chance = random.Random(7)
    sites, programs = ["a.test", "sub.a.test", "b.test"], ["a.exe", "b.exe"]
    for _ in range(300):
        rules = [
            Rule(
                effect=chance.choice(["allow", "ask", "deny"]),
                capabilities=chance.choice([[], ["browser.*"], ["desktop.click"]]),
                sites=chance.sample(sites, chance.randrange(3)),
                programs=chance.sample(programs, chance.randrange(2)),
            )
            for _ in range(chance.randrange(5))
        ]
        stored = Installation(policy=Policy(rules=rules).model_dump(mode="json"))
        judged = Rules(stored, User(role="member"), Device(groups=[]))
        approved = chance.random() < 0.5
        places = [Where("site", f"https://{site}") for site in (*sites, "c.test")]
        for place in places + [Where("program", name) for name in (*programs, "c.exe")]:
            capability = "browser.click" if place.kind == "site" else "desktop.click"
            confines = Confines(rules=judged.confines(capability, approved=approved))
            effect = judged.expected(capability, place).effect
            try:
                (confines.check_site if place.kind == "site" else confines.check_program)(place.name)
            except SurehandError:
                assert effect == "deny" or (effect == "ask" and not approved), (rules, place)
            else:
                assert effect == "allow" or (effect == "ask" and approved), (rules, place)
                assert judged.mildest(capability, Where(place.kind, sure=False)).effect != "deny"
