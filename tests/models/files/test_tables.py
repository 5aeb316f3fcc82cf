import io
import random
import zipfile
from contextlib import suppress

import openpyxl
import pytest
from odf import opendocument, text
from odf import table as ods

from examples import mangled
from separatrix import SeparatrixError
from separatrix.files.tables import table as table_module
from separatrix.files.tables.cells import read_number
from separatrix.files.tables.selection import Selection, select, with_test_points
from separatrix.files.tables.table import read_table, read_text
from separatrix.progress import Cancelled

ROWS = [(1.5, 20, "Äpfel"), (-2.25, 1300, "Übrige"), (0.5, 7, "Äpfel"), (4, 11, "Übrige")]


def written(separator=",", header=("größe", "mass", "art"), cell=str, end="\n", rows=ROWS):
    lines = [*([header] if header else []), *([*map(cell, row[:-1]), row[-1]] for row in rows)]
    return "".join(separator.join(map(str, line)) + end for line in lines)


CLEAN = written()
HEADER, BODY = CLEAN.split("\n", 1)
UNTIDY = {
    "clean": CLEAN,
    "windows": written(end="\r\n"),
    "old mac": written(end="\r"),
    "tabs": written("\t"),
    "doubled tabs": written("\t").replace("20\t", "20\t\t"),
    "aligned": written("   "),
    "spaces after commas": written(", "),
    "semicolons and decimal commas": written(";", cell=lambda v: str(v).replace(".", ",")),
    "spaces and decimal commas": written(" ", cell=lambda v: str(v).replace(".", ",")),
    "wordy title": "Fruit data, weighed by us, in May\n" + CLEAN,
    "footers": CLEAN + "0.9,334,Mean\n2.5,643,SD:\n",
    "note with a line break": written(
        header=("note", *HEADER.split(",")),
        rows=[(f'"seen\nMay {k}, 2020"', *r) for k, r in enumerate(ROWS)],
    ),
    "german thousands": written(";", cell=lambda v: f"{v:,}".translate({44: 46, 46: 44})),
    "english thousands": written(cell=lambda v: f'"{v:,}"'),
    "typeset minus": CLEAN.replace("-", "−"),
    "exponents": written(cell="{:e}".format),
    "title": "Week 3, group 2\n\n" + CLEAN,
    "padded title": "Week 3,,\nRows:,4,\n,,\n" + CLEAN,
    "excel's sep line": "sep=;\n" + written(";"),
    "units": f"{HEADER}\ncm,g,\n{BODY}",
    "blank rows": CLEAN.replace("Übrige\n", "Übrige\n\n,,\n  \n"),
    "remark": CLEAN + "measured on Monday\n",
    "total": CLEAN + "3.75,1338,Total\n",
    "repeated header": CLEAN.replace("0.5", f"{HEADER}\n0.5"),
    "trailing separator": written(end=",\n"),
    "label spaces and case": CLEAN.replace("7,Äpfel", "7, Äpfel ").replace(
        "11,Übrige", "11,übrige"
    ),
    "separate accents": CLEAN.replace("7,Ä", "7,A\u0308"),
    "label first": "art,größe,mass\n" + "".join(f"{c},{a},{b}\n" for a, b, c in ROWS),
    "id": written(header=("Id", *HEADER.split(",")), rows=[(k, *r) for k, r in enumerate(ROWS)]),
    "r's row names": written(
        header=('""', *HEADER.split(",")), rows=[(f'"{k}"', *r) for k, r in enumerate(ROWS)]
    ),
    "r's write.table": written(" ", rows=[(f'"{k}"', *r) for k, r in enumerate(ROWS)]),
    "numpy's header": "# " + written(" "),
    "markdown": "".join(f"| {line} |\n" for line in [HEADER, "---,---,---", *BODY.split()]).replace(
        ",", " | "
    ),
    "orange": written("\t").replace("art\n", "art\nc\tc\td\n\t\tclass\n"),
    "arff": "% fruit\n@relation r\n@attribute größe real\n@attribute 'mass' numeric\n"
    f"@attribute art {{Äpfel,Übrige}}\n@data\n{BODY}%\n",
}


def assert_is_the_fruit(imported):
    dataset = imported.dataset
    assert dataset.feature_names == ("größe", "mass") and dataset.class_names == ("Äpfel", "Übrige")
    assert dataset.points.tolist() == [list(row[:2]) for row in ROWS]
    assert dataset.labels.tolist() == [0, 1, 0, 1]


def read(content, **choices):
    return select(read_text(content), Selection(**choices))


@pytest.fixture
def read_file(tmp_path):
    def read_file(content, **options):
        (tmp_path / "table").write_bytes(content)
        return select(read_table(tmp_path / "table", **options), Selection())

    return read_file


