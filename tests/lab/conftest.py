import re

import pytest
from arithmetic import parse_printed_number
from browser_tabs import WAIT_FOR_PAINT, Tabs, write_standalone_page
from examples import create_lesson
from runners import ROOT

INVALID_TEXT = re.compile(r"NaN|Infinity|undefined|@|\{\w+\}|[-−]0(\.0+)?(?![.\d])")
# The text of the outputs, inputs and charts.
READ_ALL_TEXT = """lab => [
  ...[...lab.querySelectorAll("[data-show], td, text")].map((part) => part.textContent),
  ...[...lab.querySelectorAll("[data-pane=working] :is(mn, mtext)")].map((n) => n.textContent),
  ...[...lab.querySelectorAll("input")].map((input) => input.value),
  ...[...lab.querySelectorAll("svg path")].map((path) => path.getAttribute("d")),
].join(" ")"""
READ_OUTPUTS = """names => names.map((name) =>
  document.querySelector(`[data-show="${name}"]`).textContent.replaceAll("\\xa0", " "))"""
READ_RESULTS = """keys => keys.map((key) =>
  document.querySelector(`[data-formula="${key}"]`).textContent.split(/[=≈]/).at(-1))"""
PASTE = """(input, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text", text);
  input.dispatchEvent(new ClipboardEvent("paste", {clipboardData, cancelable: true}));
}"""
# A mark's screen position at the fraction `share` of its path.
GET_MARK_POSITION = """(path, share) => {
  const point = path.getPointAtLength(share * path.getTotalLength());
  const {x, y} = point.matrixTransform(path.getScreenCTM());
  return [x, y];
}"""


class Student:
    """Page object for the lab. It uses touch input if `phone` is set, and otherwise a mouse."""

    def __init__(self, page, phone):
        self.page, self.phone = page, phone

    def get_part(self, name):
        return self.page.locator(f'[data-part="{name}"]')

    def get_input(self, name):
        return self.page.locator(f"#sw-lab-{name}")

    def get_slider(self, name):
        return self.get_part(name).get_by_role("slider")

    def select_options(self, **menus):
        for name, label in menus.items():
            self.get_part(name).select_option(label=label)

    def read_value(self, name):
        return float(self.get_input(name).input_value())

    def get_cell(self, column, row):
        return self.page.get_by_label(f"{column} in row {row}", exact=True)

    def read_table(self):
        """Return the rows on the Data pane's current page."""
        self.open_pane("Data")
        cells = self.page.locator(".sw-cells input").evaluate_all("all => all.map((c) => c.value)")
        return list(zip(cells[::2], cells[1::2], strict=True))

    def get_output(self, name):
        return self.page.locator(f'[data-show="{name}"]').first

    def read_outputs(self, *names):
        texts = self.page.evaluate(READ_OUTPUTS, list(names))
        return texts if len(names) > 1 else texts[0]

    def read_results(self, *keys):
        """Return the results of the formulas `keys` in the Working pane."""
        return [
            float(parse_printed_number(text)) for text in self.page.evaluate(READ_RESULTS, [*keys])
        ]

    def click_or_tap(self, locator, **options):
        (locator.tap if self.phone else locator.click)(**options)

    def press_buttons(self, *names):
        for name in names:
            self.click_or_tap(
                self.page.locator(".sw-lab").get_by_role("button", name=name, exact=True)
            )

    def open_pane(self, name):
        """Open a pane or chart. A wide screen shows all three charts beside the controls."""
        if not self.phone and name in ("Controls", "Line", "Path", "Loss"):
            name = "Descent"
        tab = self.page.locator(".sw-tabs").get_by_role("radio", name=name, exact=True)
        if not tab.is_checked():
            self.click_or_tap(tab)
            self.page.evaluate(WAIT_FOR_PAINT)
        return self

    def paste_text(self, text, column="x", row=1):
        self.open_pane("Data").get_cell(column, row).evaluate(PASTE, text)

    def get_mark_position(self, mark, share=0):
        return self.page.locator(f".sw-mark-{mark}").first.evaluate(GET_MARK_POSITION, share)

    def drag_pointer(self, start, dx, dy):
        path = [(start[0] + share * dx, start[1] + share * dy) for share in (0, 0.5, 1)]
        if self.phone:
            touch = self.page.context.new_cdp_session(self.page)
            kinds = "touchStart", "touchMove", "touchMove", "touchEnd"
            for kind, at in zip(kinds, [*path, None], strict=True):
                fingers = [{"x": at[0], "y": at[1]}] if at else []
                touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
            touch.detach()
        else:
            self.page.mouse.move(*path[0])
            self.page.mouse.down()
            self.page.mouse.move(*path[2], steps=2)
            self.page.mouse.up()
        self.page.evaluate(WAIT_FOR_PAINT)

    def follow_link(self, link):
        self.page.evaluate(
            """link => new Promise((done) => {
              addEventListener("hashchange", () => done(), {once: true});
              location.hash = link;
            })""",
            link,
        )

    def copy_link(self):
        """Return the link that "Copy link" puts on the clipboard."""
        self.page.evaluate("() => { navigator.clipboard.writeText = (text) => (self.copy = text) }")
        self.press_buttons("Copy link")
        return self.page.evaluate("copy")

    def find_invalid_text(self):
        self.page.evaluate(WAIT_FOR_PAINT)
        return [
            m[0]
            for m in INVALID_TEXT.finditer(self.page.locator(".sw-lab").evaluate(READ_ALL_TEXT))
        ]


@pytest.fixture(params=[False, True], ids=["mouse", "finger"])
def phone(request):
    return request.param


@pytest.fixture(scope="session")
def modules(browser):
    """Opens an empty page in which the exports of these modules are global names."""
    pages = []

    def load_modules(*names):
        pages.append(page := browser.new_page())
        scripts = ROOT / "templates/scripts"
        page.route("**/*.js", lambda to: to.fulfill(path=scripts / to.request.url.split("/", 3)[3]))
        page.route("http://localhost/", lambda to: to.fulfill(body="", content_type="text/html"))
        page.goto("http://localhost/")
        for name in names:
            page.evaluate("async (js) => void Object.assign(self, await import(js))", f"/{name}.js")
        return page

    yield load_modules
    for page in pages:
        page.close()


@pytest.fixture(scope="session")
def tabs(browser):
    return Tabs(browser)


@pytest.fixture
def visit(tabs, default_site):
    """Opens a lab from disk. With `loading`, it is a new document that no later test sees."""

    def open_lab(link="", file=None, *, phone=False, loading=False, scheme="light", **options):
        file = file or default_site / "lab.html"
        tab = tabs.get_tab(file, "phone" if phone else "laptop", scheme)
        url_suffix = options.pop("query", "") + (link and f"#{link}")
        return Student(
            tab.load(url_suffix, **options) if loading else tab.show(file, url_suffix, **options),
            phone,
        )

    with tabs.fail_on_errors():
        yield open_lab


@pytest.fixture
def open_lesson_lab(visit, tmp_path_factory):
    """Opens any lesson's lab with no theme around it, which spares a whole build."""
    directory = tmp_path_factory.getbasetemp() / "lab"

    def open_lab(link="", *, phone=False, **settings):
        return visit(
            link, write_standalone_page(directory, create_lesson(**settings), "lab"), phone=phone
        )

    return open_lab
