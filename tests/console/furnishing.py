"""A small finance office on the in-process server: something believable on every page.

The model is scripted. The chat's steps run in a real browser, and the other devices only report scripted results.
"""

import asyncio
import random
from datetime import UTC, datetime, timedelta
from pathlib import Path
from uuid import uuid4

from surehand.contracts.models import Purpose
from surehand.models import ModelCall, User
from surehand.services.audit import chain
from surehand.services.identity import credentials
from surehand.services.restoring import epochs
from tests.console.joining import NAMES
from tests.support.automating import confirm, saved
from tests.support.callers import eventually, ok
from tests.support.chatting import Chat
from tests.support.fleets import Office
from tests.support.in_process_device import worker_of
from tests.support.knowledge import add_skill, skill_md, upload
from tests.support.model_server import answer, step
from tests.support.models import add_model, use_model
from tests.support.tabling import Table
from tests.support.team import grant, set_rules

PORTAL = "https://finance.example.com"

NOT_LOADED = {"en": "The page did not load within 30 s.", "zh": "网页在 30 秒内未能加载。"}
MISSED = {"state": "failed", "effect": "none", "error": {"code": "PAGE_NOT_LOADED", "message": NOT_LOADED}}
WENT_SILENT = {"en": "The device went silent after the step began.", "zh": "步骤开始后，设备失去了联系。"}
IN_DOUBT = {"state": "unknown_outcome", "effect": "unknown", "error": {"code": "NO_REPORT", "message": WENT_SILENT}}
SHOWN = {"url": f"{PORTAL}/claims", "title": "Expense claims", "tab": 1}

CLAIM = {
    "name": "File an expense claim",
    "description": "Enters one claim in the finance portal.",
    "inputs": {
        "claim": {"label": "Claim"},
        "department": {"label": "Department"},
        "amount": {"label": "Amount", "type": "number"},
    },
    "steps": [
        step("browser.open_url", url={"$text": PORTAL + "/claims/{claim}?for={department}"}),
        step("browser.fill", target={"text": "Amount"}, text={"$input": "amount"}),
        step("browser.click", target={"text": "File claim"}),
    ],
}
NOTICE = {"name": "Show the month-end notice", "steps": [step("browser.open_url", url=f"{PORTAL}/month-end")]}
PAYMENT = (
    step("browser.open_url", url=f"{PORTAL}/payments/INV-2042"),
    step("browser.fill", target={"text": "Amount"}, text="1180.00"),
    step("browser.click", target={"text": "Release payment"}),
)
INVOICES = """<style>body{margin:0;font:22px system-ui,sans-serif;color:#1d2733;background:#f5f7f9}
header{padding:22px 60px;background:#17494d;color:#fff;font-weight:600}main{padding:20px 60px}
input,button{font:inherit;padding:10px 18px;margin-left:14px;border:1px solid #9aa7b2;border-radius:6px}
button{background:#17494d;color:#fff}table{width:100%;margin-top:30px;border-collapse:collapse;background:#fff}
td,th{padding:16px;text-align:left;border-bottom:1px solid #dde3e8}</style>
<header>Finance portal</header><main><h1>Open invoices</h1><label>Month <input></label>
<button onclick="rows.hidden = false">Show</button><table id=rows hidden><tr><th>Invoice<th>For<th>Due<th>Amount
<tr><td>INV-2041<td>Paper<td>14 March<td>312.40<tr><td>INV-2042<td>Freight<td>21 March<td>1180.00
<tr><td>INV-2047<td>Cleaning<td>28 March<td>640.00</table></main>"""
GIVEN_WORDS = " ".join([Path(__file__).read_text("utf-8"), *NAMES.values()])


