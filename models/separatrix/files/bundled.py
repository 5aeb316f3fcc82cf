"""The published data sets that ship with Separatrix."""

from typing import NamedTuple

from separatrix.dataset import Dataset
from separatrix.files.tables.selection import Selection, select
from separatrix.files.tables.table import read_text
from separatrix_resources import FOLDER


class Bundled(NamedTuple):
    title: str
    credit: str


BUNDLED = {
    "iris": Bundled("Fisher's irises", "Anderson's measurements, from Fisher (1936). CC BY 4.0."),
    "wine": Bundled("Wine", "Aeberhard and Forina, UCI Machine Learning Repository. CC BY 4.0."),
    "penguins": Bundled("Palmer penguins", "Horst, Hill and Gorman; Palmer Station LTER. CC0."),
}


def bundled_dataset(name: str, selection: Selection | None = None) -> Dataset:
    table = read_text((FOLDER / "data" / f"{name}.csv").read_text(encoding="utf-8"))
    return select(table, selection or Selection()).dataset