def xlsx(**sheets):
    book, content = openpyxl.Workbook(write_only=True), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


def ods_file(rows, repeat=1):
    book, sheet, content = opendocument.OpenDocumentSpreadsheet(), ods.Table(name="S"), io.BytesIO()
    for row in rows:
        line = ods.TableRow(numberrowsrepeated=repeat)
        for value in row:
            kind = (
                {"valuetype": "string"}
                if isinstance(value, str)
                else {"valuetype": "float", "value": value}
            )
            line.addElement(cell := ods.TableCell(numbercolumnsrepeated=min(repeat, 999), **kind))
            cell.addElement(text.P(text=str(value)))
        sheet.addElement(line)
    book.spreadsheet.addElement(sheet)
    book.write(content)
    return content.getvalue()


@pytest.mark.parametrize("form", UNTIDY)
def test_untidy_text_reads_like_the_clean(form):
    assert_is_the_fruit(read(UNTIDY[form]))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(read_file, encoding):
    assert_is_the_fruit(read_file(CLEAN.encode(encoding)))


def test_workbooks(read_file):
    rows = [HEADER.split(","), *ROWS]
    assert_is_the_fruit(read_file(ods_file(rows)))
    book = xlsx(
        Cover=[["Fruit"]],
        Data=[[], ["Title"], *rows, [None, 5, "Übrige"]],
        Other=[[1, "a"], [2, "b"]],
    )
    imported = read_file(book)
    assert_is_the_fruit(imported)
    assert imported.skipped_rows == [8] and "Sheet Data was read" in imported.notes[0]
    assert read_file(book, sheet="Other").dataset.class_names == ("a", "b")


def test_what_is_left_out_is_reported_with_its_line_or_column():
    imported = read(
        'x,y,who,c\n0,0,"A\nB",a\nNA,1,C,a\n\n2,2,D,b\n3,3,E,\n1,about 4,F,b\n1,2,3,G,b\n5,5,NA,b\n'
    )
    assert imported.skipped_rows == [4, 7, 8, 9]
    assert imported.dataset.points.tolist() == [[0, 0], [2, 2], [5, 5]]
    notes = " ".join(imported.notes)
    assert "Column who is left out" in notes and "'about 4'" in notes and "line 8" in notes


def test_lines_are_right_deep_in_a_long_file():
    lines = ["x,y,c", *(f"{row / 7},{row % 5},{'ab'[row % 2]}" for row in range(30_000))]
    lines[20_000], lines[25_000], lines[29_000] = "1,,a", "", "1,2,3,b"
    imported = read("\n".join(lines))
    assert imported.skipped_rows == [20_001, 29_001] and len(imported.dataset) == 29_997
    assert imported.dataset.points[-1].tolist() == [29_999 / 7, 4]


def test_without_a_header_no_point_is_lost():
    imported = read("1,2.5,1\n2,3.5,1.0\n3,0.5,-1\n4,1.5,-1.0\n")
    assert len(imported.dataset) == 4 and imported.dataset.class_names == ("-1", "1")


def test_a_feature_that_happens_to_count_up_is_kept():
    content = "hours,passed\n" + "".join(f"{hour},{hour > 6}\n" for hour in range(1, 15))
    assert read(content).dataset.feature_names == ("hours",)


@pytest.mark.parametrize(
    ("content", "features", "classes"),
    [
        ("2019,2020,group\n" + "1.5,2,a\n2.5,3,b\n" * 2, "2019 2020", "a b"),
        ("0,1,a\n" + "1.5,2.5,a\n2.5,3.5,b\n" * 3, "column 1 column 2", "a b"),
        ("A,B,C,out\n0,0,0,0\n0,1,1,0\n1,0,1,0\n1,1,0,1\n", "A B C", "0 1"),
        ("x,y,class\n1.5,2.5,a;k\n3.5,4.5,b;k\n", "x y", "a;k b;k"),
        ("x;y;class\n1,5;2,5;a, big, red\n3,5;4,5;b, big, red\n", "x y", "a, big, red b, big, red"),
        ("x,c\n1.5,AaBb\n2.5,aabb\n3.5,INF\n4.5,#DIV/0!\n", "x", "AaBb INF aabb"),
        ("index,y,c\n1.52,2,a\n1.33,3,b\n", "index y", "a b"),
        (
            "X,size,c\n" + "".join(f"{k + 1},{k % 7}.5,{'ab'[k > 9]}\n" for k in range(20)),
            "size",
            "a b",
        ),
        (
            "@relation r\n@attribute x real\n@attribute c {a,b}\n@data\n1,a % it's\n2,'b'\n",
            "x",
            "a b",
        ),
        ("x,c\n" + "NA,a\n" * 1500 + "1.5,a\n2.5,b\n", None, "a b"),
    ],
    ids=range(10),
)
def test_names_and_labels_that_could_mislead(content, features, classes):
    dataset = read(content, features=None if features else ["x"]).dataset
    assert " ".join(dataset.feature_names) == (features or "x")
    assert " ".join(dataset.class_names) == classes