class Furnished:
    """`samples` has, by route, the name and address of each page of it that is worth a look."""

    def __init__(self, server):
        self.server, self.owner, self.device = server, server.owner, server.device
        self.samples = {}

    def _sample(self, route, name, its_id):
        self.samples.setdefault(route, {})[name] = f"{route.partition(':')[0]}{its_id}"

    async def fill(self, model, site, mcp_url, folder, fleet_size):
        await self.team()
        await self.fleet(fleet_size)
        await self.tables()
        await self.schedules()
        await self.models(model)
        await self.chat(model, site, folder)
        await self.waiting_for_people()
        await self.toolbox(mcp_url)
        await self.server.drain(chain.extend)
        return self

    async def restore(self):
        """That ends every sign-in, so it returns a link for the owner."""
        async with self.server.store.transaction() as tx:
            await epochs.start(tx, "operator", tx.now - timedelta(hours=9))
        async with self.server.store.transaction() as tx:
            return credentials.new_sign_in_link(tx, await tx.db.get_one(User, self.owner.id)).url

    async def team(self):
        server, owner = self.server, self.owner
        self.people = {role: await server.person(name, role) for role, name in NAMES.items()}
        await server.sql("UPDATE users SET name = 'IT admin' WHERE id = :id", id=owner.id)
        await server.sql("UPDATE users SET email = role || '@example.com' WHERE id <> :id", id=owner.id)
        ok(await owner.patch(f"devices/{self.device.id}", json={"name": "FINANCE-01", "groups": ["finance"]}))
        await server.sql("UPDATE devices SET platform = 'win32', last_seen_at = now() + interval '1 day'")
        await server.sql("UPDATE credentials SET name = 'Command line' WHERE name = 'test'")
        await grant(server, self.people["member"], "browser.*", "desktop.*")
        invited = {"name": "Payroll clerk", "email": "payroll@example.com"}
        ok(await owner.post("invitations", json=invited))
        ok(await owner.post("device-invitations", json={"count": 20, "group": "warehouse"}))
        await set_rules(
            server,
            {"effect": "deny", "sites": ["bank.example.com"], "note": "Banking is done by hand"},
            {
                "effect": "ask",
                "roles": ["member"],
                "capabilities": ["browser.click"],
                "note": "Payments need a second person",
            },
        )
        self._sample("/devices/:id", "device", self.device.id)

    async def fleet(self, size):
        office = await Office(self.server).of(size)
        await office.set_online(False, size * 2 // 3 - 1)
        terms = {"group": "office", "wave_size": size // 3, "concurrency": size // 8 + 1, "max_failures": 3}
        self.notice = await saved(self.owner, NOTICE)
        fleet = ok(await self.owner.post("fleets", json={"routine_id": self.notice, **terms}))
        ok(await confirm(self.owner, fleet["mandate"]))
        office.id, finished = fleet["id"], 0
        while (running := await office.running()) and finished < size // 2:
            for number in running:
                await office.finish(number, **(MISSED if number == size // 6 else {"output": SHOWN}))
            finished += len(running)
        self._sample("/fleets/:id", "fleet", office.id)

    async def tables(self):
        routine = await saved(self.owner, CLAIM)
        self._sample("/routines/:id", "routine", routine)
        for kind in ("tables", "schedules", "fleets"):
            self.samples[f"/{kind}/new"] = {f"{kind}-new": f"/{kind}/new?routine={routine}"}
        departments = ("Sales", "Logistics", "Support")
        rows = "".join(f"\nC-{1040 + n},{departments[n % 3]},{n * 37 % 400 + 18}.50" for n in range(12))
        options = {"file_name": "march-claims.csv", "key": "Claim"}
        table = await Table.confirmed(self.server, routine, f"Claim,Department,Amount{rows}", **options)
        for number in range(2):
            await table.drive()
            if number:
                ok(await self.owner.post(f"tables/{table.id}/pause"))
            for _ in CLAIM["steps"]:
                ok(await self.device.report(*await table.permit(), output=SHOWN))
        assert await table.run() == ("paused", None)
        self._sample("/tables/:id", "table-paused", table.id)

    async def schedules(self):
        terms = {"routine_id": self.notice, "device_id": self.device.id, "time_zone": "Europe/Berlin"}
        schedule = ok(await self.owner.post("schedules", json={**terms, "when": "mon, thu at 08:30"}))
        ok(await confirm(self.owner, schedule["mandate"]))
        self._sample("/schedules/:id", "schedule", schedule["id"])
        self.samples["/schedules/new"]["schedule-edit"] = f"/schedules/new?from={schedule['id']}"
        member = self.people["member"]
        terms |= {"routine_id": await saved(member, NOTICE), "when": "monthly on the last day at 17:00"}
        ok(await confirm(member, ok(await member.post("schedules", json=terms))["mandate"]))

    async def models(self, model):
        await use_model(self.server, model)
        await add_model(self.server, model, name="scripted-vision", purpose="vision", images=True)
        chance, now = random.Random(9), datetime.now(UTC)
        async with self.server.store.transaction() as tx:
            for name, purpose, most in (
                ("scripted", Purpose.MAIN, 90_000),
                ("scripted-vision", Purpose.VISION, 30_000),
            ):
                configuration = {"configuration_id": uuid4(), "model": name, "purpose": purpose, "shared": True}
                for at in (now - timedelta(days=day, minutes=5) for day in range(30)):
                    tokens = chance.randrange(most // 3, most) // (6 if at.weekday() > 4 else 1)
                    counts = {
                        "input_tokens": tokens - 300,
                        "output_tokens": 300,
                        "charged_tokens": tokens,
                        "cost": tokens * 3,
                    }
                    times = {"at": at, "deadline": at, "ended_at": at}
                    tx.db.add(
                        ModelCall(
                            owner_id=self.owner.id, provider=model.url, images=0, **configuration, **counts, **times
                        )
                    )
        ok(await self.owner.put("model-budgets", json={"scope": "installation", "tokens": 1_000_000}))

    async def chat(self, model, site, folder):
        address = site.page("/invoices", INVOICES, title="Open invoices").replace("127.0.0.1", "finance.localhost")
        steps = (
            step("browser.open_url", url=address),
            step("browser.fill", target={"text": "Month"}, text="March"),
            step("browser.click", target={"text": "Show"}, expect={"text": "Invoice"}),
            step("browser.read_table"),
        )
        model.script(
            answer("I will open the list, filter it to March and read it.", *steps, title="Read March's invoices"),
            answer("Three invoices are open for March, **2,132.40** in all. The largest is INV-2042, for freight."),
            answer("This releases **1,180.00** for freight. Please check the amount.", *PAYMENT, title="Pay INV-2042"),
        )
        chat = Chat(self.server, self.owner, self.device)
        plan = (await chat.ask("Which invoices are still open for March?"))["plan"]
        run_id = ok(await (await self.server.browser_of(self.owner)).confirm(plan))["run"]["id"]
        async with worker_of(self.server, folder) as worker:
            uploading = asyncio.create_task(worker.outbox.run())
            for _ in steps:
                await worker.finish(run_id)
            await worker.outbox.drain()
            uploading.cancel()
        assert (await self.owner.run(run_id))["run"]["status"] == "succeeded"
        await chat.go_on()
        self._sample("/chat/:id?", "chat-done", chat.conversation_id)
        self._sample("/runs/:id", "run", run_id)
        share = {"reader_id": str(self.people["operator"].id), "conversation_id": chat.conversation_id}
        ok(await self.owner.post("shares", json=share))

        chat = Chat(self.server, self.owner, self.device)
        await chat.ask("Pay the freight invoice INV-2042")
        self._sample("/chat/:id?", "chat-plan", chat.conversation_id)

    async def waiting_for_people(self):
        server, owner, member = self.server, self.owner, self.people["member"]
        in_doubt = await owner.start(self.device.id, *PAYMENT[::2], title="Release the payment for INV-2039")
        await server.step(in_doubt, output=SHOWN)
        await server.step(in_doubt, **IN_DOUBT)
        self._sample("/runs/:id", "run-in-doubt", in_doubt)
        for title in ("Pay INV-2040", "Pay INV-2042"):
            plan = ok(await member.propose(self.device.id, *PAYMENT, title=title))
            ok(await member.post(f"plans/{plan['id']}/confirm", json={"digest": plan["digest"], "reason": "Due today"}))
            await server.advance(ok(await member.get(f"plans/{plan['id']}"))["run_id"])
        first = next(each for each in ok(await owner.get("approvals")) if each["plan"]["title"] == "Pay INV-2040")
        ok(await owner.decide(first["approval"], approve=False, note="This one was paid last week"))
        conversation_id, _ = await member.say(f"Open {PORTAL}/claims", self.device.id)
        ok(await member.post("shares", json={"reader_id": str(owner.id), "conversation_id": conversation_id}))
        self._sample("/shared/:id", "shared-chat", conversation_id)
        agent = await server.token_of(owner, "mcp", name="Reporting agent")
        call = {
            "name": "browser_open_url",
            "arguments": {"call_id": "1", "device": "FINANCE-01", "params": {"url": f"{PORTAL}/reports"}},
        }
        message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}
        accept = {"Accept": "application/json, text/event-stream"}
        # It waits for a confirmation that never comes.
        asking = asyncio.create_task(agent.post(f"{server.url}/mcp", json=message, headers=accept))
        await eventually(lambda: server.count("agent_calls"), "the agent's plan")
        asking.cancel()

    async def toolbox(self, mcp_url):
        owner = self.owner
        for name in ("march-claims.csv", "reports/open-invoices.csv"):
            ok(await owner.put(f"workspace/files/{name}", content=b"Invoice,Amount\nINV-2041,312.40\n" * 90))
        ok(await owner.post("notes", json={"text": "The month closes on the 28th.", "pinned": True}))
        ok(await owner.post("notes", json={"text": "Freight is booked to cost centre 410."}))
        ok(await upload(owner, "Expense policy.md", "# Travel\n\nReceipts are due within thirty days.", shared=True))
        ok(await add_skill(owner, skill_md("close-the-month", "The order in which the ledgers are closed.")))
        ok(await owner.post("scripts", json={"code": "return 312.40 + 1180 + 640"}))
        task = {"id": str(uuid4()), "text": "Check that the bank statement has arrived.", "device_id": None}
        task["at"] = (datetime.now(UTC) + timedelta(hours=20)).isoformat()
        ok(await owner.post(f"conversations/{ok(await owner.post('conversations'))['id']}/background-tasks", json=task))
        ok(
            await owner.put(
                "secrets/portal-password", json={"value": "not a real one", "sites": ["finance.example.com"]}
            )
        )
        ok(await owner.post("mcp-servers", json={"name": "tracker", "http": {"url": mcp_url}}))
        ok(await owner.post("webhooks", json={"name": "Finance channel", "format": "generic", "url": mcp_url}))
