import codecs
import errno
import io
import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from surehand.contracts.errors import files as errors
from surehand.contracts.errors.steps import FileTooLarge
from surehand.contracts.limits import Limits
from surehand.host.files.folders import Folder
from tests.files.machine import put
from tests.files.samples import letter, pdf, saved, scan
from tests.support.steps import RecordingStep


def aged(path, seconds):
    os.utime(path, (then := time.time() - seconds, then))
    return path


def paths(found):
    return [entry.path for entry in found.entries]


def test_yesterdays_csv_is_found_in_downloads_and_read_as_rows(machine):
    aged(put(machine.downloads / "Orders [1].CSV", "订单\r\n\r\n编号;客户\r\n007;北京\r\n".encode("gbk")), 86_400)
    aged(put(machine.downloads / "older.csv"), 5 * 86_400)
    put(machine.downloads / "setup.exe")
    listing = machine.do("list", path="Downloads", name="*.csv")
    assert paths(listing) == ["Downloads/Orders [1].CSV", "Downloads/older.csv"]
    assert (listing.now.date() - listing.entries[0].modified.date()).days == 1
    assert paths(machine.do("list", path="Downloads", name="orders [1]")) == paths(listing)[:1]
    table = machine.do("read", path=paths(listing)[0])
    assert (table.above, table.columns, table.rows) == (["订单"], ["编号", "客户"], [["007", "北京"]])


def test_a_listed_path_names_the_same_file_again(machine):
    for name in ("Downloads/a.txt", "~/a.txt", "a: b?.txt", "c:d.txt"):
        put(machine.workspace / name, name)
    found = machine.do("search", name="*.txt")
    assert {machine.do("read", path=path).text for path in paths(found)} == {
        "Downloads/a.txt",
        "~/a.txt",
        "a: b?.txt",
        "c:d.txt",
    }


def test_search_looks_into_documents_and_counts_what_it_could_not(machine):
    for name, content in {
        "a/b/c.docx": letter(),
        "d.txt": "再见，您好".encode("gbk"),
        "e.txt": "no",
        "f.pdf": "?",
    }.items():
        put(machine.workspace / name, content)
    found = machine.do("search", text="您好")
    assert (sorted(paths(found)), found.unread, found.complete) == (["a/b/c.docx", "d.txt"], 1, True)
    assert all("您好" in match.excerpt for match in found.entries)


def all_parts(machine, operation, **params):
    parts = [machine.do(operation, **params)]
    while parts[-1].next_offset:
        parts.append(machine.do(operation, **params, offset=parts[-1].next_offset))
    assert len(parts) > 1
    return parts


def test_parts_add_up_to_the_whole(machine):
    rows = [[f"{number:05}", "名" * 20] for number in range(1000)]
    text = "id,name\n" + "".join(f"{a},{b}\n" for a, b in rows)
    put(machine.workspace / "a.csv", text)
    put(machine.workspace / "a.pdf", pdf("One", "Two", "Three"))
    many = {f"many/{put(machine.workspace / 'many' / str(number)).name}" for number in range(120)}
    assert [row for part in all_parts(machine, "read", path="a.csv") for row in part.rows] == rows
    assert "".join(part.text for part in all_parts(machine, "read", path="a.csv", as_text=True)) == text
    assert [part.text for part in all_parts(machine, "read", path="a.pdf", limit=2)] == ["One\n\nTwo", "Three"]
    for operation in ("list", "search"):
        assert sorted(path for part in all_parts(machine, operation, path="many") for path in paths(part)) == sorted(
            many
        )


def test_the_largest_part_fits_a_steps_output_and_a_total_is_pointed_out(machine):
    put(machine.workspace / "a.csv", "名称,金额\n" + "很长的名称,1\n" * 30_000 + "合计：,30000\n")
    for as_text in (True, False):
        part = machine.do("read", path="a.csv", limit=10**6, as_text=as_text)
        assert 100_000 < len(part.model_dump_json().encode()) < Limits().output_bytes
    assert "total" in part.warning


