"""The system's Firefox and WebKit, through Selenium. Each driver's path is given, so Selenium
has no reason to run its manager, which downloads drivers and reports usage."""

import os
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from selenium import webdriver
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.webkitgtk.service import Service as WebKitService
from urllib3.exceptions import ReadTimeoutError

from tests.support.table_page import NEXT_FRAME
from tests.support.waiting import PATIENCE, eventually, program

# Without this, the toolbar keeps WebKit's window wider than a phone.
_NARROW_TOOLBAR = "* { min-width: 0; padding: 0; margin: 0; }"
# WebKit gives a driver no console, so the page keeps the list, in storage that outlasts it.
_RECORD_PROBLEMS = """
    const record = (problem) => sessionStorage.setItem(`problem: ${problem}`, "");
    addEventListener("error", (event) => record(event.message));
    addEventListener("unhandledrejection", (event) => record(event.reason));
    addEventListener("securitypolicyviolation", (event) => record(event.violatedDirective));
"""


class Window:
    """One browser's window, as a player uses it."""

    def __init__(self, driver):
        self.driver = driver

    def shown(self, selector):
        return self.driver.execute_script(
            "return [...document.querySelectorAll(arguments[0])]"
            ".filter((each) => each.getClientRects().length)",
            selector,
        )

    def wait_for(self, selector):
        return eventually(lambda: self.shown(selector), what=selector)

    def wait_for_stillness(self):
        """A driver aims at where a card is, and does not follow it."""
        is_still = (
            "return document.getAnimations().every((each) => each.playState != 'running'"
            " || each.effect.getTiming().iterations == Infinity)"
        )
        eventually(lambda: self.driver.execute_script(is_still), what="the cards to land")
        # WebKit calls a slide finished before it has drawn the frame that ends it.
        self.driver.execute_script(f"return {NEXT_FRAME}")

    def click(self, selector):
        """Click the last one, which in a fan is the card on top."""
        target = self.wait_for(selector)[-1]
        # Selenium would not scroll to what is in view but behind a sticky bar.
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'nearest'})", target)
        target.click()

    def record_problems(self):
        """From now until this page is left."""
        self.driver.execute_script(_RECORD_PROBLEMS)

    @property
    def problems(self):
        keys = self.driver.execute_script("return Object.keys(sessionStorage)")
        return [key for key in keys if key.startswith("problem: ")]


@contextmanager
def firefox(size):
    options = webdriver.FirefoxOptions()
    options.binary_location = program(
        "firefox-esr", "firefox", install="apt-get install firefox-esr"
    )
    options.add_argument("-headless")
    options.enable_bidi = True
    path = program("geckodriver", install="micromamba install -c conda-forge geckodriver")
    with webdriver.Firefox(options, webdriver.FirefoxService(path)) as driver:
        driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=size)
        yield Window(driver)


@contextmanager
def _virtual_screen():
    """Yields the name of a display that no one else is using."""
    path = program("Xvfb", install="apt-get install xvfb")
    command = [path, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1100x24"]
    # By default it restarts whenever it has no client, and may then turn the next one away.
    with subprocess.Popen([*command, "-noreset"], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


@contextmanager
def _webkit_driver():
    path = program("WebKitWebDriver", install="apt-get install webkit2gtk-driver")
    with _virtual_screen() as display, TemporaryDirectory() as settings, ExitStack() as running:
        Path(settings, "gtk-3.0").mkdir()
        Path(settings, "gtk-3.0/gtk.css").write_text(_NARROW_TOOLBAR)
        environment = os.environ | {"DISPLAY": display, "XDG_CONFIG_HOME": settings}
        service = WebKitService(path, env=environment)
        service.start()
        running.callback(service.stop)
        # Selenium's own class for WebKit takes no timeout.
        client = ClientConfig(service.service_url, timeout=2 * PATIENCE)
        options = webdriver.WebKitGTKOptions()
        with webdriver.Remote(service.service_url, options=options, client_config=client) as driver:
            yield driver


@contextmanager
def webkit(size):
    with ExitStack() as running:
        try:
            driver = running.enter_context(_webkit_driver())
        except ReadTimeoutError:
            # Now and then the browser does not come up, and its driver would wait for ever.
            driver = running.enter_context(_webkit_driver())
        toolbar = driver.get_window_size()["height"] - driver.execute_script("return innerHeight")
        driver.set_window_size(size["width"], size["height"] + toolbar)
        yield Window(driver)
