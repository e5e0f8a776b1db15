"""Clicks land on the control that was described, or nowhere. GTK has a tree, and Tk only pixels."""

import pytest

from tests.support.steps import RecordingStep
from tests.support.watching import wait_for

ROUTES = {"gtk": "accessibility", "tk": "ocr"}
both = pytest.mark.parametrize("toolkit", ROUTES)


@both
def test_a_click_needs_a_whole_label(drive, toolkit):
    stage = getattr(drive, toolkit)('button("不保存", 30, 40); save = button("保存(S)", 200, 40)')
    report = drive.run("click", stage, target={"text": "保存"})
    stage.becomes("did", ["保存(S)"])
    assert (report.status, report.found_by) == ("executed_unverified", ROUTES[toolkit])
    assert (report.transport_status, report.delivery_status) == ("sent", "delivered")
    stage.do("save.destroy()")
    drive.run("wait", stage, until={"absent": "保存(S)", "within_s": 60})
    error = drive.refuses("TARGET_NOT_FOUND", "click", stage, target={"text": "保存"})
    assert str(error).startswith('click "保存" in "Stage": gave up after ')
    assert 'found no "保存" (similar: "不保存")' in str(error)


@both
def test_equal_labels_need_near_within_or_nth(drive, toolkit):
    stage = getattr(drive, toolkit)("""
        for row, name in enumerate(["Alice", "Robert", "Carol"]):
            label(name, 30, 45 + 70 * row)
            button("Edit", 200, 40 + 70 * row, tag=name)
    """)
    assert "found 3 matches" in str(drive.refuses("AMBIGUOUS_TARGET", "click", stage, target={"text": "Edit"}))
    drive.run("click", stage, target={"text": "Edit", "near": "Robert"})
    drive.run("click", stage, target={"text": "Edit", "nth": 3})
    drive.run("click", stage, target={"text": "Edit", "within": {"x": 0, "y": 0, "width": 400, "height": 110}})
    stage.becomes("did", ["Robert", "Carol", "Alice"])
    drive.refuses("TARGET_NOT_FOUND", "click", stage, target={"text": "Edit", "nth": 4})


@pytest.mark.parametrize(
    ("toolkit", "switch", "seen"),
    [
        ("gtk", "pay.set_sensitive({})", "stayed disabled"),
        ("tk", "pay.configure(state='normal' if {} else 'disabled')", "stayed greyed out"),
    ],
)
def test_a_disabled_control_is_waited_for_and_never_clicked(drive, toolkit, switch, seen):
    stage = getattr(drive, toolkit)('pay = button("Submit", 30, 40); ' + switch.format(False))
    assert seen in str(drive.refuses("TARGET_NOT_READY", "click", stage, target={"text": "Submit"}))
    step = drive.before_sending(lambda: None)
    step.note = lambda line: seen in line and stage.do(switch.format(True))
    drive.run("click", stage, target={"text": "Submit"}, step=step)
    stage.becomes("did", ["Submit"])


def test_a_documents_words_are_no_button(drive):
    stage = drive.gtk("""
        words = Gtk.TextBuffer(text="Archive\\n\\nPublish")
        put(Gtk.TextView(buffer=words, left_margin=20, top_margin=20), 20, 20, 300, 140)
        label("Archive", 20, 200)
        button("Archive", 20, 260)
    """)
    drive.refuses("TARGET_NOT_FOUND", "click", stage, target={"text": "Publish"})
    drive.run("click", stage, target={"text": "Archive"})
    stage.becomes("did", ["Archive"])
    assert drive.run("double_click", stage, target={"text": "Publish", "role": "text"}).found_by == "ocr"


def test_without_a_tree_a_documents_word_makes_the_button_ambiguous(drive):
    stage = drive.tk("""
        page = tk.Text(root, width=30, height=4, padx=12, pady=12); page.insert("1.0", "Archive")
        page.place(x=20, y=20)
        button("Archive", 20, 260)
    """)
    drive.refuses("AMBIGUOUS_TARGET", "click", stage, target={"text": "Archive"})


def test_the_title_bar_is_no_control(drive):
    stage = drive.tk('button("Export", 30, 140)', title="Export")
    drive.run("click", stage, target={"text": "Export"})
    stage.becomes("did", ["Export"])


def test_what_a_tree_leaves_out_is_found_in_pixels(drive):
    stage = drive.gtk("""
        button("Other", 20, 20)
        picture = put(Gtk.EventBox(), 20, 120)
        caption = Gtk.Label(label="Drawn"); picture.add(caption); picture.show_all()
        caption.get_accessible().set_role(28)
        caption.get_accessible().set_name("icon")
        picture.connect("button-press-event", lambda *_: did.append("drawn"))
    """)
    assert drive.run("click", stage, target={"text": "Drawn"}).found_by == "ocr"
    stage.becomes("did", ["drawn"])