def test_a_units_row_of_dashes_is_no_skipped_row():
    assert read(f"{HEADER}\n-,-,\n{BODY}").skipped_rows == []


def test_a_row_of_words_with_a_label_is_a_skipped_row():
    assert read("x,y,c\n1,2,a\n<0.1,<0.1,b\n3,4,b\n").skipped_rows == [3]


def test_a_workbooks_own_numbers_never_count_thousands(read_file):
    rows = [["x", "y", "c"], [1.234, "2,5", "a"], [6.125, "7,5", "b"]]
    assert read_file(xlsx(S=rows)).dataset.points.tolist() == [[1.234, 2.5], [6.125, 7.5]]


def test_columns_and_classes_can_be_chosen():
    dataset = read(
        "a,b,k,c\n1,2,p,x\n3,4,q,y\n5,6,r,x\n", label="K", features=["b", "1"], classes=["r", "p"]
    ).dataset
    assert dataset.points.tolist() == [[2, 1], [6, 5]] and dataset.class_names == ("p", "r")


def test_a_test_table_is_matched_by_names():
    dataset, _ = with_test_points(
        read(CLEAN).dataset, read_text("art,mass,größe\nÜbrige,9,8\nKiwi,1,2\n"), "art"
    )
    assert dataset.points[dataset.held_out].tolist() == [[8, 9], [2, 1]]
    assert [dataset.class_names[k] for k in dataset.labels[-2:]] == ["Übrige", "Kiwi"]
    with pytest.raises(SeparatrixError, match="training data has größe, mass"):
        with_test_points(read(CLEAN).dataset, read_text("p,q,art\n1,2,Übrige\n"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (" \n\n", "empty"),
        ("x,y,c\n", "No data rows"),
        ("x,sex,site\n1,m,a\n2,f,a\n3,m,b\n4,f,b\n", "any of these columns: sex, site"),
        ("x,y\n1.5,2.5\n3.5,4.5\n", "No column looks like a label"),
        ('x,c\n"1,234",a\n"2,500",b\n', "'1,234'.*decimal"),
        ('x,c\n1.234,a\n2.345,a\n"6,5",b\n7.125,b\n', "'1.234'.*decimal"),
        ("alive,age,sex,fare\n" + "0,22.5,m,7.2\n1,38,f,71.3\n" * 3, "columns: alive, sex"),
        ('x,y,c\n1,2,"a\n3,4,b\n5,6,a\n', "line 2.*not closed"),
        ("x,class\n" + "".join(f"{k},c{k}\n" for k in range(40)), "limit is 32 classes"),
        (("1," * 1200 + "a\n") * 3, "limit is 1,000 features"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_the_cause(content, cause):
    with pytest.raises(SeparatrixError, match=cause):
        read(content)


def test_too_many_rows(monkeypatch):
    monkeypatch.setattr(table_module, "MOST_ROWS", 1000)
    with pytest.raises(SeparatrixError, match="limit is 1,000 rows"):
        read("1.5,a\n" * 2000)


def test_small_workbooks_that_unpack_to_something_huge_are_refused(read_file):
    book, far = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(far)
    for content in (far.getvalue(), ods_file([[1, 2]], repeat=1_000_000)):
        with pytest.raises(SeparatrixError, match="limit is 50,000,000 cells"):
            read_file(content)
    padded = io.BytesIO(xlsx(S=ROWS))
    with zipfile.ZipFile(padded, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings2.xml", "")
        archive.getinfo("xl/sharedStrings2.xml").file_size = 2**30
    with pytest.raises(SeparatrixError, match="unpacks to 1,024 MB"):
        read_file(padded.getvalue())


def test_a_long_read_reports_progress_and_can_be_cancelled():
    def progress(share):
        if share > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        read_text("1.5,2.5,a\n" * 100_000, progress=progress)


def test_fuzzed_tables_are_read_or_refused_by_name(read_file):
    chance, results = random.Random(0), 0
    seeds = [*(form.encode() for form in UNTIDY.values()), xlsx(S=ROWS), ods_file(ROWS)]
    for _ in range(1200):
        with suppress(SeparatrixError):
            results += len(read_file(mangled(chance.choice(seeds), chance)).dataset) > 0
    assert 200 < results < 1200


@pytest.mark.parametrize(
    ("cell", "value"), [("1.5-", -1.5), ("1,234.50-", -1234.5), ("-2-", None), ("3-4", None)]
)
def test_a_minus_may_follow_the_number(cell, value):
    assert read_number(cell) == value
