"""Chromium, Firefox and WebKit behind one small interface. A missing browser fails, never skips."""

import base64
import io
import json
import os
import re
import shutil
import subprocess
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count, product
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from selenium import webdriver
from websocket import create_connection

WINDOW = {"width": 1300, "height": 900}


@dataclass
class Engine:
    dark: bool
    goto: Callable  # Takes an address.
    evaluate: Callable  # Takes an expression, and awaits it.
    png: Callable

    def show_page(self, home, address, width=375, scripts=True):
        """Load `address` in an iframe, which allows any `width` and can disable scripts."""
        self.goto(home + "blank.html")
        sandbox = "" if scripts else "sandbox=allow-same-origin"
        frame = (
            f"<iframe {sandbox} width={width} height=700 style='position:fixed;inset:0;border:0'>"
        )
        self.evaluate(
            f"""new Promise((loaded) => {{
              document.body.innerHTML = {json.dumps(frame)};
              document.body.firstChild.onload = () => loaded(0);
              document.body.firstChild.src = "{address}";
            }})"""
        )
        self.run_script("await page.fonts.ready")

    def run_script(self, body):
        """Runs a function's body, with `page` as the frame's document, and waits for a repaint."""
        script = f"""(async (page = frames[0].document) => {{
          const answer = await (async () => {{ {body} }})();
          for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
          return JSON.stringify(answer ?? null);
        }})()"""
        return json.loads(self.evaluate(script))

    def capture_element(self, selector, margin=0):
        """Return a screenshot of the element as rows of RGB."""
        element = f"page.querySelector({json.dumps(selector)})"
        self.run_script(f"{element}.scrollIntoView({{ block: 'center', behavior: 'instant' }})")
        box = self.run_script(f"return {element}.getBoundingClientRect()")
        left, top = max(0, round(box["left"])), max(0, round(box["top"]) - margin)
        return self.capture_screen()[
            top : round(box["bottom"]) + margin, left : round(box["right"])
        ]

    def capture_screen(self):
        return np.asarray(Image.open(io.BytesIO(self.png())).convert("RGB")).astype(int)


@contextmanager
def launch_chromium(dark, request):
    scheme = "dark" if dark else "light"
    with request.getfixturevalue("browser").new_page(viewport=WINDOW, color_scheme=scheme) as page:
        yield Engine(dark, page.goto, page.evaluate, page.screenshot)


@contextmanager
def launch_firefox(dark, request):
    """Over WebDriver BiDi, which Firefox speaks with no driver."""
    profile = request.getfixturevalue("tmp_path_factory").mktemp("firefox")
    offline = (
        'user_pref("network.dns.disabled", true);'  # Otherwise Firefox contacts Mozilla's servers.
    )
    (profile / "user.js").write_text(f'{offline}user_pref("ui.systemUsesDarkTheme", {int(dark)});')
    program = shutil.which("firefox-esr") or "firefox"
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port=0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(m[0] for line in process.stderr if (m := re.search(r"ws://\S+", line)))
            socket = create_connection(f"{address}/session", suppress_origin=True, timeout=120)
            numbers = count()

            def send_command(method, **params):
                socket.send(json.dumps({"id": next(numbers), "method": method, "params": params}))
                response = json.loads(socket.recv())
                assert "result" in response and "exceptionDetails" not in response["result"], (
                    response
                )
                return response["result"]

            send_command("session.new", capabilities={})
            tab = {"context": send_command("browsingContext.create", type="tab")["context"]}
            send_command("browsingContext.setViewport", viewport=WINDOW, **tab)

            def evaluate(script):
                response = send_command(
                    "script.evaluate", expression=script, target=tab, awaitPromise=True
                )
                return response["result"].get("value")

            yield Engine(
                dark,
                lambda url: send_command(
                    "browsingContext.navigate", url=url, wait="complete", **tab
                ),
                evaluate,
                lambda: base64.b64decode(
                    send_command("browsingContext.captureScreenshot", **tab)["data"]
                ),
            )
        finally:
            process.terminate()


@contextmanager
def launch_webkit(dark, request):
    """WebKitGTK has no headless mode, so `make engines` gives it a virtual screen."""
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    theme = {"GTK_THEME": "Adwaita:dark" if dark else "Adwaita"}
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=os.environ | theme)
    with webdriver.WebKitGTK(options=options, service=service) as driver:
        driver.set_window_size(**WINDOW)
        yield Engine(
            dark,
            driver.get,
            lambda script: driver.execute_script(f"return {script}"),
            driver.get_screenshot_as_png,
        )


@pytest.fixture(
    scope="session",
    params=list(product((launch_chromium, launch_firefox, launch_webkit), ("light", "dark"))),
    ids=lambda param: f"{param[0].__name__.removeprefix('launch_')}-{param[1]}",
)
def engine(request):
    start, scheme = request.param
    with start(scheme == "dark", request) as started:
        assert (
            started.evaluate("matchMedia('(prefers-color-scheme: dark)').matches") == started.dark
        )
        yield started
