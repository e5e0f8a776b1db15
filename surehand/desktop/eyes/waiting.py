"""Polling under a step's allowance."""

import math
import time
from collections.abc import Iterator

from surehand.contracts.acting import StepControl

# Giving up a little before the step does leaves time to say what was seen.
_RESERVE_S = 1.5
_FIRST_PAUSE_S = 0.004
_LONGEST_PAUSE_S = 0.1


class Patience:
    """Iterate over it to try at once, then ever less often. The last try starts after the time is up."""

    def __init__(self, step: StepControl, seconds: float, *, reserve_s: float = _RESERVE_S) -> None:
        self._step = step
        self._reserve_s = reserve_s
        self.seconds = seconds
        self.began = time.monotonic()
        self._try_by = math.inf

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self.began

    @property
    def spent(self) -> str:
        return f"{self.elapsed:.1f}"

    def try_by(self, moment: float) -> None:
        """Cut the coming pause short, since the wait may be over then."""
        self._try_by = moment

    def __iter__(self) -> Iterator[None]:
        pause = _FIRST_PAUSE_S
        while True:
            self._step.checkpoint()
            began = self.elapsed
            yield
            if began >= self.seconds or self._step.remaining() <= self._reserve_s:
                return
            time.sleep(max(0, min(pause, self._try_by - time.monotonic())))
            self._try_by = math.inf
            pause = min(1.4 * pause, _LONGEST_PAUSE_S)
