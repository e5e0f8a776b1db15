"""Parse YAML or JSON that a person wrote."""

import json
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.constructor import SafeConstructor
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.reader import ReaderError

from surehand.contracts.base import Text
from surehand.contracts.errors.documents import FileUnreadable
from surehand.contracts.json_values import without_repeats
from surehand.contracts.limits import MIB

MOST_BYTES = 8 * MIB


class PlainDates(SafeConstructor):
    """JSON has no dates, so `2027-01-02` stays the text that was typed."""


PlainDates.add_constructor("tag:yaml.org,2002:timestamp", SafeConstructor.construct_yaml_str)


def parse_mapping(
    content: bytes,
    file: Text | str,
    needed: str,
    *,
    is_json: bool,
    constructor: type[PlainDates] = PlainDates,
    most_bytes: int = MOST_BYTES,
) -> dict[str, Any]:
    cause: Text | str
    try:
        if len(content) > most_bytes:
            raise ValueError(f"it is over {most_bytes} bytes")
        yaml = YAML(typ="safe", pure=True)
        yaml.Constructor = constructor
        document = json.loads(content, object_pairs_hook=without_repeats) if is_json else yaml.load(content)
        if isinstance(document, dict):
            return document
        cause = Text(en=f"it must be a mapping with `{needed}:`", zh=f"内容必须是带有 `{needed}:` 的映射")
    except (UnicodeDecodeError, ReaderError):
        cause = Text(en="it is not plain UTF-8 text; save it as UTF-8", zh="内容不是纯 UTF-8 文本，请另存为 UTF-8")
    except json.JSONDecodeError as error:
        cause = _at(error.lineno, error.colno, error.msg)
    except MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        cause = _at(mark.line + 1, mark.column + 1, ", ".join(filter(None, (error.context, error.problem))))
    except RecursionError:
        cause = Text(en="it is nested too deeply", zh="嵌套过深")
    except (YAMLError, ValueError, TypeError) as error:
        cause = str(error)
    raise FileUnreadable(file=file, cause=cause)


def _at(line: int, column: int, what: str) -> Text:
    return Text(en=f"line {line}, column {column}: {what}", zh=f"第 {line} 行第 {column} 列：{what}")
