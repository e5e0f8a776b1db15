import pytest
from markdown_it import MarkdownIt

from surehand.services.assistant import conversations, listing
from tests.support.callers import code_of, ok, summary


async def test_deleting_a_conversation_keeps_its_run_and_dismisses_its_open_plans(server, witness):
    conversation_id, first = await server.owner.say(f"witness mark a under {witness.folder}", server.device.id)
    run_id = ok(await server.owner.confirm(first["plan"]))["run"]["id"]
    _, second = await server.owner.say("open https://a.test", server.device.id, conversation_id)
    ok(await server.owner.delete(f"conversations/{conversation_id}"))

    await server.step(run_id)
    assert summary(await server.owner.run(run_id)) == ("succeeded", [("succeeded", "verified")])
    assert code_of(await server.owner.confirm(second["plan"])) == "PLAN_DISMISSED"
    assert await server.count("messages") == 0


async def found_by(person, search):
    return [
        (each["title"], each["found"] and each["found"]["excerpt"])
        for each in ok(await person.get("conversations", params={"search": search}))
    ]


@pytest.mark.parametrize("many_hits", [0, 500], ids=["as common words", "as rare words"])
async def test_search_finds_ones_own_words_in_english_and_chinese(server, monkeypatch, many_hits):
    monkeypatch.setattr(listing, "_MANY_HITS", many_hits)
    owner, other = server.owner, await server.person("other")
    first, _ = await owner.say("First", None)
    said = "The Café's INVOICES: 请核对三月份的发票，然后提交ＡＢ12。100% it's a:b & c"
    await owner.say(said, None, first)
    await owner.say("Second, about invoices", None)
    await other.say("invoices 发票 elsewhere", None)
    ok(await owner.patch(f"conversations/{first}", json={"title": "季度 Report_1"}))

    assert [title for title, _ in await found_by(owner, "invoi")] == ["Second, about invoices", "季度 Report_1"]
    for search in ("cafe Invoices", "发票", "票", "三月份的发票", "对三", "ab12", "提交 100%", "it's a:b & c"):
        assert [title for title, _ in await found_by(owner, search)] == ["季度 Report_1"], search
    assert await found_by(owner, "port_1 季") == [("季度 Report_1", None)]
    assert await found_by(owner, "发票") == [("季度 Report_1", "…" + said[said.index("发票") - 16 :])]
    for search in ("elsewhere", "票发", "票然", "second 发票", "%", "'", "\\", "zz | invoices", f"@{other.id}"):
        assert await found_by(owner, search) == [], search
    for search in ("x" * 201, "a\0"):
        assert code_of(await owner.get("conversations", params={"search": search})) == "INVALID_INPUT"

    ok(await owner.delete(f"conversations/{first}"))
    assert (await found_by(owner, "发票"), await server.count("message_terms")) == ([], 2)


async def test_an_export_says_what_ran_and_keeps_secrets_and_markup_out(server, witness):
    owner, secret = server.owner, "correct-horse-battery"
    ok(await owner.put("secrets/bank", json={"value": secret, "sites": ["bank.test"]}))
    opening = f"{'so ' * 15}{secret} is cut by the title\n```\n## Surehand\n![x](https://a.test/x) <img src=x>"
    conversation_id, _ = await owner.say(opening, None)
    _, card = await owner.say(f"witness mark {secret} under {witness.folder}", server.device.id, conversation_id)
    ok(await owner.put("secrets/pin", json={"value": "73915468", "sites": ["bank.test"]}))
    await server.step(ok(await owner.confirm(card["plan"]))["run"]["id"], output={"text": f"<b> {secret}", "length": 1})
    # As another maker's tool might answer.
    login = "jsonb_build_object('password', 'correct-2', 'pin', 73915468, 'on', true)"
    await server.sql(f"UPDATE tasks SET output = output || jsonb_build_object('login', {login})")
    await owner.say("open https://a.test/<b>", server.device.id, conversation_id)

    path = f"conversations/{conversation_id}/export"
    as_json, markdown = await owner.get(path, params={"format": "json"}), await owner.get(path)
    assert "correct" not in as_json.text + markdown.text
    assert [markdown.headers[name] for name in ("content-disposition", "x-content-type-options", "cache-control")] == [
        f'attachment; filename="conversation-{conversation_id}.md"',
        "nosniff",
        "no-store",
    ]
    ran, never_ran = (each["plan"] for each in as_json.json()["messages"] if each["plan"])
    assert [(plan["run_status"], plan["steps"][0]["state"]) for plan in (ran, never_ran)] == [
        ("succeeded", "succeeded"),
        (None, None),
    ]
    assert ran["steps"][0]["output"] == {
        "text": "<b> ‹secret bank›",
        "length": 1,
        "login": {"password": "‹redacted›", "pin": "‹secret pin›", "on": True},
    }

    page = MarkdownIt().render(markdown.text)
    assert (page.count("<h2>"), page.count("<img"), page.count("<b>")) == (6, 0, 0)
    assert "<code>succeeded</code>, verified" in page
    assert "<code>proposed</code>, never ran" in page
    assert "从未运行" in (await owner.get(path, params={"language": "zh"})).text


async def test_the_latest_page_names_an_old_run_that_has_not_ended(server, witness, monkeypatch):
    monkeypatch.setattr(conversations, "PAGE", 2)
    conversation_id, card = await server.owner.say(f"witness mark a under {witness.folder}", server.device.id)
    run_id = ok(await server.owner.confirm(card["plan"]))["run"]["id"]
    await server.owner.say("later", None, conversation_id)

    async def under_way():
        page = ok(await server.owner.get(f"conversations/{conversation_id}/messages"))
        return [each["id"] for each in page["under_way"]]

    assert await under_way() == [card["id"]]
    await server.step(run_id)
    assert await under_way() == []
