"""Click, refit and paint; launch; and memory: each in a fresh process, beside Orange."""

import os
import statistics
import sys
import time

from benchmarks.timing import heading, in_child, ratio, row

TARGETS = {200: 10, 10_000: 30, 100_000: 100}


def report(options):
    if not options.orange:
        print("\nOrange was not timed: give --orange PYTHON.")
        return
    programs = (
        (sys.executable, "-m", "benchmarks.our_side"),
        (options.orange, "-m", "benchmarks.orange_side"),
    )
    home = os.environ["SEPARATRIX_HOME"]  # keeps Orange's saved settings out of the result
    environment = os.environ | {"XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home}
    heading("Beside Orange", "Work", "Separatrix", "Orange", "Ratio", "Target")
    results = {
        size: [in_child(*program, size, env=environment) for program in programs]
        for size in TARGETS
    }
    for size, (ours, theirs) in results.items():
        work = f"Click, logistic refit, paint: {size:,} points (ms)"
        row(
            work,
            ours["ms"],
            theirs["ms"],
            ratio(theirs["ms"], ours["ms"], TARGETS[size]),
            f"{TARGETS[size]}×",
        )
    for size, (ours, theirs) in results.items():
        row(
            f"Peak memory: {size:,} points (MiB)",
            ours["mib"],
            theirs["mib"],
            ratio(theirs["mib"], ours["mib"], 2),
            "2×",
        )

    def launch(program):
        start = time.time()
        return 1000 * (in_child(*program, 0, env=environment)["painted"] - start)

    ours, theirs = map(
        statistics.median, zip(*([launch(p) for p in programs] for _ in range(5)), strict=True)
    )
    row("Launch to first paint (ms)", ours, theirs, ratio(theirs, ours, 2), "2×")