def test_a_scan_is_read_by_the_real_ocr_and_says_so(machine):
    for name, form in (("a.pdf", "PDF"), ("a.png", "PNG")):
        put(machine.workspace / name, scan("Invoice 20417 is paid", form))
        reading = machine.do("read", path=name)
        assert (reading.text, "OCR" in reading.warning) == ("Invoice 20417 is paid", True)


def test_an_image_is_kept_upright_small_and_without_its_metadata(machine):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "a camera"
    put(machine.workspace / "a.jpg", saved(Image.new("RGB", (4000, 1000)), format="JPEG", exif=exif))
    machine.do("read_image", path="a.jpg")
    kept = machine.step.files["a.jpeg"]
    assert (Image.open(io.BytesIO(kept)).size, b"a camera" in kept) == ((500, 2000), False)


def test_nothing_is_overwritten_unless_the_step_says_so(machine):
    machine.do("write", path="new/a.txt", text="one")
    machine.do("write", path="b.txt", text="two")
    for operation, params in (("write", {"path": "b.txt", "text": ""}), ("move", {"path": "new/a.txt", "to": "b.txt"})):
        with pytest.raises(errors.FileExists):
            machine.do(operation, **params)
        assert not machine.step.intended
    with pytest.raises(errors.FileExists):
        machine.do("move", path="b.txt", to="./b.txt", overwrite=True)
    with pytest.raises(errors.FolderNotEmpty):
        machine.do("delete", path="new")
    machine.do("move", path="new/a.txt", to="b.txt", overwrite=True)
    assert machine.do("delete", path="new").count == 1
    assert {each.name: each.read_text() for each in machine.workspace.iterdir()} == {"b.txt": "one"}


@pytest.mark.parametrize(
    ("operation", "params", "error"),
    [
        ("write", {"path": "b.txt", "text": "ours"}, errors.FileExists),
        ("move", {"path": "a.txt", "to": "b.txt"}, errors.FileExists),
        ("edit", {"path": "a.txt", "old": "x", "new": "ours"}, errors.FileChanged),
    ],
)
def test_what_someone_saves_meanwhile_is_not_lost(machine, operation, params, error):
    put(machine.workspace / "a.txt")
    theirs, step = machine.workspace / ("a.txt" if operation == "edit" else "b.txt"), RecordingStep()
    step.record_intent = lambda: put(theirs, "theirs")
    with pytest.raises(error):
        machine.do(operation, step, **params)
    assert (theirs.read_text(), list(machine.workspace.glob(".*"))) == ("theirs", [])


