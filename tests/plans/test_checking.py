from typing import Annotated

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from pydantic import create_model

from surehand.capabilities.catalogue import Catalogue
from surehand.capabilities.checking import check_plan, read_draft
from surehand.capabilities.declaration import Sensitive
from surehand.capabilities.schemas import Place
from surehand.capabilities.sentences import sentence_for
from surehand.contracts.errors.runs import PlanInvalid
from surehand.contracts.limits import Limits
from surehand.contracts.plans import plain
from surehand.contracts.references import Reference
from tests.support.witness import surehand_witness

CATALOGUE = Catalogue([*Catalogue.installed().values(), *surehand_witness.CAPABILITIES])


def check(*steps, **plan):
    return check_plan(read_draft({"steps": list(steps), **plan}), CATALOGUE, Limits())


def refusal(*steps, **plan):
    with pytest.raises(PlanInvalid) as caught:
        check(*steps, **plan)
    return str(caught.value)


def opening(url, **step):
    return {"capability": "browser.open_url", "params": {"url": url}, **step}


def marking(text, **step):
    return {"capability": "witness.mark", "params": {"folder": "f", "text": text}, **step}


def nested(depth):
    return {"a": nested(depth - 1)} if depth else 1


def test_the_plan_in_the_readme_style_gets_ids_versions_and_timeouts():
    steps = check(
        opening("https://example.com", id="page"),
        {"capability": "desktop.type", "params": {"window": {"title": "Notes"}, "text": {"$from": "page.title"}}},
        {
            "capability": "desktop.click",
            "params": {"window": {"title": "Notes"}, "target": {"text": "Save"}, "expect": {"text": "Saved"}},
            "timeout_s": 5,
        },
    )
    assert [(step.id, step.version, step.timeout_s) for step in steps] == [
        ("page", 1, 30),
        ("step2", 1, 30),
        ("step3", 1, 5),
    ]


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ([], "steps must have at least 1"),
        ([{"capability": "browser.open_ur1"}], "steps[0].capability names browser.open_ur1, which is not a known"),
        ([{"capability": "browser.openurl"}], "(did you mean browser.open_url?)"),
        ([{"capability": "browser.open_url"}], "steps[0].params.url is required"),
        ([opening("https://a.test", owner_id="x")], "steps[0].owner_id is not a known field"),
        ([opening("https://a.test", risk="low")], "steps[0].risk is not a known field"),
        ([opening("https://a.test", version=9)], "steps[0].version must be 1"),
        ([opening("https://a.test", timeout_s=601)], "steps[0].timeout_s is over the limit of 600 seconds"),
        ([opening("https://a.test", timeout_s=True)], "steps[0].timeout_s must be a whole number"),
        ([{**marking("x"), "params": {"folder": "f", "text": "x", "shell": "x"}}], "params.shell is not a known field"),
        ([marking(7)], "steps[0].params.text must be text"),
        ([marking("a\0b")], "steps[0].params.text must not hold NUL"),
        ([marking("a\ud83d")], "steps[0].params.text must not hold NUL or a broken character"),
        ([marking(2**53)], "steps[0].params.text is not a number that can be kept exactly"),
        ([marking(float("nan"))], "steps[0].params.text is not a number"),
        ([marking("x" * 66_000)], "steps[0].params is over the limit of 65536 bytes"),
        ([marking("\x01" * 11_000)], "steps[0].params is over the limit of 65536 bytes"),
        ([marking({"x" * 66_000: 1})], "steps[0].params is over the limit of 65536 bytes"),
        ([marking(nested(16))], "steps[0].params is over the limit of 16 levels"),
        ([marking("x")] * 101, "steps is over the limit of 100 steps"),
        ([marking("x", id="step2"), marking("y", id="step1")], "steps[0].id must not carry another step's number"),
        (
            [
                marking("x", id="a"),
                {"capability": "browser.switch_tab", "params": {"tab": {"$from": "a.length"}, "title": "x"}},
            ],
            "steps[1].params ",
        ),
        ([marking("x", id="a"), marking("y", id="a")], "steps[1].id repeats the id a"),
        ([marking({"$from": "b.text"}), marking("x", id="b")], "steps[0].params.text refers to b.text, but no earlier"),
        ([marking({"$from": "a.text"}, id="a")], "no earlier step has the id a"),
        ([marking("x", id="a"), marking({"$from": "a.txet"})], "not an output of witness.mark (it has text, length"),
        ([marking("x", id="a"), marking({"$from": "a.length"})], "needs string, but a.length is integer"),
        ([marking("x", id="a"), marking({"$from": "a"})], "steps[1].params.text.$from must match"),
        ([marking("x", id="a"), marking({"$from": "a.text", "or": 1})], "steps[1].params.text.or is not a known field"),
        ([marking("x", id="a"), {**marking(""), "params": {"$from": "a.text"}}], "cannot be a reference as a whole"),
        ([marking("x", id="a"), {**marking(""), "params": {"text": {"$from": "a.text"}}}], "params.folder is required"),
    ],
)
def test_a_bad_plan_is_refused_with_the_place_and_the_cause(steps, words):
    assert words in refusal(*steps)


