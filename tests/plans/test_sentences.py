import pytest

from surehand.capabilities.catalogue import Catalogue
from surehand.capabilities.sentences import sentence_for, slots_of, split_phrase
from surehand.contracts.plans import plain
from surehand.contracts.showing import visible

CATALOGUE = Catalogue.installed()


def sentence(capability, **params):
    return sentence_for(CATALOGUE.get(capability), capability, params)


def test_a_step_reads_in_both_languages():
    said = sentence("browser.open_url", url="https://example.com")
    assert (plain(said, "en"), plain(said, "zh"), said.details) == (
        "Open https://example.com",
        "打开 https://example.com",
        [],
    )


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("a\u200bb\n", "a⟨U+200B⟩b⟨↵⟩"),
        ("\u202eabc", "⟨U+202E⟩abc"),
        ("a\u00a0b\u3164", "a⟨U+00A0⟩b⟨U+3164⟩"),
        ("\x1b[2J", "⟨U+001B⟩[2J"),
        ("⟨↵⟩", "⟨U+27E8⟩↵⟩"),
        ("你好 😀 é", "你好 😀 é"),
    ],
)
def test_nothing_in_a_value_stays_invisible(text, shown):
    assert visible(text) == shown


def test_what_the_phrase_leaves_out_is_listed_in_full():
    said = sentence(
        "desktop.click", window={"title": "Notes"}, target={"text": "Save", "nth": 2}, expect={"text": "x" * 400}
    )
    assert "Save" in plain(said, "en") and "Notes" in plain(said, "en")
    assert {detail.name: detail.value for detail in said.details} == {"target.nth": "2", "expect.text": "x" * 400}


def test_a_reference_shows_its_source_and_its_constraint():
    said = sentence("browser.open_url", url={"$from": "page.url", "starts_with": "https://a.test/"})
    assert (said.en[-1].kind, said.en[-1].text) == ("reference", "‹page.url, within https://a.test/›")


def test_a_step_whose_capability_is_gone_can_still_be_read():
    said = sentence("gone.away", text="x")
    assert (plain(said, "en"), said.details[0].value) == ("gone.away", "x")


@pytest.mark.parametrize("capability", CATALOGUE.values(), ids=list(CATALOGUE))
def test_both_languages_of_a_phrase_show_the_same_parameters(capability):
    for phrase in capability.phrases:
        assert {piece for piece in split_phrase(phrase.zh) if not isinstance(piece, str)} == set(slots_of(phrase))


def test_a_window_named_by_its_program_still_gets_a_sentence():
    said = sentence("desktop.click", window={"process": "erp.exe"}, target={"text": "Save"})
    assert plain(said, "en") == "Click Save in erp.exe"
    assert [(detail.name, detail.value) for detail in said.details] == [("window.process", "erp.exe")]
