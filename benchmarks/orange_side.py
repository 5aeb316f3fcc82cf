"""Orange's half of the comparison: single widgets, without its canvas. Runs in Orange's Python."""

import json
import os
import sys
import time

from PyQt6.QtWidgets import QApplication


def painted(widget):
    widget.show()
    widget.resize(1280, 800)
    for _ in range(2):  # the scene marks itself dirty, then the view paints
        QApplication.processEvents()


def launch():
    from Orange.widgets.data.owpaintdata import OWPaintData

    painted(OWPaintData())
    return {"painted": time.time()}


def refit(size):
    from Orange.data import ContinuousVariable, DiscreteVariable, Domain, Table
    from orangecontrib.educational.widgets.owpolynomialclassification import (
        OWPolynomialClassification,
    )

    from benchmarks.timing import gaussians, median_ms, peak_mib

    domain = Domain(
        [ContinuousVariable("x"), ContinuousVariable("y")], DiscreteVariable("class", ("A", "B"))
    )
    warm_up, *tables = (
        Table.from_numpy(domain, *gaussians(n, seed=s)) for s, n in enumerate((50, size, size))
    )
    widget = OWPolynomialClassification()

    def load(table):
        widget.set_data(table)
        widget.handleNewSignals()
        painted(widget)
        if not widget.contours:
            raise RuntimeError("No boundary was drawn.")

    load(warm_up)
    return {"ms": median_ms(lambda index: load(tables[index % 2]), seconds=8), "mib": peak_mib()}


application = QApplication([])
print(json.dumps(refit(int(sys.argv[1])) if int(sys.argv[1]) else launch()), flush=True)
os._exit(0)