def test_a_write_that_fails_leaves_the_old_file(machine, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left")

    old = put(machine.workspace / "a.txt", "old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(errors.FileUnavailable, match="No space left"):
        machine.do("write", path="a.txt", text="new", overwrite=True)
    assert (old.read_text(), list(machine.workspace.iterdir())) == ("old", [old])


@pytest.mark.parametrize("downloaded", [False, True])
def test_a_file_moves_to_another_drive_with_its_mark(machine, monkeypatch, downloaded):
    def rename(self, name, target, *args, rename=Folder.rename, **options):
        if target is not self:
            raise OSError(errno.EXDEV, "Another drive")
        rename(self, name, target, *args, **options)

    marked = []
    monkeypatch.setattr(Folder, "rename", rename)
    monkeypatch.setattr(Folder, "is_foreign", lambda *_: downloaded)
    monkeypatch.setattr(Folder, "mark_foreign", marked.append)
    old = put(machine.workspace / "a.txt", "one")
    machine.do("move", path="a.txt", to=machine.shared / "b.txt")
    assert (old.exists(), (machine.shared / "b.txt").read_text(), len(marked)) == (False, "one", downloaded)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (b"", "gbk"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_an_edit_keeps_encoding_mark_line_ends_and_permissions(machine, mark, encoding, end):
    def saved_as(text):
        return mark + text.replace("\n", end).encode(encoding)

    file = put(machine.workspace / "a.txt", saved_as("标题\n未付款\n备注\n结尾"))
    file.chmod(0o640)
    machine.do("edit", path="a.txt", old="未付款\n备注", new="已付款\n\\1\n备注")
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (saved_as("标题\n已付款\n\\1\n备注\n结尾"), 0o640)


def test_an_edit_never_rests_on_a_guessed_code_page(machine):
    file = put(machine.workspace / "a.txt", before := "Name: José\nCity: Paris\n".encode("cp1252"))
    assert "guessed" in machine.do("read", path="a.txt").warning
    with pytest.raises(errors.FileError, match="Give `encoding`"):
        machine.do("edit", path="a.txt", old="Paris", new="Sète")
    assert file.read_bytes() == before
    machine.do("edit", path="a.txt", old="Paris", new="Sète", encoding="cp1252")
    assert file.read_bytes() == "Name: José\nCity: Sète\n".encode("cp1252")

    file = put(machine.workspace / "a.csv", b"city\r\nParis\r\n")
    machine.do("edit", path="a.csv", old="Paris", new="北京")
    assert file.read_bytes() == "city\r\n北京\r\n".encode("utf-8-sig")


def test_an_edit_changes_nothing_in_doubt(machine):
    file = put(machine.workspace / "a.txt", before := "café aaa\r\nb\nb\r\n".encode("cp1252"))
    for old, new, cause in (
        ("b", "c", "2 times"),
        ("aa", "c", "2 times"),
        ("z", "c", "0 times"),
        ("café", "茶", "1252"),
    ):
        with pytest.raises(errors.FileError, match=cause):
            machine.do("edit", path="a.txt", old=old, new=new)
    assert machine.do("edit", path="a.txt", old="b", new="c", all=True).replaced == 2
    assert file.read_bytes() == before.replace(b"b", b"c")
    file.chmod(0o444)
    with pytest.raises(errors.FileUnavailable, match="read-only"):
        machine.do("edit", path="a.txt", old="café", new="tea", encoding="cp1252")


def test_an_edit_leaves_mixed_line_ends_around_it_as_they_are(machine):
    file = put(machine.workspace / "a.txt", "a\r\nb\nb\r\n\r\nc\rb\r")
    assert machine.do("edit", path="a.txt", old="b\n", new="x\n", all=True).replaced == 3
    assert file.read_bytes() == b"a\r\nx\r\nx\r\n\r\nc\rx\r\n"


def test_what_is_written_opens_as_its_name_says(machine):
    machine.do("write", path="a.csv", text="姓名\n")
    assert (machine.workspace / "a.csv").read_bytes() == "姓名\n".encode("utf-8-sig")
    with pytest.raises(errors.TextNotWritable):
        machine.do("write", path="a.xlsx", text="a,b")


def test_a_file_over_the_limit_is_not_read(machine):
    os.truncate(put(machine.workspace / "a.txt"), machine.step.file_bytes + 1)
    with pytest.raises(FileTooLarge):
        machine.do("read", path="a.txt")


def test_waiting_passes_over_old_partial_empty_and_open_files(machine):
    def is_not_finished():
        with pytest.raises(errors.FileNotFinished):
            machine.do("wait", RecordingStep(seconds=0.9), path="Downloads", name="report*", quiet_s=0.1)

    aged(put(machine.downloads / "report-old.csv"), 3600)
    partial = put(machine.downloads / "report.csv.part")
    report = put(machine.downloads / "report.csv")
    is_not_finished()
    partial.unlink()
    with ThreadPoolExecutor() as threads:
        with report.open("ab") as writing:
            is_not_finished()
            waiting = threads.submit(machine.do, "wait", path="Downloads", name="report*", quiet_s=0.1)
            writing.write(b"yz")
        assert (waiting.result().path, waiting.result().size) == ("Downloads/report.csv", 3)
