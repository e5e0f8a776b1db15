import dataclasses
import random
from typing import Annotated

import pytest

from surehand.capabilities.catalogue import Catalogue
from surehand.capabilities.declaration import Params, Typed
from surehand.capabilities.schemas import Place
from surehand.capabilities.sentences import sentence_for, slots_of
from surehand.contracts.base import Text
from surehand.contracts.errors.planner import AmbiguousCommand, NotACommand
from surehand.contracts.limits import Limits
from surehand.contracts.plans import plain
from surehand.planner.commands.phrases import Phrase
from surehand.planner.commands.reading import Commands

CATALOGUE = Catalogue.installed()
COMMANDS = Commands(CATALOGUE, Limits())
EXAMPLE = ("browser.open_url", {"url": "https://example.com"})


def read(message, commands=COMMANDS):
    return [(step.capability, step.params) for step in commands.read(message).draft.steps]


def typing(text, title="Notes"):
    return "desktop.type", {"text": text, "window": {"title": title}}


def clicking(title="Notes", **target):
    return "desktop.click", {"target": target, "window": {"title": title}}


def declared(id, params, en):
    return dataclasses.replace(CATALOGUE["browser.open_url"], id=id, params=params, phrases=(Text(en=en, zh=en),))


@pytest.mark.parametrize(
    "message",
    [
        "open https://example.com",
        "  OPEN   example.com.  ",
        "Please, go to example.com",
        "ｏｐｅｎ\u3000example.com",
        'open "example.com".',
        "请打开example.com。",
        "打 开\u3000「example.com」",
        "１、访问“https://example.com”",
        "- open example.com\r\n",
    ],
)
def test_ways_to_write_one_command(message):
    assert read(message) == [EXAMPLE]


@pytest.mark.parametrize(
    ("message", "step"),
    [
        ("open localhost:8123", ("browser.open_url", {"url": "http://localhost:8123"})),
        ("Type Hello,  World! in Notes.", typing("Hello,  World!")),
        ("在Notes中输入你好，ＡＢＣ。", typing("你好，ＡＢＣ。")),
        ("在Notes中输入“你好”。", typing("你好")),
        ('type "log into the bank in town" in Notes', typing("log into the bank in town")),
        ("type 「say “yes”」 in Notes", typing("say “yes”")),
        ('type "one\ntwo" in Notes', typing("one\ntwo")),
        ('type a 5" disk in Notes', typing('a 5" disk')),
        ("type 007 in Notes", typing("007")),
        ("type a⟨↵⟩b⟨U+200B⟩⟨U+FFFFFF⟩ in Notes", typing("a\nb\u200b⟨U+FFFFFF⟩")),
        ("type inside in Inbox", typing("inside", "Inbox")),
        ("在 Notes 中点击 Save as...", clicking(text="Save as...")),
        ('click OK in "Acme Inc."', clicking("Acme Inc.", text="OK")),
        ("click Edit near Total in Notes", clicking(text="Edit", near="Total")),
        ('click row 2，column "3" in Notes', clicking(cell={"row": 2, "column": "3"})),
        ("click Sign in on the page", ("browser.click", {"target": {"text": "Sign in"}})),
        ("double click A on the page", ("browser.double_click", {"target": {"text": "A"}})),
        ("press Ctrl ＋ S on the page", ("browser.press", {"keys": ["ctrl", "s"]})),
        ("press Esc on the page.", ("browser.press", {"keys": ["escape"]})),
        ("在A中向下滚动３格", ("desktop.scroll", {"window": {"title": "A"}, "direction": "down", "notches": 3})),
        ("move the window A to B to -5, 8.", ("desktop.place", {"window": {"title": "A to B"}, "x": -5, "y": 8})),
        ("列出窗口。", ("desktop.list_windows", {})),
    ],
)
def test_values_are_kept_exactly_or_converted_by_type(message, step):
    assert read(message) == [step]


def test_each_line_is_a_step():
    assert read("1. open example.com\n\n2) please type hi in Notes\n（3）打开 example.com") == [
        EXAMPLE,
        typing("hi"),
        EXAMPLE,
    ]


def test_one_bad_line_refuses_them_all():
    with pytest.raises(NotACommand, match="line 2 is not one"):
        read("open example.com\nmake it so")


@pytest.mark.parametrize(
    ("message", "nearest"),
    [("opn example.com", "Try: Open <url>"), ("click Save", "Try: Click <target text>"), ("please", "Try: ")],
)
def test_what_is_no_command_gets_the_nearest_ones(message, nearest):
    with pytest.raises(NotACommand, match=f"No model is in use.*{nearest}"):
        read(message)


