"""A team, each person in a browser of their own. The journeys share one stack, and build on each other."""

import json
import re

import httpx2
import pytest
from playwright.async_api import expect

from tests.console.driving import PHONE, becomes, call
from tests.console.joining import NAMES, PASSWORD, invite, join
from tests.people.test_sso import issuer  # noqa: F401
from tests.support.stack import Stack


@pytest.fixture(scope="module")
def team_stack(issuer):  # noqa: F811
    sso = {"ISSUER": issuer, "CLIENT_ID": "surehand", "CLIENT_SECRET": "x", "NAME": "Company sign-on"}
    with Stack(env={f"SUREHAND_SSO__{name}": value for name, value in sso.items()}, args=["--unattended"]) as running:
        yield running


@pytest.fixture
async def admin(open_console, team_stack):
    return await (await open_console(team_stack)).sign_in()


@pytest.fixture
def as_role(open_console, team_stack, cookies):
    async def opened(role, path="/", **options):
        console = await open_console(team_stack, storage_state=cookies[role], **options)
        await console.open(path)
        await becomes(console["frame"], "live")
        return console

    return opened


async def test_an_admin_invites_people_who_join_with_passwords(admin, open_console, team_stack, cookies):
    await admin["nav-team"].click()
    links = {}
    for role in ("member", "approver"):
        await admin.button("Invite someone").click()
        await admin.fill({"Name": NAMES[role], "Email": f"{role}@team.test"})
        await admin.field("Role").select_option(role)
        await admin.button("Get the link").click()
        links[role] = await admin["copyable"].inner_text()
        await admin.button("Done").press("Enter")
        await expect(admin.button("Invite someone")).to_be_focused()
    links["operator"] = invite(team_stack, "operator")["url"]
    await expect(admin["invitation"].first).to_be_visible()

    member = await open_console(team_stack)
    await member.page.goto(links["member"])
    await expect(member["join"]).to_contain_text("for Finance clerk, with the role Member")
    await member.fill({"New password": PASSWORD, "New password again": "a slip"})
    await member.button("Join").click()
    await expect(member["join"]).to_contain_text("The two passwords differ.")
    await member.inspect("join")
    await member.page.goto("about:blank")
    for role, link in links.items():
        cookies[role] = await join(member if role == "member" else await open_console(team_stack), link)
    await expect(member["no-device"]).to_be_visible()
    await expect(member["nav-team"]).to_have_count(0)
    await member.open("/team/policy")
    await expect(member["not-for-role"]).to_be_visible()

    again = await open_console(team_stack)
    await again.page.goto(links["member"])
    await expect(again["bad-invitation"]).to_be_visible()
    await again.open("/approvals")
    await again.fill({"Email": "Approver@team.test", "Password": "not the password"})
    await again.page.keyboard.press("Enter")
    await expect(again["error"]).to_have_attribute("data-code", "SIGN_IN_FAILED")
    await again.inspect("sign-in")
    await again.fill({"Password": PASSWORD})
    await again.page.keyboard.press("Enter")
    await expect(again.page).to_have_title("Approvals · Surehand")


async def test_an_auditor_joins_by_single_sign_on_and_has_no_chat(open_console, team_stack, issuer, cookies):  # noqa: F811
    async def sign_in_at_the_provider(route):
        async with httpx2.AsyncClient(trust_env=False, timeout=60) as http:
            back = (await http.post(route.request.url, data={"sub": "auditor"})).headers["location"]
        await route.fulfill(status=302, headers={"Location": back})

    auditor = await open_console(team_stack)
    auditor.origins.append(issuer)
    await auditor.page.route(f"{issuer}/**", sign_in_at_the_provider)
    await auditor.open("/")
    await auditor["sso"].click()
    await expect(auditor["error"]).to_contain_text("no active account here")
    await auditor.page.goto(invite(team_stack, "auditor")["url"])
    await auditor["sso"].click()
    await expect(auditor.page).to_have_title("Audit · Team · Surehand")
    await expect(auditor.page.get_by_role("navigation", name="Main").get_by_role("link")).to_have_text(
        ["Runs", "Automation", "Devices", "Models", "Team", "Settings"]
    )
    await auditor.page.context.clear_cookies()
    await auditor.open("/team/retention")
    await auditor["sso"].click()
    await expect(auditor.page).to_have_title("Retention · Team · Surehand")
    cookies["auditor"] = await auditor.page.context.storage_state()