def test_a_truncated_tree_does_not_prove_a_match_unique(drive, monkeypatch):
    stage = drive.gtk('button("Remove", 30, 40); button("Remove", 30, 140)')
    monkeypatch.setattr("surehand.desktop.desk.MOST_NODES", 3)
    assert [each.name for each in drive.desk.tree(drive.window("Stage")).elements].count("Remove") == 1
    drive.refuses("AMBIGUOUS_TARGET", "click", stage, target={"text": "Remove"})
    drive.refuses("TARGET_NOT_FOUND", "click", stage, target={"role": "button"})


@both
def test_a_window_behind_is_raised_but_one_kept_on_top_refuses(drive, toolkit):
    stage = getattr(drive, toolkit)('button("Approve", 30, 40)')
    cover = drive.tk('button("Approve", 30, 40)', title="Cover")
    drive.run("click", stage, target={"text": "Approve"})
    stage.becomes("did", ["Approve"])
    cover.do('root.attributes("-topmost", True)')
    drive.focus("Cover")
    code = "TARGET_NOT_READY" if toolkit == "gtk" else "TARGET_NOT_FOUND"
    assert 'covered by "Cover"' in str(drive.refuses(code, "click", stage, target={"text": "Approve"}))
    assert cover.get("inputs") == []


def test_the_visible_end_of_a_covered_label_is_not_clicked(drive):
    stage = drive.tk('no = label("不保存", 200, 100); root.update()')
    middle = stage.get("no.winfo_rootx() + no.winfo_width() // 3")
    cover = drive.tk(f'root.geometry("100x300+{middle - 101}+80"); root.attributes("-topmost", True)', title="Cover")
    cover.do("root.update()")
    assert "保存" in drive.run("ocr", stage).text.split()
    assert 'covered by "Cover"' in str(drive.refuses("TARGET_NOT_READY", "click", stage, target={"text": "保存"}))


@pytest.mark.parametrize(
    ("toolkit", "dialog"),
    [
        (
            "gtk",
            'd = Gtk.Dialog(title="Sure?", transient_for=root, modal=True); d.add_button("OK", 1)\n'
            'd.connect("response", lambda *_: did.append("dialog")); d.move(700, 500); d.show_all()',
        ),
        (
            "tk",
            'd = tk.Toplevel(root); d.title("Sure?"); d.transient(root); d.geometry("220x120+700+500")\n'
            'button("OK", 70, 40, d, "dialog"); d.wait_visibility(); d.grab_set(); d.update()',
        ),
    ],
    ids=ROUTES,
)
def test_a_dialog_is_searched_and_keeps_clicks_from_its_owner(drive, toolkit, dialog):
    stage = getattr(drive, toolkit)('button("OK", 30, 40); button("Apply", 200, 40)')
    stage.do(dialog)
    drive.focus("Sure?")
    error = drive.refuses("TARGET_NOT_READY", "click", stage, target={"text": "Apply"})
    assert 'the dialog "Sure?" is in the way' in str(error)
    assert drive.run("click", stage, target={"text": "OK"}).dialog.title == "Sure?"
    stage.becomes("did", ["dialog"])


@pytest.mark.parametrize(
    ("toolkit", "menu"),
    [
        (
            "gtk",
            'bar, top, menu = Gtk.MenuBar(), Gtk.MenuItem(label="File"), Gtk.Menu()\n'
            'item = Gtk.MenuItem(label="Print")\n'
            'item.connect("activate", lambda _: did.append("menu")); menu.add(item); top.set_submenu(menu)\n'
            "bar.add(top); put(bar, 0, 0)",
        ),
        (
            "tk",
            'bar = tk.Menu(root); menu = tk.Menu(bar, tearoff=False); bar.add_cascade(label="File", menu=menu)\n'
            'menu.add_command(label="Print", command=lambda: did.append("menu")); root.configure(menu=bar)',
        ),
    ],
    ids=ROUTES,
)
def test_an_open_menu_comes_first_and_takes_no_text(drive, toolkit, menu):
    stage = getattr(drive, toolkit)(f'button("Print", 300, 200)\n{menu}')
    drive.run("click", stage, target={"text": "File"})
    wait_for(lambda: any(window.popup for window in drive.real.windows()), "the menu")
    assert "an open menu" in str(drive.refuses("DIALOG_IN_THE_WAY", "type", stage, text="p"))
    assert drive.run("click", stage, target={"text": "Print"}).found_by == ROUTES[toolkit]
    stage.becomes("did", ["menu"])


def test_the_items_of_a_submenu_join_the_tree_once_its_menu_is_open(drive):
    stage = drive.gtk("""
        item = Gtk.MenuItem(label="Letter")
        for label in ("Recent", "File"):
            menu = Gtk.Menu(); menu.add(item)
            item = Gtk.MenuItem(label=label); item.set_submenu(menu)
        bar = Gtk.MenuBar(); bar.add(item); put(bar, 0, 0)
    """)

    def known():
        return {each.name for each in drive.desk.tree(drive.window("Stage")).elements} & {"Recent", "Letter"}

    assert known() == {"Recent"}
    drive.run("click", stage, target={"text": "File"})
    wait_for(lambda: "Letter" in known(), "the submenu's item")


