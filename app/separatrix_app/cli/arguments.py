"""The command line's grammar."""

import argparse
import csv
import re
from pathlib import Path
from typing import NoReturn

from separatrix.errors import SettingError
from separatrix.learners import LEARNERS
from separatrix_app.cli import commands

COMMANDS = ("fit", "export", "lesson", "exercise")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise SettingError(f"{message}. See '{self.prog} --help'.")


def parse(arguments: list[str]) -> argparse.Namespace:
    if arguments[:1] and arguments[0] in (*COMMANDS, "-h", "--help"):
        return _command_parser().parse_args(_joined_negatives(arguments))
    parser = _Parser(prog="separatrix")
    parser.add_argument("file", nargs="?", type=Path)
    parser.set_defaults(command=commands.open_window)
    return parser.parse_args(arguments)


def _joined_negatives(arguments: list[str]) -> list[str]:
    """argparse would take the value in `--classes -1,1` for an option."""
    joined: list[str] = []
    for argument in arguments:
        if joined[-1:] == ["--classes"] and re.match(r"-\d", argument):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined


def _command_parser() -> _Parser:
    parser = _Parser(
        prog="separatrix",
        usage="separatrix [FILE]\n       separatrix {fit,export,lesson,exercise} ...",
        description="A simulator of linear classifiers. With no command it opens the window, "
        "on FILE if one is given: a table or a .separatrix scene.",
    )
    subparsers = parser.add_subparsers(required=True, title="commands", prog="separatrix")

    fit = subparsers.add_parser("fit", help="train on a file and print the result")
    _add_training_options(fit)
    fit.set_defaults(command=commands.fit)

    export = subparsers.add_parser("export", help="train, then write a picture, table or page")
    _add_training_options(export)
    export.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="OUT",
        help="ends in .png, .svg, .pdf, .gif, .html, .csv or .separatrix",
    )
    export.add_argument("--view", default="canvas", help="what a picture shows (default: canvas)")
    export.add_argument("--theme", choices=("light", "dark"), default="light")
    export.set_defaults(command=commands.export)

    lesson = subparsers.add_parser("lesson", help="open a lesson in the window")
    which = lesson.add_mutually_exclusive_group(required=True)
    which.add_argument("name", nargs="?", help="a lesson's name or number, or a lesson file")
    which.add_argument("--list", action="store_true", help="print one lesson a line")
    lesson.set_defaults(command=commands.lesson)

    exercise = subparsers.add_parser("exercise", help="write a problem and its worked solution")
    exercise.add_argument("kind", help="perceptron, dual-perceptron, fisher or least-squares")
    exercise.add_argument("--seed", type=int, default=1, metavar="N")
    exercise.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.html")
    exercise.set_defaults(command=commands.exercise)
    return parser


def _add_training_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a table or a .separatrix scene")
    add("--classifier", metavar="ID", help=f"{', '.join(LEARNERS)} (default: perceptron)")
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="set a parameter")
    add("--steps", metavar="N", help="stop after at most N steps")
    add("--label", metavar="COLUMN", help="the column of classes, by name or place")
    add("--features", type=_names, metavar="A,B", help="the columns to train on")
    add("--classes", type=_names, metavar="A,B", help="keep only these classes")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--decimal", choices=("point", "comma"), help="the decimal mark, where it is unclear")
    held_out = parser.add_mutually_exclusive_group().add_argument
    held_out("--test", type=Path, metavar="FILE", help="a table of held-out points")
    held_out("--hold-out", type=float, metavar="SHARE", help="hold out a seeded share, such as 0.3")
    add("--trace", action="store_true", help="give every step")
    add("--json", action="store_true", help="print the report as JSON")


def _names(text: str) -> list[str]:
    return [name for name in next(csv.reader([text], skipinitialspace=True), []) if name.strip()]
