import io
import zipfile

import pytest

from churn_ml.errors import ChurnError

TABLE = [["customer_id", "churned", "rate"], ["00017", 1, 1.234], [17850, 0, "2,5"]]
EXPECTED = {"churned": [True, False], "customer_id": ["00017", "17850"], "rate": [1.234, 2.5]}


def cell_xml(place, value):
    if isinstance(value, str):
        return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'
    return f'<c r="{place}"><v>{value}</v></c>'


def workbook(**sheets):
    """The least of an xlsx file. Each table starts at B3."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        listed = "".join(f'<sheet name="{name}" r:id="{name}"/>' for name in sheets)
        archive.writestr("xl/workbook.xml", f"<workbook><sheets>{listed}</sheets></workbook>")
        kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
        for path, links in {
            "_rels/.rels": [("book", "officeDocument", "xl/workbook.xml")],
            "xl/_rels/workbook.xml.rels": [
                (name, "worksheet", f"worksheets/{name}.xml") for name in sheets
            ],
        }.items():
            xml = "".join(
                f'<Relationship Id="{id}" Type="{kinds}/{kind}" Target="{target}"/>'
                for id, kind, target in links
            )
            archive.writestr(path, f"<Relationships>{xml}</Relationships>")
        for name, rows in sheets.items():
            xml = "".join(
                "<row>"
                + "".join(map(cell_xml, [f"{c}{n}" for c in "BCDE"], row, strict=False))
                + "</row>"
                for n, row in enumerate(rows, start=3)
            )
            archive.writestr(
                f"xl/worksheets/{name}.xml", f"<worksheet><sheetData>{xml}</sheetData></worksheet>"
            )
    return content.getvalue()


def test_the_sheet_with_the_roles_is_read(read, save):
    path = save(workbook(Empty=[], Notes=[["Read me"]], Data=[["Churn"], *TABLE]), "a.xlsx")
    assert read(path, "churn_table") == EXPECTED


def test_two_fitting_sheets_need_a_setting(read, save):
    path = save(workbook(Old=TABLE[:2], New=TABLE), "a.xlsx")
    with pytest.raises(ChurnError, match=r"'Old', 'New'.*churn_table_format: {sheet"):
        read(path, "churn_table")
    with pytest.raises(ChurnError, match="no sheet 'Newer'"):
        read(path, "churn_table", format={"sheet": "Newer"})
    assert read(path, "churn_table", format={"sheet": "New"}) == EXPECTED


def test_a_cell_may_hold_a_line_break(read, save):
    path = save(workbook(Data=[["churned", "note"], [1, "two\nlines"]]), "a.xlsx")
    assert read(path, "churn_table")["note"] == ["two\nlines"]


def test_a_bad_cell_is_named_by_its_row_in_the_sheet(read, save):
    path = save(workbook(Data=[*TABLE, ["x", "maybe", 1]]), "a.xlsx")
    with pytest.raises(ChurnError, match="'maybe' in row 6 of sheet 'Data'"):
        read(path, "churn_table")