def test_a_drop_down_list_and_a_table_cell(drive):
    stage = drive.gtk("""
        label("Currency", 20, 28)
        choice = Gtk.ComboBoxText()
        for name in ("Euro", "Yuan"): choice.append_text(name)
        put(choice, 130, 20)
        store = Gtk.ListStore(str, str)
        for row in (("Paper", "4"), ("Pens", "4")): store.append(row)
        table = Gtk.TreeView(model=store)
        for at, name in enumerate(("Item", "Count")):
            table.append_column(Gtk.TreeViewColumn(name, Gtk.CellRendererText(), text=at))
        table.connect("row-activated", lambda _, path, column: did.append([path[0], column.get_title()]))
        put(table, 20, 160, 300, 140)
    """)
    drive.run("click", stage, target={"beside": "Currency"})
    drive.run("click", stage, target={"text": "Yuan"})
    stage.becomes("choice.get_active_text()", "Yuan")
    drive.run("double_click", stage, target={"cell": {"row": "Pens", "column": "Count"}})
    stage.becomes("did", [[1, "Count"]])
    assert drive.run("read", stage, target={"cell": {"row": 1, "column": 1}}).text == "Paper"


def test_a_control_that_keeps_moving_is_not_clicked(drive, monkeypatch):
    stage = drive.tk('runner = button("Catch", 20, 40)')
    look = drive.desk.look

    def look_after_a_move(*arguments):
        stage.do("runner.place(x=(runner.winfo_x() + 20) % 400); root.update(); root.winfo_pointerxy()")
        return look(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(drive.desk, "look", look_after_a_move)
        assert "kept moving" in str(drive.refuses("TARGET_NOT_READY", "click", stage, target={"text": "Catch"}))
    drive.run("click", stage, target={"text": "Catch"})
    stage.becomes("did", ["Catch"])


@both
def test_a_label_that_changes_while_clearance_is_asked_is_not_clicked(drive, toolkit):
    stage = getattr(drive, toolkit)('it = button("Preview", 30, 40)')
    rename = (
        'it.set_label("Destroy")'
        if toolkit == "gtk"
        else 'it["text"] = "Destroy"; root.update(); root.winfo_pointerxy()'
    )
    step = RecordingStep(120)
    step.clear = lambda danger=None: stage.do(rename)
    drive.refuses("TARGET_NOT_FOUND", "click", stage, target={"text": "Preview"}, step=step, patience={"find_s": 3})


@pytest.mark.parametrize("change", ["moves", "is covered"])
def test_no_press_follows_when_at_the_last_moment_the_window(drive, change):
    stage = drive.tk('button("Send", 30, 40)')
    window = drive.window("Stage")

    def move():
        drive.real.place(window, window.frame.moved(0, 25))
        wait_for(lambda: drive.window("Stage").frame != window.frame, "the move")

    step = drive.before_sending(move if change == "moves" else lambda: drive.witness(at=(60, 60)))
    error = drive.fails("TARGET_SLIPPED", "click", stage, target={"text": "Send"}, step=step)
    assert [event[0] for event in drive.backend.events] == ["move_pointer"]
    assert error.output.transport_status == "not_sent"


def test_a_control_that_turns_up_at_the_last_try_is_not_called_moving(drive):
    stage = drive.gtk('button("Late", 30, 40)')
    assert drive.run("click", stage, target={"text": "Late"}, patience={"find_s": 1e-9}).label == "Late"


def test_a_page_in_a_chromium_window_is_worked_through_its_tree(drive):
    page = drive.desktop.home / "page.html"
    page.write_text("""<title>Page</title><p>Send</p><label>Name <input id=n value=old></label>
        <button onclick="o.textContent = 'Hello ' + n.value">Send</button><p id=o></p>""")
    browser = drive.desktop.chromium(page.as_uri(), "--force-renderer-accessibility")
    try:
        wait_for(lambda: "Name" in drive.run("read", {"title": "Page"}).text and drive.outcome.output.found_by != "ocr")
        drive.run("type", {"title": "Page"}, target={"beside": "Name"}, text="李雷", replace=True)
        report = drive.run("click", {"title": "Page"}, target={"text": "Send"}, expect={"text": "Hello 李雷"})
        assert (report.status, report.found_by) == ("executed", "accessibility")
    finally:
        drive.desktop.end(browser)


def test_a_dry_run_finds_the_control_and_changes_nothing(drive):
    stage, _ = drive.gtk('button("Send", 30, 40)'), drive.witness(at=(60, 60))
    report = drive.run("click", stage, target={"text": "Send"}, dry_run=True)
    assert (report.status, report.transport_status, report.would_activate) == ("dry_run", "not_sent", True)
    assert report.label == "Send" and drive.real.foreground().title == "Witness"
    assert drive.backend.events == [] and not drive.step.intended
