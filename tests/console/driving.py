"""A person at the console, in a real Chromium."""

import os
import re
from pathlib import Path

import httpx2
from playwright.async_api import expect

from tests.support.callers import eventually

AXE = Path(__file__).parents[2] / "console/node_modules/axe-core/axe.min.js"
DESKTOP = {"width": 1280, "height": 860}
PHONE = {"width": 360, "height": 740}

_SERIOUS_FINDINGS = """async () => (await axe.run({resultTypes: ["violations"], preload: false})).violations
    .filter(found => ["serious", "critical"].includes(found.impact))
    .map(found => `${found.id}: ${found.nodes.map(node => node.html).join(" ")}`)"""
_TOO_WIDE = """() => [...document.querySelectorAll("html, main, .page, .dialog")]
    .filter(element => element.scrollWidth > element.clientWidth).map(element => `too wide: ${element.className}`)"""
_CHOOSE_LANGUAGE = """language => {
    localStorage.setItem("surehand.language", language);
    dispatchEvent(new StorageEvent("storage", {key: "surehand.language"}));
}"""
_IS_AT_REST = """async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    return !document.querySelector(".loading, [data-testid=arriving]");
}"""
_OWN_WORDS = """() => {
    const theirs = "code, pre, bdi, textarea, .tags, .value, .markdown, .avatar, noscript";
    const ours = [...document.body.querySelectorAll("*")].filter(element => !element.closest(theirs));
    const texts = ours.flatMap(element => [
        ...[...element.childNodes].filter(node => node.nodeType === Node.TEXT_NODE).map(node => node.data),
        ...["aria-label", "placeholder", "alt"].map(name => element.getAttribute(name) ?? ""),
    ]);
    return [document.title, ...texts];
}"""
_ENGLISH = re.compile(r"(?<![\w./:@-])[A-Za-z][a-z']{2,}(?: [A-Za-z']+)*(?![\w/:@=-]|\.[\w*])", re.ASCII)
_ZONE = re.compile(r"^[A-Z]\w+/[A-Z].*")
_SAME_IN_CHINESE = """
    Surehand English Windows Linux PowerShell cmd shell Temporal UI Token token Slack Webhook Excel Word Python zip
    Enter Shift Ctrl Markdown OpenAI Ollama cron
"""
# The language changes least often, since that draws the whole page again.
EVERY_LOOK = [
    (language, theme, size) for language in ("en", "zh") for size in (DESKTOP, PHONE) for theme in ("light", "dark")
]
# Each language, theme and size once. English is the wider, so it gets the phone.
TWO_LOOKS = [("en", "dark", PHONE), ("zh", "light", DESKTOP)]


def call(stack, method, path, **options):
    """Ask the API as the owner's terminal would."""
    headers = {"Authorization": f"Bearer {stack.token}"}
    response = httpx2.request(
        method, f"{stack.url}/api/v1{path}", headers=headers, trust_env=False, timeout=60, **options
    )
    assert response.is_success, response.text
    return response.json() if response.content else None


