"""The site and the one-file page in Firefox and WebKitGTK. The page's own tests cover Chromium.

PENTACHESS_SITE is the folder of the site, and PENTACHESS_HTML is the one file. WebKitGTK needs a display.
"""

import os
import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException, TimeoutException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

# Only guards against a hang.
PATIENCE = 120
MOVES = ".moves > .move"


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    options = webdriver.WebKitGTKOptions()
    [options.binary_location] = map(str, Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


class User:
    def __init__(self, browser, url: str):
        self.browser, self.url = browser, url

    def texts(self, selector: str) -> list[str]:
        script = "return Array.from(document.querySelectorAll(arguments[0]), (found) => found.textContent)"
        return self.browser.execute_script(script, selector)

    def wait_until(self, condition):
        wait = WebDriverWait(self.browser, PATIENCE, 0.2, [StaleElementReferenceException])
        try:
            return wait.until(lambda _: condition())
        except TimeoutException:
            pytest.fail(f"the page still shows: {self.texts('.status, [role=alert]')}")

    def sees(self, pattern: str) -> str:
        """Waits for a status."""
        return self.wait_until(lambda: re.search(pattern, " ".join(self.texts(".status"))))[0]

    def find(self, selector: str):
        return self.wait_until(lambda: self.browser.find_element(By.CSS_SELECTOR, selector))

    def press(self, name: str) -> None:
        path = f"//button[not(@disabled)][normalize-space()='{name}' or @aria-label='{name}']"
        self.wait_until(lambda: self.browser.find_element(By.XPATH, path)).click()

    def open(self, fragment: str = "") -> None:
        self.browser.get(self.url + fragment)
        self.find("[role=grid]")


@pytest.fixture(scope="module", params=[firefox, webkit])
def browser(request):
    with request.param() as driver:
        driver.set_window_size(1280, 900)
        yield driver


@pytest.fixture(scope="module", params=["site", "file"])
def user(request, browser):
    if request.param == "file":
        yield User(browser, Path(os.environ["PENTACHESS_HTML"]).as_uri())
        return
    handler = partial(SimpleHTTPRequestHandler, directory=os.environ["PENTACHESS_SITE"])
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield User(browser, f"http://127.0.0.1:{server.server_port}/")
        server.shutdown()


def test_a_game_survives_a_reload_and_is_played_to_its_end(user):
    user.open()
    for square in ["b2", "b3"]:
        user.find(f"[data-square={square}]").click()
    user.wait_until(lambda: len(user.texts(MOVES)) == 2)
    moves = user.texts(MOVES)
    user.browser.refresh()
    user.wait_until(lambda: user.texts(MOVES) == moves)

    while user.sees("Your move|Play again") == "Your move":
        count = len(user.texts(MOVES))
        user.press("Hint")
        user.find("[aria-label='Type a move']").send_keys(user.sees("(?<=Hint: try )[^.,]+"), Keys.ENTER)
        user.wait_until(lambda count=count: len(user.texts(MOVES)) > count)
    assert len(user.texts(MOVES)) > 4 and user.texts("[role=alert]") == []


def test_an_analysis_uses_the_tables_and_every_network(user):
    user.open("#analyse?fen=5/1b3/5/3R1/K1k2 w")
    user.sees("#31.*exact")
    for variant, size in [("gardner", 5), ("losalamos", 6), ("chess", 8)]:
        user.open(f"#analyse?variant={variant}")
        user.wait_until(lambda size=size: len(user.texts("[data-square]")) == size * size)
        user.sees(r"depth ([6-9]|\d\d)")
    assert user.texts("[role=alert]") == []
    user.browser.get("about:blank")