@pytest.mark.parametrize("message", ["openexample.com", "open", "list windows now", "type in Notes", "你好"])
def test_a_phrase_must_fit_the_whole_line(message):
    with pytest.raises(NotACommand):
        read(message)


def test_only_offered_commands_are_suggested():
    with pytest.raises(NotACommand) as refused:
        COMMANDS.read("opn example.com", offered={"desktop.list_windows"})
    assert refused.value.message.zh.endswith("可以试试：列出窗口")


def test_two_ways_to_cut_a_line_are_both_shown():
    with pytest.raises(AmbiguousCommand, match=r"Click “Sign” in “in Bank”.*, or Click “Sign in” in “Bank”"):
        read("click Sign in in Bank")


class Counted(Params):
    count: int


class Named(Params):
    name: Annotated[str, Typed(str.upper)] | None = None


def test_between_two_capabilities_words_decide_then_validity():
    capabilities = [
        declared("a.count", Counted, "Fetch {count}"),
        declared("a.name", Named, "Fetch {name}"),
        declared("a.page", Counted, "Fetch page {count}"),
    ]
    commands = Commands(Catalogue(capabilities), Limits())
    assert read("fetch page 2", commands) == [("a.page", {"count": 2})]
    assert read("fetch page two", commands) == [("a.page", {"count": "two"})]
    assert read("fetch two", commands) == [("a.name", {"name": "TWO"})]
    with pytest.raises(AmbiguousCommand, match=r"a\.count.*a\.name"):
        read("fetch 2", commands)


@pytest.mark.parametrize(
    ("opening", "filler"),
    [("type ", "a into b near c in "), ("在", "中向靠近的输入"), ("type a", " "), ("click ", "“"), ("", "截屏\n")],
)
def test_the_longest_message_is_cut_in_few_ways(opening, filler, monkeypatch):
    made = []
    params = Phrase.params
    monkeypatch.setattr(Phrase, "params", lambda phrase, values: made.append(1) or params(phrase, values))
    message = (opening + filler * Limits().message_chars)[: Limits().message_chars - 1] + "z"
    try:
        assert len(read(message)) == Limits().steps + 1
    except (AmbiguousCommand, NotACommand) as error:
        assert len(str(error)) < 1000
    assert len(made) <= Limits().steps + 1


PLAIN = ["Q3", "zebra", "Ünï", "财务", "報表", "a/b", "x_y", "(S)", "50%", "🙂", "⟨", "\u200b", "\n", "\t", "ＡＢ"]
TRICKY = [*PLAIN, "in", "near", "into", "on the page", "to", ",", "中点击", "的", ".", "。", "7", "please", '"', " "]


def value_for(place, items, chance, words):
    if choices := [choice for shape in place.shapes for choice in shape.get("enum", ())]:
        return chance.choice(choices)
    if "array" in place.types:
        return [value_for(items, None, chance, words) for _ in range(chance.randint(1, 3))]
    if "integer" in place.types and ("string" not in place.types or chance.random() < 0.5):
        return chance.randint(50, 200)
    if place.types == {"number"}:
        return chance.randint(1, 99) / 4
    return "~" + " ".join(chance.choices(words, k=chance.randint(1, 4)))


def params_for(capability, phrase, chance, words):
    params = {}
    for slot in slots_of(phrase):
        parent = params
        for name in slot[:-1]:
            parent = parent.setdefault(name, {})
        place, items = Place.of(capability.params, slot), Place.of(capability.params, (*slot, 0))
        parent[slot[-1]] = value_for(place, items, chance, words)
    return params


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_card_sentence_types_back(language):
    chance = random.Random(7)
    for capability in CATALOGUE.values():
        for phrase in capability.phrases * 8:
            params = params_for(capability, phrase, chance, PLAIN)
            sentence = sentence_for(dataclasses.replace(capability, phrases=(phrase,)), capability.id, params)
            assert read(plain(sentence, language)) == [(capability.id, params)], plain(sentence, language)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_quotes_protect_any_value_in_every_phrase(language):
    chance = random.Random(11)
    for capability in CATALOGUE.values():
        for phrase in capability.phrases * 8:
            params = params_for(capability, phrase, chance, TRICKY)
            typed = phrase.say(language)
            for slot in slots_of(phrase):
                value = params
                for name in slot:
                    value = value[name]
                written = "+".join(value) if isinstance(value, list) else value
                written = f"“{written.replace('⟨', '⟨U+27E8⟩')}”" if isinstance(written, str) else str(written)
                typed = typed.replace(f"{{{'.'.join(slot)}}}", written)
            assert read(typed) == [(capability.id, params)], typed
