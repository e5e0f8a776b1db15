"""The building blocks of every wire type."""

from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, JsonValue

Language = Literal["en", "zh"]
JsonObject = dict[str, JsonValue]
Moment = Annotated[AwareDatetime, Field(gt=datetime(1970, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC))]
"""A time in a request: with its zone, and not so far off that converting it overflows."""


class Wire(BaseModel):
    """An immutable payload that refuses fields it does not declare."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        # Inputs are private, and validation errors end up in tracebacks.
        hide_input_in_errors=True,
        json_schema_serialization_defaults_required=True,
    )


class Text(Wire):
    """Words for people, in each language that Surehand speaks."""

    en: str
    zh: str

    def say(self, language: Language) -> str:
        return self.zh if language == "zh" else self.en

    def fill(self, **values: object) -> "Text":
        """Fill `{name}` slots. A value that is itself a `Text` is used in the matching language."""

        def filled(language: Language) -> str:
            spoken = {name: value.say(language) if isinstance(value, Text) else value for name, value in values.items()}
            return self.say(language).format_map(spoken)

        return Text(en=filled("en"), zh=filled("zh"))


# Only now, because it parses each class's source. The two above need none, and all but the server turn it off.
Wire.model_config["use_attribute_docstrings"] = True


def language_of(locale: str | None) -> Language:
    """Pick a language from an `Accept-Language` header or a locale name."""
    return "zh" if (locale or "").lower().startswith(("zh", "chinese")) else "en"
