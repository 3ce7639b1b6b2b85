"""Browser profiles that note their own faults, and how Apple's devices describe themselves."""

from urllib.parse import urlsplit

from tests.support import native
from tests.support.chromium import INSECURE_HOST
from tests.support.player import LOADED_DICE, PHONE, Player

_SAFARI = "AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.4 Safari/605.1.15"
_MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)"
_TOUCH = "Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 });"

MAC = {"user_agent": f"{_MAC} {_SAFARI}"}
IPAD = MAC | {"script": _TOUCH}
IPHONE = IPAD | {"user_agent": f"Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) {_SAFARI}"}
INSTALLED = IPHONE | {"script": f"{_TOUCH} navigator.standalone = true;"}
CHROME_ON_A_MAC = {"user_agent": f"{_MAC} AppleWebKit/537.36 Chrome/124.0.0.0 Safari/537.36"}


class Devices:
    def __init__(self, browser, pyodide=False):
        self.faults = []
        self._browser, self._pyodide, self._contexts = browser, pyodide, []

    def open(self, beside=None, script="", pyodide=None, browser=None, words=str.format, **options):
        pyodide = self._pyodide if pyodide is None else pyodide
        if beside:
            context = beside.page.context
        else:
            motion = "no-preference" if pyodide else "reduce"
            usual = {"viewport": PHONE, "service_workers": "block", "reduced_motion": motion}
            context = (browser or self._browser).new_context(**usual | options)
            context.add_init_script(LOADED_DICE + ("" if pyodide else native.WORKER) + script)
            context.on("request", lambda request: self._check_address(request.url))
            self._contexts.append(context)
        page = context.new_page()
        page.on("websocket", lambda socket: self._check_address(socket.url))
        page.on("pageerror", lambda error: self.faults.append(error.stack or error.message))
        page.on("console", self._check_console)
        return Player(page, words)

    def close(self):
        while self._contexts:
            self._contexts.pop().close()

    def _check_address(self, address):
        parts = urlsplit(address)
        local = parts.scheme in ("blob", "data") or parts.hostname in ("127.0.0.1", INSECURE_HOST)
        if not local:
            self.faults.append(f"requested {address}")

    def _check_console(self, line):
        # The browser logs each request that fails, and many tests make one fail.
        is_a_request = line.text.startswith(("Failed to load", "WebSocket connection"))
        if line.type == "error" and not is_a_request:
            self.faults.append(line.text)