async def test_an_admin_gives_a_grant_and_orders_rules(admin, team_stack):
    await admin["nav-devices"].click()
    await admin["device-row"].get_by_role("link").click()
    await admin.choose("Edit", "Change the groups")
    await admin.fill({"Groups": "Finance, month end"})
    await admin.button("Save").click()
    await expect(admin["device-facts"]).to_contain_text("financemonth end")
    await becomes(admin["readiness"], "noDisplay")
    await admin.button("Give a grant").click()
    await admin.field("Person").select_option(label="Finance clerk · Member")
    await admin.field("browser.*").check()
    await admin.inspect("give-grant")
    await admin.button("Grant").click()
    await expect(admin["grant"]).to_contain_text("Finance clerk on localbrowser.*Expires in 30 days")
    await admin.inspect("device")

    await admin.open("/team/policy")
    await admin.button("Add a rule").click()
    await admin.field("Member").check()
    await admin.field("browser.*").check()
    await admin.fill({"Device groups": "finance", "Note (optional)": "Finance needs a second person"})
    await admin.inspect("rule")
    await admin.button("Done").click()
    await admin.button("Add a rule").click()
    await admin.page.get_by_role("radio", name="Deny").click()
    await admin.fill({"Sites": "bank.test, pay.test"})
    await admin.button("Done").click()
    await admin.button("Actions for Rule 2").press("Enter")
    await admin.page.get_by_role("menuitem", name="Move up").press("Enter")
    await expect(admin["rule"].first).to_contain_text("Deny")
    await expect(admin.button("Actions for Rule 1")).to_be_focused()

    async def another_admin_saves_first(route):
        call(team_stack, "PUT", "/policy", json={"version": 0, "rules": [{"effect": "deny", "note": "Theirs"}]})
        await route.continue_()

    await admin.intercept("PUT", "/policy", another_admin_saves_first)
    await admin.button("Save the policy").click()
    await becomes(admin["unsaved"], "conflict")
    await expect(admin["unsaved"]).to_contain_text("Theirs")
    await admin.inspect("policy-conflict")
    await admin.button("Replace theirs with mine").click()
    await expect(admin["policy-version"]).to_have_text("Version 2")
    deny, ask = call(team_stack, "GET", "/policy")["rules"]
    assert (deny["effect"], deny["sites"]) == ("deny", ["bank.test", "pay.test"])
    assert (ask["effect"], ask["roles"], ask["groups"]) == ("ask", ["member"], ["finance"])

    await admin.button("Why was this refused?").click()
    await admin.field("Person").select_option(label="Finance clerk · Member")
    await admin.field("Device").select_option(index=1)
    await admin.fill({"Capability": "browser.open_url", "Site (optional)": "www.bank.test"})
    await admin.button("Check").click()
    await becomes(admin["explanation"], "deny")
    await expect(admin["explanation"]).to_contain_text(re.compile("rule 1", re.IGNORECASE))
    await admin.inspect("explanation")


async def test_a_members_plan_waits_for_an_approver_on_a_phone(as_role, site):
    member = await as_role("member")
    await expect(member["device"]).to_be_visible()
    await member.say(f"Open {site.page('/ledger', title='March ledger')}")
    await expect(member["approval-reasons"]).to_contain_text("Finance needs a second person")
    await member.fill({"Reason, for the approver (optional)": "Closing the month"})
    await member.inspect("needs-approval")
    await member["confirm"].click()
    await becomes(member.card, "awaiting_approval")
    await expect(member["approve"]).to_have_count(0)

    approver = await as_role("approver", "/approvals", viewport=PHONE, has_touch=True)
    await expect(approver["nav-approvals"]).to_have_text("Approvals1")
    await expect(approver["sentence"]).to_contain_text(site.url("/ledger"))
    await expect(approver["approval-reasons"]).to_contain_text("Finance needs a second person")
    await expect(approver["reason"]).to_have_text("Closing the month")
    await approver.fill({"Note (optional)": "Go ahead"})
    await approver.inspect("team-approval")
    assert site.requests == []
    await approver["approve"].tap()
    await expect(member["page-title"]).to_have_text("March ledger")
    await expect(member["approval"]).to_contain_text("Approved by Team lead")
    await approver["tab-decided"].tap()
    await expect(approver["approval"]).to_contain_text("Go ahead")
    await approver.inspect("decisions")
    assert site.count("/ledger") == 1