@pytest.mark.parametrize(
    "url",
    [
        "file:///C:/a.exe",
        "FILE:///etc/passwd",
        "ms-settings:",
        "javascript:1",
        "calc.exe",
        "https://a@b.test",
        "https://a.test\\@b.test",
        "ht\ttps://a.test",
        " https://a.test",
        "https://",
        "https://a.test:99999",
        "https://a.test/\u202egpj.exe",
    ],
)
def test_only_plain_web_addresses_can_be_opened(url):
    assert "steps[0].params.url " in refusal(opening(url))


def test_letter_case_and_empty_fields_make_no_difference_but_text_keeps_its_case():
    written = {"Capability": "Desktop.Hotkey", "ID": None, "Params": {"Window": {"Title": "CTRL"}, "KEYS": ["Ctrl", 1]}}
    clean = {"capability": "desktop.hotkey", "params": {"window": {"title": "CTRL"}, "keys": ["ctrl", "1"]}}
    assert check(written, Title=None) == check(clean)
    assert check(written)[0].params == clean["params"]
    twice = {"capability": "browser.open_url", "params": {"url": "https://a.test", "URL": "https://b.test"}}
    assert "params.URL is not a known field" in refusal(twice)


def test_all_faults_are_named_at_once_in_both_languages():
    with pytest.raises(PlanInvalid) as caught:
        check(opening("file:///a"), {"capability": "nope"}, deadline_s=10**6)
    assert [each.place for each in caught.value.problems] == [
        "deadline_s",
        "steps[0].params.url",
        "steps[1].capability",
    ]
    assert "不是已知能力" in caught.value.message.zh


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["", "x", "a.text", "a.title", "\0"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["$from", "url", "text", "window", "title", "target", "one_of", "cell", "row"]),
            inner,
            max_size=3,
        )
    ),
    max_leaves=8,
)


@seed(1)
@settings(max_examples=400, deadline=None, database=None)
@given(st.sampled_from(sorted(CATALOGUE)), JSON)
def test_any_parameters_are_either_refused_cleanly_or_can_be_shown(capability, params):
    try:
        step = check(opening("https://a.test", id="a"), {"capability": capability, "params": params})[1]
    except PlanInvalid as refused:
        assert refused.problems
    else:
        assert plain(sentence_for(CATALOGUE[capability], capability, step.params), "en")
        assert CATALOGUE[capability].risk_of(step.params)


def test_addresses_are_sensitive_and_ordinary_text_is_not():
    assert Place.of(CATALOGUE["browser.open_url"].params, ("url",)).sensitive
    assert Place.of(CATALOGUE["witness.mark"].params, ()).sensitive
    assert not Place.of(CATALOGUE["witness.mark"].params, ("text",)).sensitive
    assert Place.of(create_model("Command", argv=Annotated[list[str], Sensitive()]), ("argv", 0)).sensitive


@pytest.mark.parametrize(
    ("prefix", "value", "allowed"),
    [
        ("https://a.test", "https://a.test", True),
        ("https://a.test", "https://a.test/x?y=1", True),
        ("https://a.test/in/", "https://a.test/in/x", True),
        ("https://a.test", "https://a.test.other.test/", False),
        ("https://a.test", "https://a.test:81/", False),
        ("https://a.test/in", "https://a.test/inside", False),
        ("https://a.test/in/", "https://a.test/in/../out", False),
        ("https://a.test/in/", "https://a.test/in/%2e%2E/out", False),
        ("C:\\in", "C:\\in\\..\\out", False),
        ("1", 1, False),
    ],
)
def test_a_prefix_constraint_holds_only_on_a_boundary(prefix, value, allowed):
    assert Reference.model_validate({"$from": "a.b", "starts_with": prefix}).allows(value) is allowed
