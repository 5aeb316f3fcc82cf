"""What each command does. Each imports its own needs, so that none pays for another's."""

from argparse import Namespace
from typing import TYPE_CHECKING

from separatrix.errors import FileError
from separatrix.run import END, Run

if TYPE_CHECKING:
    from separatrix_app.cli.loading import Loaded

_EXPORTS = (".png", ".svg", ".pdf", ".gif", ".html", ".csv", ".separatrix")


def open_window(options: Namespace) -> None:
    if options.file is not None and not options.file.is_file():
        raise FileError(
            f"There is no file {options.file}. The commands are fit, export, lesson and exercise."
        )
    from separatrix_app.launch import show_file

    show_file(options.file)


def fit(options: Namespace) -> None:
    from separatrix_app.cli.loading import load

    loaded = load(options)
    _print_report(loaded, Run(loaded.document.scene), END, options)


def export(options: Namespace) -> None:
    from separatrix.files.disk import refuse_to_replace
    from separatrix_app.cli.loading import load
    from separatrix_app.qt_start import application

    if options.output.suffix.lower() not in _EXPORTS:
        raise FileError(
            f"Cannot write {options.output.name}. It must end in {', '.join(_EXPORTS)}."
        )
    refuse_to_replace(options.output, options.file, options.test)
    loaded, suffix = load(options), options.output.suffix.lower()
    document, run = loaded.document, Run(loaded.document.scene)
    application(needs_display=False)
    from separatrix_app.drawing.look import THEMES, Look
    from separatrix_app.export.formats import Request, export_now

    subject = "steps" if options.trace and suffix == ".csv" else options.view
    export_now(Request(options.output, document, Look(THEMES[options.theme]), subject, [run]))
    if options.json:
        _print_report(loaded, run, END if document.step is None else document.step, options)
    else:
        print(*loaded.notes, f"Wrote {options.output}", sep="\n")


def lesson(options: Namespace) -> None:
    from separatrix.teaching.lessons import bundled_lessons, find_lesson

    if options.list:
        for name, found in bundled_lessons().items():
            print(f"{name:<18}{found.title}")
        return
    found = find_lesson(options.name)
    from separatrix_app.launch import show_lesson

    show_lesson(found)


def exercise(options: Namespace) -> None:
    from separatrix.teaching.worksheets import write_exercise

    for path in write_exercise(options.kind, options.seed, options.output):
        print(f"Wrote {path}")


def _print_report(loaded: "Loaded", run: Run, step: int, options: Namespace) -> None:
    import msgspec

    from separatrix.files.report import report_data, report_text
    from separatrix.readings.verdict import judge

    run.seek(step)
    verdict = judge(run.setup)
    if options.json:
        data = report_data(run, verdict, loaded.skipped_rows, loaded.notes, options.trace)
        print(msgspec.json.encode(data).decode())
    else:
        for line in report_text(run, verdict, loaded.notes, options.trace):
            print(line)