async def test_what_is_shared_is_read_only_and_leaves_with_its_share(as_role):
    member = await as_role("member")
    await member["conversation"].get_by_role("link").click()
    await expect(member["page-title"]).to_be_visible()
    await member.say("Open https://later.test")
    await member["conversation"].get_by_role("button").click()
    await member.page.get_by_role("menuitem", name="Share for troubleshooting").click()
    await member.field("Person").select_option(label="Service desk · Operator")
    await member.inspect("share")
    await member.button("Share").click()
    link = await member["copyable"].inner_text()

    operator = await as_role("operator", link.split("/app")[1])
    await expect(operator["page-title"]).to_have_text("March ledger")
    await becomes(operator.card, "proposed")
    await expect(operator["shared"]).to_contain_text("by Finance clerk")
    await expect(operator.page.get_by_test_id(re.compile("^(confirm|dismiss|composer)$"))).to_have_count(0)
    await operator.inspect("shared")
    await operator.link("Open this run").click()
    await expect(operator.page).to_have_title("Run · Surehand")
    await expect(operator["page-title"]).to_be_visible()

    await member.open("/settings/shares")
    await expect(member["share-row"]).to_contain_text("Last read")
    await member.inspect("shares")
    await member.confirm("End")
    await expect(operator["not-loaded"]).to_be_visible()
    assert "ledger" not in await operator.page.content()


async def test_an_operator_settles_an_unknown_outcome_and_stops_things(as_role, team_stack, site):
    member, approver = await as_role("member"), await as_role("approver")
    await expect(member["device"]).to_be_visible()
    site.hold("/pay")
    await member.run(f"Open {site.url('/pay')}\nOpen {site.url('/receipt')}")
    await becomes(member.card, "awaiting_approval")
    await approver.open("/approvals")
    await approver["approve"].click()
    await site.wait_for("/pay")
    team_stack.kill("device")
    await becomes(member.card, "unknown_outcome")
    await member.open("/runs/unknown")
    await expect(member["doubt"]).to_contain_text(site.url("/pay"))
    await member.inspect("own-doubt")

    operator = await as_role("operator", "/runs/unknown")
    await expect(operator["nav-runs"]).to_have_text("Runs1")
    await expect(operator["doubt"]).to_contain_text("browser.open_url")
    assert "/pay" not in await operator.page.content()
    await operator.fill({"How do you know?": "The payment is in the site's log"})
    await operator.inspect("others-doubt")
    await operator.button("It happened").click()
    await becomes(operator["doubt"], "settled")
    await expect(operator["nav-runs"]).to_have_text("Runs")

    await expect(member["step"].first).to_contain_text("Checked by Service desk: The payment is in the site's log")
    await member["plan-the-rest"].click()
    await expect(member["earlier"]).to_contain_text("/pay")
    await expect(member["dropped"]).to_have_count(0)
    await member["confirm"].click()
    await becomes(member.card, "awaiting_approval")

    await operator["tab-everyone"].click()
    await becomes(operator["run"].first, "awaiting_approval")
    await operator.inspect("everyones-runs")
    await operator.confirm("Stop")
    await becomes(member.card, "cancelled")
    await expect(member.card).to_contain_text("Service desk")
    assert (site.count("/pay"), site.count("/receipt")) == (1, 0)

    await operator["nav-devices"].click()
    await operator.confirm("Stop all devices")
    await expect(member["all-stopped"]).to_be_visible()
    await expect(member["all-stopped"].get_by_role("button")).to_have_count(0)
    await operator.inspect("all-stopped")
    await operator.button("Allow runs again").click()
    await expect(operator["all-stopped"]).to_have_count(0)
    assert call(team_stack, "GET", "/installation/stop")["stopped_at"] is None


