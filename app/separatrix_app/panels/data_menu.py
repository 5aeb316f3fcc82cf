"""The Data menu: seeded samples, published data, and held-out points."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QDoubleSpinBox, QMenu, QSpinBox, QWidget

from separatrix.dataset import Dataset
from separatrix.files.bundled import BUNDLED, bundled_dataset
from separatrix.limits import MOST_ROWS
from separatrix.samples import DEFAULT_NOISE, DEFAULT_SIZE, SAMPLES, make_sample
from separatrix_app import jobs
from separatrix_app.controls import combo, described, form_dialog
from separatrix_app.session import Session

_MANY_CLASSES = "three-in-a-row"


class DataMenu(QObject):
    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self._name = "separable"
        self._size = DEFAULT_SIZE
        self._noise = DEFAULT_NOISE
        self._seed = 0

    def fill(self, menu: QMenu) -> None:
        menu.setToolTipsVisible(True)
        textbook = menu.addAction("Textbook three points", partial(self.load_sample, "textbook"))
        textbook.setToolTip("(3, 3) and (4, 3) are +1; (1, 1) is −1.")
        for name, sample in SAMPLES.items():
            if name == _MANY_CLASSES:
                menu.addSeparator()
            menu.addAction(sample.title, partial(self.load_sample, name)).setToolTip(sample.summary)
        menu.addSeparator()
        for name, bundled in BUNDLED.items():
            menu.addAction(bundled.title, partial(self._load_bundled, name)).setToolTip(
                bundled.credit
            )
        menu.addSeparator()

    def fill_held_out(self, menu: QMenu) -> None:
        shares = {
            menu.addAction(
                f"{share:.0%} of the points" if share else "None", partial(self._hold_out, share)
            ): share
            for share in (0, 0.2, 0.3, 0.5)
        }

        def tick() -> None:
            dataset = self._session.dataset
            held = dataset.held_out_count / max(len(dataset), 1)
            for action, share in shares.items():
                action.setCheckable(True)
                action.setChecked(abs(held - share) < 0.045 and bool(held) == bool(share))

        menu.aboutToShow.connect(tick)

    def load_sample(self, name: str) -> None:
        # The size is that of two classes; more classes get more points, so that each has enough.
        size = self._size
        if name in SAMPLES:
            self._name = name
            size = max(size, 12 * SAMPLES[name].classes) if size == DEFAULT_SIZE else size
        make = partial(make_sample, name, size, self._noise, self._seed)
        session, scene = self._session, self._session.scene

        def load(dataset: Dataset) -> None:
            if session.scene is scene:  # or something else was loaded while it was being made
                session.replace_data("Load sample", dataset)

        jobs.stop_jobs(self, 0)
        job = jobs.Job(self, lambda progress: make(), load, session.said.emit)
        if not job.wait(jobs.BLINK):
            jobs.with_progress(job, self._window, "Making the sample…")

    def customise(self) -> None:
        sample = combo("Sample", "The shape of the data.")
        sample.addItems([each.title for each in SAMPLES.values()])
        sample.setCurrentIndex(list(SAMPLES).index(self._name))
        size = described(
            QSpinBox(minimum=2, maximum=MOST_ROWS, value=self._size),
            "Points",
            "How many points in all.",
        )
        noise = described(
            QDoubleSpinBox(maximum=10, singleStep=0.1, value=self._noise),
            "Noise",
            "The spread, where 1 is usual.",
        )
        seed = described(
            QSpinBox(maximum=2**31 - 1, value=self._seed),
            "Seed",
            "Another seed gives other points.",
        )

        def accept() -> None:
            self._size, self._noise, self._seed = size.value(), noise.value(), seed.value()
            self.load_sample(list(SAMPLES)[sample.currentIndex()])

        form_dialog(self._window, "Sample size and noise", [sample, size, noise, seed], accept)

    def _load_bundled(self, name: str) -> None:
        self._session.replace_data("Load sample", bundled_dataset(name))
        self._session.said.emit(f"{BUNDLED[name].title}: {BUNDLED[name].credit}")

    def _hold_out(self, share: float) -> None:
        session = self._session
        session.edit_dataset(
            "Hold out points",
            session.dataset.with_split(share, session.scene.method.settings["seed"]),
        )
