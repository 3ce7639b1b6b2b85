"""Plays the game page the way a person does, by the names of its controls."""

import json

from playwright.sync_api import expect

PHONE = {"width": 390, "height": 844}
LAPTOP = {"width": 1280, "height": 800}

# The page draws each die as one random byte. These come from a script, then from a fixed seed.
LOADED_DICE = """
window.nextDice = [];
let state = 20261225;
const genuine = crypto.getRandomValues.bind(crypto);
crypto.getRandomValues = (array) => {
  if (array.length !== 1) return genuine(array);
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  array[0] = nextDice.length ? nextDice.shift() - 1 : state >>> 24;
  return array;
};
"""
PERFECT_TURN = [
    ((4, 5), [9]),
    ((4, 4), [8]),
    ((3, 4), [7]),
    ((5, 6), [5, 6]),
    ((4, 6), [1, 2, 3, 4]),
]
_PANEL_OPENED_BY = {
    "New game": "#chooser",
    "Rule choices": "#choices",
    "Players": "#players",
    "History": "#history",
    "Review": "#review",
}
_STARTS_AT_ONCE = ("On your own", "Against the computer")
_TAP_THROUGH = """async ([first, then]) => {
  const game = document.getElementById("game");
  const tap = async (ids) => {
    const button = ids.map(id => document.getElementById(id))
      .find(button => button.offsetParent && button.getAttribute("aria-disabled") !== "true");
    button?.click();
    while ("busy" in game.dataset) await new Promise((resume) => setTimeout(resume, 2));
    return button;
  };
  await tap(first);
  do await tap(["best"]);
  while (await tap(then));
}"""


_PLAY_UNAIDED = """async ([move, until]) => {
  const game = document.getElementById("game");
  const day = new URLSearchParams(location.search).get("day");
  const own = "challenge" in game.dataset ? /:challenge:/ : day ? `day:${day}$` : /:match$/;
  const keys = Object.keys(localStorage).filter((key) => key.match(own));
  const key = keys.find((key) => !JSON.parse(localStorage[key]).view?.result) ?? keys[0];
  while (game.dataset.phase !== until) {
    const { view, picked } = JSON.parse(localStorage[key]);
    const tiles = view.phase === "choose" ? view.moves.at(move).pick.tiles : [];
    const tile = tiles.find((id) => !picked.includes(id));
    const main = game.querySelector(".main-actions > .primary:not([hidden]), #skip");
    (game.querySelector(`#rack [data-id="${tile}"]`) ?? main).click();
    do await new Promise(requestAnimationFrame);
    while ("busy" in game.dataset);
  }
}"""


def challenge_link(player):
    """From a finished match's card."""
    player.page.locator("#challenge").click()
    return player.page.locator(".sharing input").input_value()