async def test_an_auditor_searches_exports_and_verifies(as_role):
    auditor = await as_role("auditor")
    await expect(auditor["entry"]).to_have_count(50)
    await auditor.inspect("audit")
    await auditor.button("Show more").click()
    await expect(auditor["entry"].nth(50)).to_be_visible()
    today = await auditor.page.evaluate("new Date().toLocaleDateString('sv')")
    await auditor.fill({"Action": "task", "To": today})
    await auditor.field("Person").select_option(label="Service desk")
    await auditor.button("Search").click()
    await expect(auditor["entry"]).to_have_text([re.compile("Settled an unknown outcome.*happened=true", re.I)])
    _, row = (await auditor.download(auditor.link("Export these"))).splitlines()
    assert "task.resolved" in row

    await auditor.button("Verify").click()
    await auditor.button("Verify").click()
    await becomes(auditor["verdict"], "intact")
    await auditor.inspect("verified")
    position, _ = (await auditor["copyable"].inner_text()).split(":")
    await auditor.fill({"Head from an earlier check (optional)": f"{position}:{'0' * 64}"})
    await auditor.button("Verify").click()
    await becomes(auditor["verdict"], "rewritten")

    await auditor.open("/team/policy")
    await expect(auditor["rule"]).to_have_count(2)
    await expect(auditor.page.get_by_role("main").get_by_role("button")).to_have_text(["Why was this refused?"])


async def test_secrets_webhooks_and_retention_reach_the_server(admin, team_stack, site):
    await admin.open("/settings/secrets")
    await admin.button("New secret").click()
    await admin.fill({"Name": "erp", "Value": "canary value", "Sites": "erp.test，sso.test", "Programs": "excel.exe"})
    await admin.button("Save").click()
    await expect(admin["secret"]).to_contain_text("erp.testsso.testexcel.exe")
    assert "canary" not in await admin.page.content()
    await admin.inspect("secrets")

    await admin["tab-notices"].click()
    await admin.field("A run finished").check()
    await admin.button("Save").click()
    await expect(admin.page.get_by_text("Saved.")).to_be_visible()
    assert "run_finished" in call(team_stack, "GET", "/account/notices")["kinds"]
    await admin.inspect("emails")

    await admin.open("/team/notifications")
    await admin.button("Add a webhook").click()
    await admin.page.get_by_role("radio", name="Other").click()
    await admin.fill({"Name": "Operations", "Address": site.url("/hook")})
    await admin.button("Add").click()
    await expect(admin["copyable"]).to_contain_text("whsec_")
    await admin.button("Done").click()
    await admin.button("Send a test").click()
    await expect(admin["delivery"]).to_contain_text("HTTP_404")
    site.serve("/hook")
    await admin.button("Send a test").click()
    await becomes(admin["delivery"], "sent")
    await admin.inspect("webhooks")

    await admin["tab-retention"].click()
    await admin.fill({"Conversations (days)": "90", "Screenshots (days)": ""})
    await admin.inspect("retention")
    await admin.button("Save").click()
    await expect(admin.page.get_by_role("dialog").get_by_role("listitem")).to_have_text(
        ["Conversations older than 90 days"]
    )
    await admin.button("Save and delete").click()
    await expect(admin.page.get_by_text("Saved.")).to_be_visible()
    kept = call(team_stack, "GET", "/retention")
    assert (kept["conversations"], kept["screenshots"], kept["runs"]) == (90, None, None)


