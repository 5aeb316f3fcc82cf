"""Click-to-painted-refit and step-to-paint, beside a stock pyqtgraph scatter."""

from benchmarks.driver import Driver
from benchmarks.timing import gaussians, heading, median_ms, ratio, row


def stock_repaint(X, y):
    """Move a line over a stock scatter of the same points, and paint."""
    import pyqtgraph as pg

    plot = pg.PlotWidget()
    for label, colour in enumerate("br"):
        plot.addItem(pg.ScatterPlotItem(pos=X[y == label], size=5, pen=None, brush=colour))
    plot.addItem(line := pg.InfiniteLine())
    plot.resize(660, 660)
    plot.show()

    def repaint(index):
        line.setAngle(index)
        plot.viewport().repaint()

    pg.QtWidgets.QApplication.processEvents()
    milliseconds = median_ms(repaint)
    plot.close()
    plot.deleteLater()
    return milliseconds


def report(options):
    heading(
        "The whole window (ms)",
        "Points",
        "Click, logistic refit, paint",
        "Perceptron step, paint",
        "Stock scatter, repaint only",
    )
    stock = {}
    for size in (200, 10_000, 100_000, 1_000_000):
        X, y = gaussians(size)
        with Driver(X, y, "logistic") as driver:
            click = median_ms(driver.click)
        with Driver(X, y, "perceptron", trained=False) as driver:
            driver.idle(1)
            step = median_ms(lambda _, driver=driver: driver.command("step"), 25)
        stock[size] = stock_repaint(X, y)
        row(size, click, step, stock[size])
    verdict = ratio(stock[100_000], step, 1)
    print(f"\nA step on a million points against the scatter on 100,000: {verdict} (target 1×).")
