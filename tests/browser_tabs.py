"""Browser tabs that are reused between tests, and standalone pages that need no site build."""

from contextlib import contextmanager
from itertools import count

from axe_playwright_python.sync_playwright import Axe
from examples import render_markdown
from markdown import markdown

from generator.rendering.environment import TEMPLATES, render_stylesheet
from generator.rendering.theme import load_markdown_extensions

VISITS = count()
SCREENS = {"laptop": {"width": 1280, "height": 720}, "phone": {"width": 375, "height": 667}}
WAIT_FOR_PAINT = "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
# A page is hidden until its fonts have loaded.
WAIT_UNTIL_VISIBLE = f"""async () => {{
  await document.fonts.load('1em "Slopewalk Math"');
  do await ({WAIT_FOR_PAINT})();
  while (getComputedStyle(document.querySelector("h1")).visibility === "hidden");
}}"""
SWAP_ARTICLE = f"""async ([html, address]) => {{
  const add = (tag, source) => new Promise((onload, onerror) => document.head.append(
    Object.assign(document.createElement(tag), source, {{onload, onerror, className: "added"}})));
  const article = document.querySelector("article");
  const next = new DOMParser().parseFromString(html, "text/html").querySelector("article");
  const [sheets, scripts] = [["link", "href"], ["script", "src"]].map(([tag, name]) =>
    [...next.querySelectorAll(`${{tag}}[${{name}}]`)]
      .map((one) => (one.remove(), one.getAttribute(name))));

  article.replaceChildren();
  await ({WAIT_FOR_PAINT})(); // By now the old page's scripts have let go.
  history.replaceState(null, "", address);
  scrollTo(0, 0);
  if (self.sheets !== sheets.join()) {{
    self.sheets = sheets.join();
    document.querySelectorAll(".added").forEach((old) => old.remove());
    await Promise.all([...new Set(sheets)].map((href) => add("link", {{rel: "stylesheet", href}})));
  }}
  article.append(...next.childNodes);
  for (const src of new Set(scripts)) await add("script", {{src}});
  await ({WAIT_UNTIL_VISIBLE})();
}}"""


def write_standalone_page(directory, lesson, *names):
    """Write the pages in `names` as one HTML file with no theme, and return its path."""
    if not (assets := directory / "assets").exists():
        assets.mkdir(parents=True)
        for asset in TEMPLATES.joinpath("assets").iterdir():
            (assets / asset.name).write_bytes(asset.read_bytes())
        (assets / "lesson.css").write_text(render_stylesheet(), "utf-8")
    body = "\n".join(page.split("---\n", 2)[2] for page in render_markdown(lesson, *names).values())
    extensions = load_markdown_extensions()
    html = markdown(body, extensions=list(extensions), extension_configs=extensions)
    file = directory / "page.html"
    file.write_text(f'<!doctype html><meta charset="utf-8"><article>{html}</article>', "utf-8")
    return file


def find_axe_violations(page, within, **options):
    """Return each axe violation as its rule ID and the element's HTML."""
    if not page.evaluate("'axe' in self"):
        page.evaluate(Axe().axe_script)
    # Axe would fetch the stylesheets again, which a page on disk may not do.
    options |= {"preload": False, "resultTypes": ["violations"]}
    check = """async ([within, options]) => (await axe.run(within, options)).violations
      .flatMap(({id, nodes}) => nodes.map(({html}) => [id, html]))"""
    return page.evaluate(check, [within, options])


class Tab:
    """A browser tab. The file `home` supplies the theme and assets for each page shown."""

    def __init__(self, page, home):
        self.page, self.home, self.reusable = page, home, False

    def load(self, url_suffix="", **media):
        """Load `home` as a new document, which a test may modify."""
        self._emulate_media(media)
        # A new query makes it a new page, where a new fragment alone would not.
        self.page.goto(f"{self.home.as_uri()}?{next(VISITS)}{url_suffix}")
        self.page.evaluate(WAIT_UNTIL_VISIBLE)
        self.reusable = False
        return self.page

    def show(self, file, url_suffix="", **media):
        """As Material's instant navigation does it: a file's article in place of the last, with
        its scripts run afresh. That takes a third of the time of a new document."""
        if not (self.reusable and self.page.url.startswith(self.home.as_uri())):
            self.load(url_suffix, **media)
            self.reusable = True
            if file == self.home:
                return self.page
        self._emulate_media(media)
        self.page.evaluate(SWAP_ARTICLE, [file.read_text("utf-8"), f"?{next(VISITS)}{url_suffix}"])
        return self.page

    def _emulate_media(self, media):
        self.page.emulate_media(**{"media": "screen", "reduced_motion": "reduce"} | media)


class Tabs:
    """A pool of lazily opened tabs, each with its own storage."""

    def __init__(self, browser):
        self.browser, self.open_tabs, self.errors = browser, {}, []

    def get_tab(self, home, screen="laptop", scheme="light"):
        if (key := (home, screen, scheme)) not in self.open_tabs:
            device = {"viewport": SCREENS[screen], "has_touch": screen == "phone"}
            context = self.browser.new_context(**device, color_scheme=scheme)
            context.set_default_timeout(20_000)
            context.on("weberror", lambda event: self.errors.append(event.error.stack))
            context.on("console", self._record_console_error)
            context.on("request", lambda to: to.url[:4] == "http" and self.errors.append(to.url))
            self.open_tabs[key] = Tab(context.new_page(), home)
        return self.open_tabs[key]

    def _record_console_error(self, message):
        # A path with NaN in it is reported here. A page with no theme has no figures to load.
        if message.type in ("error", "warning") and not message.location["url"].endswith(".svg"):
            self.errors.append(message.text)

    @contextmanager
    def fail_on_errors(self):
        """Fail the test on any script error, console error or HTTP request."""
        yield
        errors, self.errors = self.errors, []
        assert not errors, errors