async def test_joining_from_another_machine_with_the_servers_answers_scripted(admin, team_stack):
    """This stack serves only loopback and builds no bundle, so its reach and its install line are stand-ins."""
    await admin["nav-settings"].click()
    await admin.button("Show a QR code").click()
    await expect(admin["loopback"]).to_be_visible()
    reach = {
        "url": "https://pc.test",
        "authority_url": "http://pc.test/x.crt",
        "authority_fingerprint": "AB:" * 31 + "AB",
    }
    await admin.page.route("**/api/v1/reach", lambda route: route.fulfill(json=reach))
    await admin.page.reload()
    async with admin.page.expect_request("**/qr-codes") as drawn:
        await admin.button("Show a QR code").click()
    await expect(admin["qr-sign-in"]).to_be_visible()
    assert (await drawn.value).post_data_json["text"].startswith(f"{team_stack.url}/app/sign-in#")
    await admin.inspect("phone")

    asked, is_built = [], False
    line = f"& {{ {'$ErrorActionPreference=Stop; ' * 30}}}"

    async def build(route):
        if route.request.method == "GET":
            return await route.continue_()
        asked.append(route.request.post_data_json)
        if not is_built:
            error = {"code": "BUNDLE_BUILDING", "message": "", "correlation_id": "", "details": {}}
            return await route.fulfill(status=409, json={"error": error})
        made = await route.fetch(post_data=json.dumps(asked[-1] | {"system": None}))
        return await route.fulfill(json=await made.json() | {"install_line": line})

    await admin.page.route("**/device-invitations", build)
    await admin.open("/devices/codes")
    await admin.button("Add a device").click()
    await admin.page.get_by_role("radio", name="A group of them").click()
    await admin.fill({"Number of devices": "40", "Group (optional)": "finance"})
    await admin.inspect("add-devices")
    async with admin.page.expect_response("**/device-invitations"):
        await admin.button("Get the install line").click()
    await expect(admin["building"]).to_be_visible()
    is_built = True
    await expect(admin["copyable"]).to_have_text(line)
    assert asked[0] == asked[-1] == {"count": 40, "group": "finance", "system": "windows"}
    await admin.inspect("install-line")
    await admin.button("Done").click()
    await expect(admin["code"]).to_contain_text("0 of 40 used")
    await admin.confirm("Revoke")
    await expect(admin["code"]).to_have_count(0)


async def test_a_recovered_account_sets_a_password_and_a_new_role_changes_its_pages(admin, open_console, team_stack):
    recovered = team_stack.cli("people", "recover", "approver@team.test")
    approver = await open_console(team_stack)
    await approver.page.goto(re.search(r"http\S+#\S+", recovered.stdout)[0])
    await approver["no-password"].get_by_role("link").click()
    await approver.button("Set a password").click()
    await approver.fill({"New password": PASSWORD, "New password again": PASSWORD})
    await approver.button("Save").click()
    await expect(approver.button("Change the password")).to_be_visible()
    await expect(approver["no-password"]).to_have_count(0)

    await approver.open("/approvals/decided")
    await expect(approver["sentence"].last).to_contain_text("/ledger")
    await admin["nav-team"].click()
    await admin.choose("Actions for Team lead", "Change the name or role")
    await admin.field("Role").select_option("auditor")
    await admin.button("Save").click()
    await expect(approver["not-for-role"]).to_be_visible()
    await expect(approver["nav-chat"]).to_have_count(0)
    assert "ledger" not in await approver.page.content()


async def test_losing_a_grant_and_then_the_account_clears_the_screen(admin, as_role):
    member = await as_role("member", "/runs")
    await member["run"].last.get_by_role("link").click()
    await expect(member["page-title"]).to_have_text("March ledger")

    await admin.open("/devices/grants")
    await admin.confirm("Revoke")
    await expect(member["withheld"]).to_contain_text("Your access to local has ended")
    await becomes(member.card, "succeeded")
    await expect(member["artifact"]).to_have_count(0)
    assert "March ledger" not in await member.page.content()
    await member.inspect("withheld")

    await admin["nav-team"].click()
    await admin.choose("Actions for Finance clerk", "Disable")
    await admin.button("Disable").click()
    await becomes(member["signed-out"], "ended")
    assert "ledger" not in await member.page.content()
    await becomes(admin["person"].filter(has_text="Finance clerk"), "disabled")
    await admin.inspect("people")

    await admin["nav-devices"].click()
    await admin["device-row"].get_by_role("link").click()
    await admin.choose("Edit", "Hand over")
    await admin.field("New owner").select_option(label="Service desk · Operator")
    await admin.button("Hand over").click()
    await expect(admin["device-facts"]).to_contain_text("OwnerService desk")
