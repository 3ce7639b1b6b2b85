"""Firefox and WebKitGTK, through Selenium, because Playwright cannot drive Debian's builds."""

import os
import subprocess

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.support.expected_conditions import staleness_of
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.options import Options as WebKitOptions
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.support.broker import free_port
from tests.support.histories import HISTORY_V1
from tests.support.runs import program

pytestmark = pytest.mark.full

CHOOSE_A_FILE = """
const [field, chosen] = [document.getElementById("history-file"), new DataTransfer()];
chosen.items.add(new File([arguments[0]], "history.json"));
field.files = chosen.files;
field.dispatchEvent(new Event("change"));"""


@pytest.fixture
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    # Loopback is never proxied, and everything else goes to a port where nothing listens.
    nowhere = f"127.0.0.1:{free_port()}"
    options.proxy = Proxy({"proxyType": "MANUAL", "httpProxy": nowhere, "sslProxy": nowhere})
    options.set_preference("network.proxy.failover_direct", False)
    options.set_preference("network.proxy.allow_bypass", False)
    options.set_preference("browser.cache.disk.enable", False)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@pytest.fixture
def webkit():
    driver_path = program("WebKitWebDriver")
    command = [
        program("Xvfb"),
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        "1280x900x24",
    ]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = WebKitService(driver_path, env=os.environ | display)
            with webdriver.WebKitGTK(options=WebKitOptions(), service=service) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_a_whole_turn_and_an_offline_reload(request, name, host, url):
    driver = request.getfixturevalue(name)

    def wait_for(selector):
        return WebDriverWait(driver, 90, 0.05).until(
            lambda _: driver.find_element(By.CSS_SELECTOR, selector)
        )

    def click(selector):
        wait_for(f"{selector}:not([data-settling])").click()

    def phase():
        return wait_for('#game[data-engine="ready"]:not([data-busy])').get_attribute("data-phase")

    def play_a_turn():
        while phase() != "match-over":
            click('#roll-two[aria-disabled="false"]')
            if phase() == "choose":
                click("#best")
        return wait_for("#message").text

    driver.get(url)
    result = play_a_turn()
    assert "You scored" in result or "You shut the box" in result
    wait_for("#offline[data-ready]")
    host.stop()
    # Not driver.refresh(), which in Firefox is a forced reload and skips the service worker.
    before = wait_for("#game")
    driver.execute_script("location.reload()")
    WebDriverWait(driver, 90).until(staleness_of(before))
    assert (phase(), wait_for("#message").text) == ("match-over", result)
    click("#play-again")
    assert phase() == "roll"
    assert play_a_turn()
    click("#open-history")
    click("#history-tab-matches")
    wait_for(".match-list li:nth-child(2)")
    click("#history-tab-backup")
    # Browsers differ in when a transaction ends, and an import's must outlast its pauses.
    driver.execute_script(CHOOSE_A_FILE, HISTORY_V1)
    WebDriverWait(driver, 90).until(lambda _: "mported" in wait_for("#history-status").text)
    assert wait_for("#history-status").text.startswith("Imported 4 matches.")
    click("#history-tab-matches")
    click(".match-list button")
    click("#delete-match")
    wait_for("#past-match [role=status]")
    wait_for("#history-deleted li")
