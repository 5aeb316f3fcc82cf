"""Click-to-painted-refit and step-to-paint, beside a stock pyqtgraph scatter."""

from contextlib import contextmanager
from functools import partial
from itertools import count

from benchmarks.driver import Driver
from benchmarks.timing import gaussians, heading, in_turns, median_ms, ratio, row


@contextmanager
def stock_scatter(X, y):
    """Gives the action that moves a line over a stock scatter of these points, and paints."""
    import pyqtgraph as pg

    plot, angles = pg.PlotWidget(), count()
    for label, colour in enumerate("br"):
        plot.addItem(pg.ScatterPlotItem(pos=X[y == label], size=5, pen=None, brush=colour))
    plot.addItem(line := pg.InfiniteLine())
    plot.resize(660, 660)
    plot.show()

    def repaint():
        line.setAngle(next(angles))
        plot.viewport().repaint()

    pg.QtWidgets.QApplication.processEvents()
    yield repaint
    plot.close()
    plot.deleteLater()


def report(options):
    heading(
        "The whole window (ms)",
        "Points",
        "Click, logistic refit, paint",
        "Perceptron step, paint",
        "Stock scatter of 100,000, repaint only",
        "Step beside scatter",
    )
    for size in (200, 10_000, 100_000, 1_000_000):
        X, y = gaussians(size)
        with Driver(X, y, "logistic") as driver:
            click = median_ms(driver.click)
        with (
            Driver(X, y, "perceptron", trained=False) as driver,
            stock_scatter(*gaussians(100_000)) as repaint,
        ):
            driver.idle(1)
            step, stock = in_turns(partial(driver.command, "step"), repaint, rounds=9)
        row(size, click, step, stock, ratio(stock, step, 1))
