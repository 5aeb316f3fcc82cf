"""Separatrix's half of the comparison with Orange. The argument is the size; 0 times the launch."""

import json
import os
import sys
import time


def launch():
    from separatrix_app.launch import open_window
    from separatrix_app.qt_start import application

    painted = []
    open_window().canvas.painted.connect(lambda: painted.append(True))
    while not painted:
        application().processEvents()
    return {"painted": time.time()}


def refit(size):
    from benchmarks.driver import Driver
    from benchmarks.timing import gaussians, median_ms, peak_mib

    driver = Driver(*gaussians(size), "logistic")
    return {"ms": median_ms(driver.click), "mib": peak_mib()}


print(json.dumps(refit(int(sys.argv[1])) if int(sys.argv[1]) else launch()), flush=True)
os._exit(0)