class Player:
    """`words` gives the page's words for the English ones, by which the tests find controls."""

    def __init__(self, page, words=str.format):
        self.page = page
        self.words = words
        self.game = page.locator("#game")
        self.message = page.locator("#message")
        self.notices = page.locator("#notices")

    def visit(self, url):
        self.page.goto(url)
        return self.ready()

    def reload(self):
        self.page.reload()
        return self.ready()

    def ready(self):
        expect(self.page.locator("[data-engine]")).to_have_attribute("data-engine", "ready")
        return self.settled()

    def settled(self):
        expect(self.page.locator("[data-engine]")).not_to_have_attribute("data-busy", "")
        return self

    def offline_ready(self):
        expect(self.page.locator("#offline")).to_contain_text(
            self.words("✓ Ready to play offline.")
        )
        return self

    def button(self, name, /, **values):
        return self.page.get_by_role("button", name=self.words(name, **values), exact=True)

    def press(self, name, /, **values):
        self.button(name, **values).click()
        if name in _PANEL_OPENED_BY:
            # Until it opens, a panel still holds what it showed last time.
            expect(self.page.locator(_PANEL_OPENED_BY[name])).to_be_visible()
        return self.settled()

    def tile(self, number, row=0):
        return self.page.locator(f'#rack [data-number="{number}"][data-row="{row}"]')

    def tiles(self, state):
        found = self.page.locator(f'#rack [data-state="{state}"]')
        return found.evaluate_all("tiles => tiles.map(tile => Number(tile.dataset.number))")

    @property
    def phase(self):
        return self.game.get_attribute("data-phase")

    @property
    def dice(self):
        return self.game.get_attribute("data-roll")

    def expect_phase(self, phase):
        expect(self.game).to_have_attribute("data-phase", phase)

    def load_dice(self, *faces):
        self.page.evaluate("faces => nextDice.push(...faces)", faces)

    def roll(self, *faces):
        self.load_dice(*faces)
        return self.press("Roll one die" if len(faces) == 1 else "Roll two dice")

    def pick(self, *numbers):
        for number in numbers:
            self.tile(number).click()
        return self.settled()

    def play(self, steps):
        for faces, tiles in steps:
            self.roll(*faces).pick(*tiles)
        return self

    def score_43(self):
        """The shortest turn there is."""
        return self.roll(1, 1).pick(2).roll(1, 1)

    def tap_through(self, then, first=()):
        """Takes the best move, and taps the first usable button of `then`, while there is one.

        The taps come from inside the page, as a whole match of real clicks would take too long.
        """
        self.page.evaluate(_TAP_THROUGH, [list(first), then])
        return self

    def play_unaided(self, move=0, until="match-over"):
        """To the end of the match, with no hint: always this one of the saved view's moves."""
        self.page.evaluate(_PLAY_UNAIDED, [move, until])
        return self

    def finish_turn(self):
        self.tap_through(["roll-two", "roll-one"])
        assert self.phase.endswith("over")
        return self

    def open_choices(self):
        self.press("Rule choices")
        expect(self.page.locator("#choices-odds")).to_contain_text("%")
        return self.unfold()

    def unfold(self):
        folds = self.page.locator("dialog[open] details")
        folds.evaluate_all("all => all.forEach(each => each.open = true)")
        return self

    def set_up(self, *presses, options=(), names=(), keep=False):
        """Seat any people from New game, then press buttons and tick options in Rule choices."""
        if names:
            self.choose("With friends here" if names[1:] else "On your own", names=names)
        self.open_choices()._fill_in(presses, options)
        if keep:
            self.page.get_by_label(self.words("Keep these as our house rules")).check()
        self.press("Play with these rules")
        expect(self.page.locator("#choices")).to_be_hidden()
        return self.settled()

    def open_way(self, way):
        """A way's form, with nothing folded away."""
        self.press("New game")
        if way in _STARTS_AT_ONCE:
            self.press("Change: {way}", way=self.words(way))
        else:
            self.press(way)
        expect(self.button("Start")).to_be_visible()
        return self.unfold()

    def choose(self, way, *presses, options=(), names=(), rounds=None):
        """Start a match from New game."""
        if way in _STARTS_AT_ONCE and not (presses or options or names or rounds):
            self.press("New game").press(way)
        else:
            self.open_way(way)
            if rounds:
                self.page.locator("select[name=rounds]:visible").select_option(str(rounds))
            self._fill_in(presses, options, names).press("Start")
        expect(self.page.locator("#chooser")).to_be_hidden()
        return self.settled()

    def _fill_in(self, presses, options, names=()):
        for name in presses:
            self.button(name).click()
        for name in options:
            self.unfold().page.get_by_role("radio", name=self.words(name)).check()
        return self.seat(*names) if names else self

    def seat(self, *names):
        """These people take the place of any who are seated, and then of the guests."""
        field = self.page.locator(".seats-field:visible")
        expect(field).to_be_visible()
        seated = field.locator("li:has(bdi)")
        while seated.count():
            seated.first.get_by_text("×").click()
        for name in names:
            known = field.get_by_role("button", name=name, exact=True)
            if known.count():
                known.click()
            else:
                field.get_by_label(self.words("Somebody new")).fill(name)
                field.get_by_label(self.words("Somebody new")).press("Enter")
        return self

    def seated(self):
        return self.page.locator(".seats-field:visible .seat-list .name").all_text_contents()

    def rename(self, name, new_name):
        """Beside their seat, in whichever panel is open."""
        return self.press("Edit {name}", name=name).give_name(new_name)

    def give_name(self, name):
        """In a person's dialog."""
        self.page.get_by_label(self.words("Name"), exact=True).fill(name)
        return self.press("Save")

    def unfold_person(self):
        expect(self.page.locator(".person-options details")).to_be_visible()
        return self.unfold()

    def merge_into(self, name):
        """In a person's dialog."""
        self.unfold_person().page.get_by_label("Really").select_option(label=name)
        expect(self.press("Merge").page.locator("#form-dialog")).to_have_count(0)
        return self

    def write_down(self, *scores):
        """On the score pad."""
        for score in scores:
            before = self.message.text_content()
            self.page.locator("#pad-score").fill(str(score))
            expect(self.press("Next").message).not_to_have_text(before)
        return self

    def scores(self):
        """For each seat: its name, its note, the score of each round, and the total."""
        return self.page.locator("#scoreboard li").evaluate_all(
            """rows => rows.map(row => [
              ...[...row.querySelectorAll(".name, small, .rounds > *")].map(c => c.textContent),
              row.querySelector("b").lastChild.textContent,
            ])"""
        )

    def stored(self, name="match"):
        """The saved match, once the engine has caught up with it."""
        saved = """name => {
          const text = localStorage.getItem(`shutbox:${location.pathname}:${name}`);
          return JSON.parse(text)?.pending.length === 0 && text;
        }"""
        return json.loads(self.page.wait_for_function(saved, arg=name).json_value())

    def recorded(self):
        """Waits until the database has all that was in the outbox."""
        self.page.wait_for_function("() => !Object.keys(localStorage).join().includes(':outbox:')")
        return self

    def totals(self):
        return {row[0]: row[-1] for row in self.scores()}

    def store(self, text, name="match"):
        self.page.evaluate(
            "([name, text]) => localStorage.setItem(`shutbox:${location.pathname}:${name}`, text)",
            [name, text],
        )
