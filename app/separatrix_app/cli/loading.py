"""From the options of `fit` and `export` to a scene."""

from argparse import Namespace
from dataclasses import replace
from typing import NamedTuple

from separatrix.errors import SettingError
from separatrix.files import scenes
from separatrix.files.scenes import Document
from separatrix.files.tables.selection import Selection, named_like, select, with_test_points
from separatrix.files.tables.table import read_table
from separatrix.scene import Method, Scene
from separatrix.view import View


class Loaded(NamedTuple):
    document: Document
    skipped_rows: list[int]
    notes: list[str]


def load(options: Namespace) -> Loaded:
    table, label, skipped, notes = None, None, [], []
    if options.file.suffix.lower() == scenes.SUFFIX:
        document = _changed(scenes.open_scene(options.file), options)
    else:
        method = _method(Method(), options)  # a misspelt setting is refused before a long read
        table = read_table(options.file, options.sheet, options.decimal)
        imported = select(table, Selection(options.label, options.features, options.classes))
        document = Document(Scene(imported.dataset, method))
        label, skipped, notes = imported.label, imported.skipped_rows, imported.notes

    scene, dataset = document.scene, document.scene.dataset
    if options.test:
        test = read_table(
            options.test, decimal=options.decimal or (table.decimal if table else None)
        )
        test = named_like(test, table) if table else test
        dataset, test_notes = with_test_points(dataset, test, label, bool(options.classes))
        notes = notes + test_notes
    if options.hold_out is not None:
        dataset = dataset.with_split(options.hold_out, scene.method.settings["seed"])
    return Loaded(document._replace(scene=replace(scene, dataset=dataset)), skipped, notes)


def _changed(document: Document, options: Namespace) -> Document:
    for name in ("label", "features", "classes", "sheet"):
        if getattr(options, name) is not None:
            raise SettingError(f"--{name} chooses from a table; {options.file.name} is a scene.")
    method = _method(document.scene.method, options)
    if method == document.scene.method:
        return document
    view = View(box=document.view.box, plane=document.view.plane, columns=document.view.columns)
    return Document(document.scene.with_method(method), None, view)


def _method(method: Method, options: Namespace) -> Method:
    if options.classifier not in (None, method.classifier):
        method = method.with_classifier(options.classifier)
    settings = {} if options.steps is None else {"steps": options.steps}
    for assignment in options.set:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise SettingError(f"--set takes NAME=VALUE, such as rate=0.5, not {assignment!r}.")
        settings[name.strip()] = value.strip()
    return Method(method.classifier, {**method.given, **settings})
