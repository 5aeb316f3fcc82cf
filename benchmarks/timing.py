"""Medians, peak memory, the shared data, and tables of results."""

import json
import statistics
import subprocess
import time
from pathlib import Path

import numpy as np


def median_ms(action, most=15, seconds=3.0):
    """`action` takes the number of the repeat."""
    times, deadline = [], time.perf_counter() + seconds
    while len(times) < most and (not times or time.perf_counter() < deadline):
        start = time.perf_counter()
        action(len(times))
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def in_turns(*actions, rounds=5):
    """Each action's best median. They take turns, so that a busy spell cannot favour one."""

    def turn(action):
        time.sleep(0.12)  # numpy's and scipy's BLAS threads spin when idle, and slow each other
        return median_ms(lambda _: action(), 31, 0.15)

    return np.min([[turn(action) for action in actions] for _ in range(rounds)], axis=0).tolist()


def peak_mib():
    """Linux only. Unlike getrusage, this does not inherit the parent's peak."""
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def in_child(*command, **options):
    """Run a fresh process and return the JSON on its last line."""
    done = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, check=True, **options
    )
    return json.loads(done.stdout.splitlines()[-1])


def gaussians(size, features=2, classes=2, seed=0):
    """Overlapping unit Gaussians. Two classes in the plane are centred on ±(1, 0.5)."""
    random = np.random.default_rng(seed)
    labels = np.arange(size) % classes
    centres = random.normal(0, 1.5 / np.sqrt(features), (classes, features))
    if (classes, features) == (2, 2):
        centres = np.array([(-1, -0.5), (1, 0.5)])
    return random.normal(size=(size, features)) + centres[labels], labels


def heading(title, *columns):
    print(f"\n### {title}\n")
    row(*columns)
    print("|" + "---|" * len(columns))


def row(*cells):
    print("| " + " | ".join(map(_cell, cells)) + " |", flush=True)


def ratio(theirs, ours, target=None):
    missed = target is not None and theirs / ours < target
    return f"{_cell(theirs / ours)}×" + (" (missed)" if missed else "")


def _cell(value):
    if isinstance(value, float):
        return f"{value:,.0f}" if value >= 20 else f"{value:.1f}" if value >= 1 else f"{value:.2f}"
    return f"{value:,}" if isinstance(value, int) else value
