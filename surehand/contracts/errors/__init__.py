"""One error family. Each module beside this one declares the errors of one area."""

import re
from typing import ClassVar

from surehand.contracts.base import JsonObject, Text, Wire


class Failure(Wire):
    """An error as it is stored and shown."""

    code: str
    message: Text


class SurehandError(Exception):
    """An error with a stable code and a sentence that says what to do next.

    The code is the class name in upper snake case, so renaming a class breaks its callers. Keyword arguments fill
    the slots of `text`.
    """

    code: ClassVar[str]
    text: ClassVar[Text]
    status: ClassVar[int] = 409

    def __init_subclass__(cls) -> None:
        cls.code = re.sub(r"(?<!^)(?=[A-Z])", "_", cls.__name__).upper()

    def __init__(self, **values: object) -> None:
        self.values = values
        self.message = self.text.fill(**values)
        super().__init__(self.message.en)

    def failure(self) -> Failure:
        return Failure(code=self.code, message=self.message)

    def details(self) -> JsonObject:
        """Facts for programs, sent beside the sentence."""
        return {}


class Relayed(SurehandError):
    """An error that arose elsewhere, as on the server or in a run. `failure()` has its code."""

    text = Text(en="{message}", zh="{message}")

    def __init__(self, failure: Failure) -> None:
        super().__init__(message=failure.message)
        self._failure = failure

    def failure(self) -> Failure:
        return self._failure
