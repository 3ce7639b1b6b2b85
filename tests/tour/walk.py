"""Takes one language through the screens, and looks at each in every size."""

from typing import NamedTuple

from playwright.sync_api import Error, expect

from tests.support.devices import Devices
from tests.support.languages import words_in
from tests.support.layout import faults_on, sheets_taken, text_sizer
from tests.support.player import PHONE
from tests.tour.screens import SCREENS
from tests.tour.sheets import picture_file


class Look(NamedTuple):
    width: int
    height: int
    scheme: str = "light"
    text: int = 16


LOOKS = {
    "320x568": Look(320, 568),
    "390x844": Look(390, 844),
    "667x375": Look(667, 375),
    "1920x1080": Look(1920, 1080),
    "dark": Look(390, 844, scheme="dark"),
    "large-text": Look(390, 844, text=32),
}

# Two frames let the page answer a change of size, and the toast is held at its start.
_SETTLE = """async () => {
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  for (const each of document.getAnimations()) if (each instanceof CSSTransition) each.finish();
}"""


class Tour:
    """Without `out`, it takes no pictures. `check` gives any further faults of a page."""

    def __init__(self, browser, host, site, language, looks, out=None, words=None, check=None):
        self.faults = []
        self.host, self.site, self.language = host, site, language
        self._devices, self._looks, self._out = Devices(browser), looks, out
        self._words, self._check = words or words_in(language), check
        self.root = host.deploy(site)
        self.home = self.root + ("" if language == "en" else f"{language.lower()}/")

    def device(self, **options):
        """A browser that prefers this language. Its clock stands on a day that has past boxes."""
        player = self._devices.open(words=self._words, locale=self.language, **options)
        player.page.set_default_timeout(30_000)
        player.page.clock.install(time="2027-01-12T19:30:00")
        player.tour = self
        return player

    def walk(self, names):
        expect.set_options(timeout=30_000)
        for journey in _journeys(names):
            player = self.device(**journey[0].device)
            for screen in journey:
                try:
                    if screen.address is not None:
                        self._open(player, screen.address)
                    screen.act(player)
                    if screen.name in names:
                        self._look(player, screen)
                except (AssertionError, Error) as error:
                    self._note(screen, "", [f"could not be reached: {error}"])
                    break
                finally:
                    self._note(screen, "", self._devices.faults + self.host.engine_faults)
                    self._devices.faults.clear()
                    self.host.engine_faults.clear()
            self._devices.close()
            self.host.faults.clear()

    def _open(self, player, address):
        player.page.goto(self.home + address)
        if player.page.locator("[data-engine]").count():
            player.ready()

    def _look(self, player, screen):
        page, resize_text = player.page, text_sizer(player.page)
        if screen.shows:
            expect(page.locator(screen.shows).first).to_be_visible()
        if self._check:
            self._note(screen, "", self._check(page))
        further = {f"{width}x{height}": Look(width, height) for width, height in screen.also_at}
        for name, look in ({name: LOOKS[name] for name in self._looks} | further).items():
            page.set_viewport_size({"width": look.width, "height": look.height})
            page.emulate_media(color_scheme=look.scheme)
            resize_text(look.text)
            page.evaluate(_SETTLE)
            if screen.scroll_to:
                page.locator(screen.scroll_to).first.evaluate("each => each.scrollIntoView()")
            else:
                page.evaluate("scrollTo(0, 0)")
            # Text at twice the size cannot all be in view, but none of it may be cut.
            needs_view = look.text == 16 and not screen.scroll_to
            self._note(screen, name, faults_on(page, screen.in_view if needs_view else ""))
            if self._out:
                path = picture_file(self._out, self.language, name, screen.name)
                page.screenshot(path=path, quality=80)
        resize_text(16)
        page.emulate_media(color_scheme="light")
        page.set_viewport_size(PHONE)
        if screen.printable:
            self._note(screen, "", sheets_taken(page))
            if self._out:
                page.pdf(path=self._out / "printed" / self.language / f"{screen.name}.pdf")

    def _note(self, screen, look, faults):
        self.faults += [f"{self.language} {screen.name} {look}: {fault}" for fault in faults]


def _journeys(names):
    """Each run of screens on one device, as far as the last of them that is wanted."""
    journeys = []
    for screen in SCREENS:
        if screen.address is not None and not screen.same_device:
            journeys.append([])
        journeys[-1].append(screen)
    for journey in journeys:
        wanted = [place for place, screen in enumerate(journey) if screen.name in names]
        if wanted:
            yield journey[: wanted[-1] + 1]
