"""Firefox and WebKitGTK, driven through WebDriver. `scripts/test-slow` installs them."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress

from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver import Keys

from tests.harness import eventually

FIREFOX_SETTINGS = {
    # Whatever it asks of another host goes to the dead end, and no name is looked up.
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.update.disabledForTesting": True,
    "app.normandy.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}
NOT_YET = (ElementClickInterceptedException, ElementNotInteractableException, StaleElementReferenceException)

FIND = """
const usable = (e) => e.getClientRects().length && !e.disabled && e.getAttribute("aria-disabled") !== "true";
for (const [selector, words] of arguments[0]) {
  const named = (e) => new RegExp(words, "i").test((e.getAttribute("aria-label") ?? e.textContent).trim());
  const found = [...document.querySelectorAll(selector)].find((e) => usable(e) && named(e));
  if (found) return found;
}
"""
AT_REST = """
const brief = (animation) => animation.effect.getComputedTiming().endTime < 5000;
return !document.getAnimations().some((animation) => animation.playState === "running" && brief(animation));
"""
LISTEN = """
window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
"""


def program(name):
    found = shutil.which(name)
    assert found, f"{name} is not on PATH: scripts/test-slow installs it."
    return found


@contextmanager
def dead_end():
    """A loopback port that refuses every connection, to serve as a browser's proxy."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def surroundings(folder):
    """No desktop session, and no profile but a new one."""
    return {
        "PATH": os.environ["PATH"],
        "HOME": str(folder),
        "LANG": "C.UTF-8",
        "DBUS_SESSION_BUS_ADDRESS": "disabled:",
        "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
        "NO_AT_BRIDGE": "1",
    }


@contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("--headless")
    # Given the driver's path, Selenium does not go looking for one to download.
    service = webdriver.FirefoxService(
        program("geckodriver"), env=surroundings(folder), log_output=str(folder / "driver.log")
    )
    with dead_end() as port:
        ports = {"network.proxy.http_port": port, "network.proxy.ssl_port": port}
        options.preferences.update(FIREFOX_SETTINGS | ports)
        with webdriver.Firefox(options, service) as driver:
            yield driver


@contextmanager
def virtual_screen():
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()


@contextmanager
def webkit(folder):
    with virtual_screen() as display, dead_end() as port:
        options = webdriver.WebKitGTKOptions()
        proxy = f"127.0.0.1:{port}"
        options.proxy = webdriver.Proxy({"httpProxy": proxy, "sslProxy": proxy, "noProxy": ["127.0.0.1"]})
        # There is no graphics card, and imitating one is slower than going without.
        screen = {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(
            program("WebKitWebDriver"),
            env=surroundings(folder) | screen,
            log_output=str(folder / "driver.log"),
        )
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


class Person:
    """Uses a page by real clicks and keys, each time trying until the page lets them.

    A control is a CSS selector, or a selector and a pattern for its name.
    """

    def __init__(self, driver):
        self.driver = driver

    def open(self, url):
        self.driver.get(url)
        self.driver.execute_script(LISTEN)

    def try_click(self, *controls):
        """Clicks the first of these that is on offer, and gives it, unless something is in the way."""
        wanted = [(control, "") if isinstance(control, str) else control for control in controls]
        with suppress(*NOT_YET):
            if element := self.driver.execute_script(FIND, wanted):
                self.driver.execute_script("arguments[0].scrollIntoView({block: 'nearest'})", element)
                element.click()
                return element
        return None

    def click_until(self, done, *controls):
        def step():
            if not (reached := done()):
                self.try_click(*controls)
            return reached

        return eventually(step, f"the effect of clicking {controls}")

    def type(self, field, text):
        element = eventually(lambda: self.try_click(field), field)
        element.send_keys(text)
        return element

    def send(self, field, text):
        # Firefox's driver presses all of a command's keys before the page may redraw, as no keyboard can.
        self.type(field, text).send_keys(Keys.ENTER)

    def photograph(self, path):
        eventually(lambda: self.driver.execute_script(AT_REST), "a page at rest")
        self.driver.save_screenshot(path)

    def has(self, selector):
        return self.driver.execute_script("return !!document.querySelector(arguments[0])", selector)

    def sees_all_of(self, selector):
        foot = "document.querySelector(arguments[0]).getBoundingClientRect().bottom"
        return self.driver.execute_script(f"return {foot} <= innerHeight", selector)

    def reads(self, words):
        text = "return document.querySelector('main').textContent"
        eventually(lambda: words in self.driver.execute_script(text), f"a page that says “{words}”")

    def assert_page_is_sound(self):
        """No script has failed, and nothing scrolls sideways."""
        assert self.driver.execute_script("return faults") == []
        page = "document.documentElement"
        assert self.driver.execute_script(f"return {page}.scrollWidth - {page}.clientWidth") <= 0
