"""The console in a real Chromium, from a page that is open until the result shows on it."""

import re
from contextlib import ExitStack

from playwright.sync_api import sync_playwright

from benchmarks.interfaces import Interface
from surehand.desktop.browser.installed import installed_browsers

PATIENCE_MS = 45_000
# Playwright's own waits look ever less often, and would add up to half a second.
_SHOWS = """([selector, words]) => [...document.querySelectorAll(selector)]
    .map(each => each.textContent).find(text => text.includes(words))?.concat(" ")"""


class Console(Interface):
    def __init__(self, rig):
        super().__init__(rig)
        with ExitStack() as opened:
            chromium = opened.enter_context(sync_playwright()).chromium
            browser = opened.enter_context(chromium.launch(executable_path=installed_browsers(None)[0].program))
            self._page = browser.new_page(locale="en-US", timezone_id="UTC", reduced_motion="reduce")
            self._page.set_default_timeout(PATIENCE_MS)
            self._page.goto(rig.client.sign_in_link().url)
            self._shows("frame", state="live")
            self.close = opened.pop_all().close

    def _shows(self, test_id, words="", *, state=None):
        selector = f'[data-testid="{test_id}"]' + (f'[data-state="{state}"]' if state else "")
        # A function with an argument is called without eval, which the console's policy forbids.
        return self._page.wait_for_function(_SHOWS, arg=[selector, words]).json_value()

    def _button(self, name):
        return self._page.get_by_role("button", name=name, exact=True).last

    def _open(self, path, ready):
        self._page.goto(f"{self.rig.stack.url}/app{path}")
        self._shows("frame", state="live")
        ready.wait_for()
        self.start_clock()
        return ready

    def _choose(self, button, file):
        with self._page.expect_file_chooser() as chooser:
            button.click()
        chooser.value.set_files(file)

    def _confirm(self):
        self._shows("confirm")
        self._page.get_by_test_id("confirm").last.click()

    def _start_routine(self, routine):
        self._open(f"/routines/{routine.id}", self._button("Review and run")).click()
        self._confirm()

    def routine(self, routine):
        self._start_routine(routine)
        self._shows("plan-card", state="succeeded")

    def plan(self, steps):
        """It takes no plan files, so the steps are saved as a routine first."""
        self.routine(self.rig.routine(steps))

    def approved_plan(self, steps):
        self._start_routine(self.rig.routine(steps))
        self._page.wait_for_function(_SHOWS, arg=['[data-testid="approve"]:enabled', ""])
        self._page.get_by_test_id("approve").click()
        self._shows("plan-card", state="succeeded")

    def _say(self, text):
        composer = self._open("/chat", self._page.get_by_test_id("composer"))
        self._shows("device")
        composer.fill(text)
        self.start_clock()
        composer.press("Enter")

    def chat(self, text):
        self._say(text)
        return self._shows("message", "The end.")

    def command(self, text):
        self._say(text)
        self._confirm()
        self._shows("plan-card", state="succeeded")

    def script(self, code):
        self._open("/runs/scripts", self._button("Write a script")).click()
        self._page.get_by_label("Code", exact=True).fill(code)
        self.start_clock()
        self._button("Run").click()
        self._shows("script", state="succeeded")
        return self._page.get_by_text(re.compile(r"^\d{4,}$")).last.inner_text()

    def table(self, routine, file):
        self._open(f"/routines/{routine.id}", self._page.get_by_role("link", name="For each row of a table")).click()
        self._choose(self._button("Choose a file"), file)
        self._page.get_by_label("Key column", exact=True).select_option(label="text")
        self._button("Review").click()
        self._confirm()
        self._shows("status", state="finished")

    def upload(self, file):
        self._choose(self._open("/toolbox/files", self._button("Upload")), file)
        self._shows("file", file.name)

    def add_document(self, file):
        self._choose(self._open("/toolbox/knowledge", self._button("Add documents")), file)
        self._shows("document", file.name)

    def _search(self, path, query, test_id):
        box = self._open(path, self._page.get_by_role("main").get_by_role("searchbox"))
        box.fill(query)
        with self._page.expect_response("**/search"):
            box.press("Enter")
        return self._shows(test_id, query)

    def search_documents(self, query):
        return self._search("/toolbox/knowledge", query, "passage")

    def add_note(self, text):
        self._open("/toolbox/memory", self._button("New note")).click()
        self._page.get_by_label("Note", exact=True).fill(text)
        self._page.get_by_role("dialog").get_by_role("button", name="Save", exact=True).click()
        self._shows("note", text[:20])

    def search_notes(self, query):
        return self._search("/toolbox/memory", query, "note")
