"""What each command does. Each imports its own needs, so that none pays for another's."""

from argparse import Namespace
from typing import TYPE_CHECKING

from separatrix.errors import FileError

if TYPE_CHECKING:
    from separatrix_app.cli.training import Trained

_EXPORTS = (".png", ".svg", ".pdf", ".gif", ".html", ".csv", ".separatrix")


def open_window(options: Namespace) -> None:
    if options.file is not None and not options.file.is_file():
        raise FileError(
            f"There is no file {options.file}. The commands are fit, export, lesson and exercise."
        )
    from separatrix_app.launch import show_file

    show_file(options.file)


def fit(options: Namespace) -> None:
    from separatrix_app.cli.training import train_from

    _print_report(train_from(options, at_saved_step=False), options)


def export(options: Namespace) -> None:
    from separatrix.files.disk import refuse_to_replace
    from separatrix.files.scenes import Document
    from separatrix_app.cli.training import train_from
    from separatrix_app.qt_start import application

    if options.output.suffix.lower() not in _EXPORTS:
        raise FileError(
            f"Cannot write {options.output.name}. It must end in {', '.join(_EXPORTS)}."
        )
    refuse_to_replace(options.output, options.file, options.test)
    trained = train_from(options, at_saved_step=True)
    application(needs_display=False)
    from separatrix_app.drawing.look import THEMES, Look
    from separatrix_app.export.formats import Request, export_now

    run, steps_table = trained.run, options.trace and options.output.suffix.lower() == ".csv"
    document = Document(run.scene, None if run.frame.outcome else run.steps, trained.view)
    subject = "steps" if steps_table else options.view
    export_now(Request(options.output, document, Look(THEMES[options.theme]), subject))
    if options.json:
        _print_report(trained, options)
    else:
        print(*trained.notes, f"Wrote {options.output}", sep="\n")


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


def _print_report(trained: "Trained", options: Namespace) -> None:
    import msgspec

    from separatrix.files.report import report_data, report_text
    from separatrix.readings.verdict import judge

    run, verdict = trained.run, judge(trained.run.setup)
    if options.json:
        data = report_data(run, verdict, trained.skipped_rows, trained.notes, options.trace)
        print(msgspec.json.encode(data).decode())
    else:
        for line in report_text(run, verdict, trained.notes, options.trace):
            print(line)
