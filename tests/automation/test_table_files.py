"""A file gives the right values, or a problem that names the place."""

import io
import re
import zipfile
from datetime import date
from uuid import uuid4

import openpyxl
import pytest

from surehand.contracts.errors.tables import TableInvalid
from surehand.contracts.limits import Limits
from surehand.contracts.routines import RoutineDocument
from surehand.contracts.tables import ReadTableInput, RowState
from surehand.services.automation.tables.reading import read
from tests.support.automating import marking
from tests.support.tabling import table_body

INPUTS = {
    "text": {"label": "Order no"},
    "amount": {"type": "number", "default": ""},
    "day": {"type": "date", "default": ""},
}
ROUTINE = RoutineDocument.model_validate(marking(inputs=INPUTS))


def reading(content, **options):
    name = "rows.xlsx" if content[:2] == b"PK" else "rows.csv"
    request = ReadTableInput.model_validate(table_body(uuid4(), content, name, **options))
    return read(request, ROUTINE, None, Limits(table_rows=10))


def values(content, **options):
    found = reading(content, **options)
    assert found.problems == []
    return [list(row.inputs.values()) for row in found.rows if row.planned is RowState.WAITING]


def problems(content, **options):
    return [(each.row, each.column, each.option) for each in reading(content, **options).problems]


def workbook(*rows, change=lambda book: None):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book)
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        'ORDER_NO,Amount,Day\r\n007,"1,200",02/01/2027\r\n北京,2.5,13/01/2027\r\n'.encode("utf-8-sig"),
        "Orders\n\nday;text;amount\n2.1.2027;007;1.200\n;;\n13.1.2027;北京;2,5\n".encode("utf-16"),
        workbook(["text", "amount", "day"], ["007", 1200, date(2027, 1, 2)], ["北京", 2.5, date(2027, 1, 13)]),
    ],
    ids=["csv", "european", "xlsx"],
)
def test_the_same_rows_however_they_were_saved(content):
    assert values(content) == [["007", "1200", "2027-01-02"], ["北京", "2.5", "2027-01-13"]]


def test_every_bad_cell_is_named():
    content = "text,amount,day\n,x,1/2/2027\n1.10101E+17,1.234,2027-02-30\n#N/A,1,\n"
    assert problems(content) == [
        *[(2, "text", None), (2, "amount", None), (2, "day", "dates")],
        *[(3, "text", "exact_numbers"), (3, "amount", "exact_numbers"), (3, "day", None), (4, "text", None)],
    ]
    assert problems("text\n110101199003071000\n") == [(2, "text", "exact_numbers")]
    assert values("text,day\n110101199003071230,1/2/2027\n", dates="month_first") == [
        ["110101199003071230", "2027-01-02"]
    ]
    assert problems("text,id\na,01\nb,\nc,1\n", key="id") == [(3, "id", None), (4, "id", None)]


def test_unseen_characters_are_refused_or_said():
    assert problems("text\n\x1b[32ma\n") == [(2, "text", None)]
    assert "no-break space" in reading("text\na\u00a0b\n").notes[0].en
    assert problems("text\n12\n\u202d12\n", key="text") == [(3, "text", None)]
    assert values("text,amount\na,\u22123.5\nb,1.2345E+03\n", exact_numbers=True) == [["a", "-3.5"], ["b", "1234.5"]]


def test_columns_are_never_guessed():
    assert problems("a,b\n1,2\n") == problems("text,text\n1,2\n") == [(None, None, "mapping")]
    assert values("a,b\n1,2\n", mapping={"Order no": "B"}) == [["2"]]
    assert values("amount\n1\n", inputs={"text": "same"}) == [["1"]]
    assert problems("text\na\n", on_failure="skip") == [(None, None, "on_failure")]
    with pytest.raises(TableInvalid, match="limit is 10"):
        reading("text\n" + "a\n" * 11)


@pytest.mark.parametrize("last", ["Total,3,", "合计,3,", "All,3,", "Exported by the shop,,"])
def test_a_total_or_a_footnote_is_asked_about(last):
    content = f"text,amount,day\na,1,2027-01-01\nb,2,2027-01-01\n{last}\n"
    assert problems(content) == [(4, None, "total_rows")]
    assert [len(values(content, total_rows=choice)) for choice in ("enter", "leave_out")] == [3, 2]


def test_what_a_workbook_hides_is_asked_about():
    def hide(book):
        book.active.row_dimensions[3].hidden = True
        book.create_sheet("Empty")
        book.create_sheet("March").append(["text"])

    content = workbook(["text"], ["a"], ["b"], change=hide)
    assert problems(content) == [(None, None, "sheet"), (3, None, "hidden_rows")]
    assert values(content, sheet="sheet", hidden_rows="leave_out") == [["a"]]
    assert problems(workbook(["text"], [4111111111111110], ["4111111111111121"])) == [(2, "text", "exact_numbers")]


@pytest.mark.parametrize(("stored", "found"), [("", True), ("0", True), ("2", False)])
def test_a_formula_counts_only_with_its_result(stored, found):
    saved = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(["text", "amount"], ["a", "=1+1"]))) as old,
        zipfile.ZipFile(saved, "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, re.sub(rb"</f>(<v ?/>|<v></v>)", f"</f><v>{stored}</v>".encode(), old.read(name)))
    assert problems(saved.getvalue()) == [(2, "amount", None)] * found


def test_a_guessed_encoding_is_said():
    content = "text,amount\n北京市朝阳区的分公司,1\n上海市浦东新区的客户,2\n".encode("gbk")
    assert values(content)[0] == ["北京市朝阳区的分公司", "1"]
    assert "gb18030" in reading(content).notes[0].en
    assert reading(content, encoding="gbk").notes == []
