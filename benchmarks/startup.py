"""Times a warm `surehand up` and `surehand --help`. Run from the repository: python -m benchmarks.startup"""

import argparse
import json
import statistics
import subprocess
import sysconfig
from pathlib import Path

from benchmarks.report import timed
from tests.support.stack import Stack

SUREHAND = Path(sysconfig.get_path("scripts"), "surehand")


def summary(times):
    return {"median_s": round(statistics.median(times), 3), "max_s": round(max(times), 3), "runs": len(times)}


def warm_starts(runs):
    """From launching the command to its sign-in link and a 200 from /health, on a home that has run before."""
    with Stack(command=(SUREHAND,)) as stack:
        for _ in range(runs):
            stack.stop()
            yield timed(stack.start)


def show_help():
    subprocess.run([SUREHAND, "--help"], check=True, stdout=subprocess.DEVNULL)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    runs = parser.parse_args().runs
    up = list(warm_starts(runs))
    helps = [timed(show_help) for _ in range(runs * 4)]
    print(json.dumps({"warm_up": summary(up), "help": summary(helps)}, indent=2))


if __name__ == "__main__":
    main()
