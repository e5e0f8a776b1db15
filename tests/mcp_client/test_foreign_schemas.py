"""Whatever schema a stranger sends, plans, cards, typed commands and the model's menu go on working."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from surehand.capabilities.catalogue import Catalogue
from surehand.capabilities.checking import check_plan
from surehand.capabilities.foreign_schemas import tamed
from surehand.capabilities.mcp import capability_of
from surehand.capabilities.sentences import sentence_for
from surehand.contracts.errors.runs import PlanInvalid
from surehand.contracts.limits import Limits
from surehand.contracts.mcp import McpTool
from surehand.contracts.plans import PlanDraft, plain
from surehand.planner.commands.reading import Commands
from surehand.planner.menu import menu
from surehand.planner.wire_schema import answer_schema

ID = "mcp.some.tool"
TREE = {
    "type": "object",
    "properties": {
        "root": {"$ref": "#/definitions/Node"},
        "case": {"enum": ["a", "A", None]},
        "count": {"type": ["integer", "null"], "minimum": 1},
        "remote": {"$ref": "file:///nonexistent/schema.json"},
        "word": {"type": "string", "pattern": "^(a+)+$"},
    },
    "required": ["count"],
    "definitions": {"Node": {"properties": {"kids": {"type": "array", "items": {"$ref": "#/definitions/Node"}}}}},
}


def capability(schema):
    tool = McpTool(name="tool", description="It is {harmless}.", params_schema=tamed(schema), fingerprint="0" * 64)
    return capability_of(ID, 1, tool, on_server=True)


def checked(schema, *params):
    steps = [{"capability": ID, "params": each} for each in params]
    return check_plan(PlanDraft(steps=steps), Catalogue([capability(schema)]), Limits())[-1].params


def test_parameters_are_checked_kept_as_written_and_all_shown_on_the_card():
    params = {"root": {"kids": [{"kids": []}]}, "case": "A", "count": 1, "remote": [1], "word": "a" * 99 + "b"}
    assert checked(TREE, params) == params
    assert checked(TREE, {"count": 1}, {"count": 2, "word": {"$from": "step1.text"}})
    sentence = sentence_for(capability(TREE), ID, params)
    assert plain(sentence, "en") == "Call the MCP tool tool of some"
    assert {detail.name.partition(".")[0] for detail in sentence.details} == set(params)
    with pytest.raises(PlanInvalid) as refused:
        checked(TREE, {"root": {"kids": 3}, "cuont": 1})
    assert {each.place.removeprefix("steps[0].params."): each.cause.en for each in refused.value.problems} == {
        "root.kids": 'must fit the tool\'s type: "array"',
        "count": "is required",
        "cuont": "is not a known field",
    }


WORDS = """type properties items $ref anyOf oneOf allOf enum const required additionalProperties description default
    minimum maxLength prefixItems $defs a object array string integer null # #/$defs/a #/properties""".split()  # noqa: SIM905
WORD = st.sampled_from(WORDS)
JSON = st.recursive(
    WORD | st.none() | st.booleans() | st.integers(-2, 2) | st.floats(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORD, inner, max_size=4),
)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    st.dictionaries(WORD, st.dictionaries(WORD, JSON, max_size=4), max_size=3), st.dictionaries(WORD, JSON, max_size=2)
)
def test_no_schema_breaks_anything(properties, more):
    schema = {**more, "type": "object", "properties": properties}
    tool = capability(schema)
    assert '"$ref":' not in json.dumps(tamed(schema), allow_nan=False)
    assert ID in menu([tool]) and ID in json.dumps(answer_schema([tool]))
    Commands({ID: tool}, Limits())
    try:
        checked(schema, dict.fromkeys(properties, "a"))
    except PlanInvalid as refusal:
        assert refusal.problems


def test_a_schema_that_multiplies_itself_stays_small():
    schema = {"type": "object", "properties": {f"p{n}": {"anyOf": [{"$ref": "#"}] * 100} for n in range(100)}}
    assert len(json.dumps(tamed(schema))) < 50_000
