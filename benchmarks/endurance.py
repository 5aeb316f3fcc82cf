"""Ten minutes of running flat out, with the memory noted each minute."""

import math
import time
from pathlib import Path

from PySide6.QtWidgets import QApplication

from benchmarks.driver import Driver
from benchmarks.timing import gaussians, heading, row


def report(options):
    heading("Running flat out", "Minute", "Steps", "Resident memory (MiB)")
    with Driver(*gaussians(1000), "perceptron", trained=False, steps=10**9) as driver:
        driver.session.timeline.set_speed(math.inf)
        driver.session.timeline.toggle()
        start = time.perf_counter()
        for minute in range(1, 11):
            while time.perf_counter() < start + 60 * minute:
                QApplication.processEvents()
            resident = int(Path("/proc/self/status").read_text().partition("VmRSS:")[2].split()[0])
            row(minute, driver.window.run.steps, resident / 1024)