def text_file(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


async def becomes(locator, state):
    await expect(locator).to_have_attribute("data-state", state)


class Console:
    """`console["confirm"]` finds by test id. `faults` gathers what no page may ever do."""

    def __init__(self, page, stack):
        self.page = page
        self.stack = stack
        self.faults = []
        self.origins = [stack.url]
        self.given_words = None
        """Text that holds all that people typed. If set, any other English on a Chinese page is a fault."""
        self._unanswered = set()
        page.on("pageerror", lambda error: self.faults.append(f"uncaught: {error}"))
        page.on("console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text))
        page.on("request", self._note_request)
        for ending in ("requestfinished", "requestfailed"):
            page.on(ending, lambda sent: self._unanswered.discard(sent))

    def _note_request(self, sent):
        if sent.is_navigation_request():
            self._unanswered.clear()
        self._unanswered.add(sent)
        if not any(sent.url.startswith(f"{origin}/") for origin in self.origins):
            self.faults.append(sent.url)

    def __getitem__(self, test_id):
        return self.page.get_by_test_id(test_id)

    @property
    def card(self):
        return self["plan-card"].last

    def link(self, name):
        return self.page.get_by_role("link", name=name)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).last

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    async def open(self, path):
        await self.page.goto(f"{self.stack.url}/app{path}")

    async def go(self, path):
        """As a link would."""
        await self.page.evaluate("path => history.pushState(null, '', `/app${path}`)", path)
        await self.rest()

    async def rest(self):
        """Wait until the page has all that it asked for."""

        async def is_at_rest():
            return not self._unanswered and await self.page.evaluate(_IS_AT_REST) and not self._unanswered

        await eventually(is_at_rest, self.page.url)

    async def fill(self, values):
        for label, value in values.items():
            await self.field(label).fill(value)

    async def choose(self, menu, item):
        await self.button(menu).click()
        await self.page.get_by_role("menuitem", name=item).click()

    async def confirm(self, action):
        """Press a button, and then its namesake in the dialog that asks."""
        await self.button(action).click()
        await self.page.get_by_role("dialog").get_by_role("button", name=action, exact=True).click()

    async def upload(self, button, files):
        async with self.page.expect_file_chooser() as chooser:
            await self.button(button).click()
        await (await chooser.value).set_files(files)

    async def download(self, pressed):
        """The text of the file that this link or button gives."""
        async with self.page.expect_download() as download:
            await pressed.click()
        return (await (await download.value).path()).read_text("utf-8-sig")

    async def intercept(self, method, path, handler):
        """Give `handler` the next such request."""
        waiting = [handler]

        async def route(it):
            await (waiting.pop()(it) if waiting and it.request.method == method else it.continue_())

        await self.page.route(f"**/api/v1{path}", route)

    async def sign_in(self):
        self.sign_in_link = (
            f"{self.stack.url}/app/sign-in#{call(self.stack, 'POST', '/sign-in-links')['url'].split('#')[1]}"
        )
        await self.page.goto(self.sign_in_link)
        await becomes(self["frame"], "live")
        await expect(self["device"]).to_be_visible()
        return self

    async def say(self, text):
        before = await self["message"].count()
        await self["composer"].fill(text)
        await self["composer"].press("Enter")
        await expect(self["message"]).to_have_count(before + 2)
        await expect(self["composer"]).to_have_value("")

    async def run(self, text):
        await self.say(text)
        await self["confirm"].last.click()

    async def inspect(self, name, looks=()):
        """Check what is on screen with axe, and that nothing scrolls sideways: as it is, or in each of `looks`."""
        await expect(self.page).to_have_title(re.compile("Surehand$"))
        folder = os.environ.get("CONSOLE_SCREENSHOTS")
        if looks or folder:
            await self._try_on(looks or EVERY_LOOK, name, folder)
        else:
            await self._check(name)

    async def _check(self, name, with_axe=True):
        if not await self.page.evaluate("'axe' in window"):
            await self.page.evaluate(AXE.read_text("utf-8"))
        for check in (_SERIOUS_FINDINGS, _TOO_WIDE) if with_axe else (_TOO_WIDE,):
            self.faults += [f"{name}: {finding}" for finding in await self.page.evaluate(check)]

    async def _check_chinese(self, name):
        for text in set(await self.page.evaluate(_OWN_WORDS)):
            if any(words not in self.given_words + _SAME_IN_CHINESE for words in _ENGLISH.findall(_ZONE.sub("", text))):
                self.faults.append(f"{name}: not translated: {text}")

    async def _try_on(self, looks, name, folder):
        size, spoken = self.page.viewport_size, await self.page.evaluate("document.documentElement.lang.slice(0, 2)")
        for language, theme, width in looks:
            await self.page.evaluate(_CHOOSE_LANGUAGE, language)
            await self.page.emulate_media(color_scheme=theme)
            await self.page.set_viewport_size(width)
            look = f"{name}-{language}-{theme}-{width['width']}"
            await self._check(look, with_axe=(language, theme, width) in TWO_LOOKS)
            if (language, theme, width) == TWO_LOOKS[-1] and self.given_words:
                await self.rest()
                await self._check_chinese(name)
            if folder:
                await self.page.screenshot(path=Path(folder, f"{look}.png"), animations="disabled")
        await self.page.evaluate(_CHOOSE_LANGUAGE, spoken)
        await self.page.emulate_media(color_scheme="null")
        await self.page.set_viewport_size(size)
