"""Sets up and plays an online room in browsers, through real brokers."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.broker import Broker

# The sockets of a phone that sleeps, or has lost its network, seem open and carry nothing.
MORTAL_SOCKETS = """window.sockets = [];
window.WebSocket = class extends WebSocket {
  dead = window.silent;
  constructor(...given) {
    super(...given);
    sockets.push(this);
    for (const type of ["message", "close"]) {
      this.addEventListener(type, event => this.dead && event.stopImmediatePropagation());
    }
  }
  send(data) { if (!this.dead) super.send(data); }
};"""


def use_relays(host, built_in, brokers):
    """Has the pages name these brokers in place of the build's, until the next deploy."""
    addresses = dict(zip(built_in, (broker.url for broker in brokers), strict=True))
    pattern = "|".join(map(re.escape, addresses))
    host.alter("/index.html", lambda page: re.sub(pattern, lambda old: addresses[old[0]], page))


@pytest.fixture
def relays(tmp_path, host, url, options):
    """Two brokers for this test alone, so that any worker can run it."""
    brokers = [Broker(tmp_path), Broker(tmp_path)]
    use_relays(host, options.relays, brokers)
    for broker in brokers:
        broker.start()
    yield brokers
    for broker in brokers:
        broker.stop()


def with_house_rules(query):
    """A script that gives a new device these house rules."""
    settings = json.dumps({"version": 1, "rules": query})
    return f"""if (location.pathname.startsWith("/pub/box/")) {{
      localStorage["shutbox:/pub/box/:settings"] ??= {json.dumps(settings)};
    }}"""


@pytest.fixture
def phone(relays, new_player):
    """Opens a device whose clock `let_pass` can move. Animation would only slow it down."""

    def open_phone(**options):
        player = new_player(reduced_motion="reduce", **options)
        if "beside" not in options:
            player.page.clock.install()
        return player

    return open_phone


@pytest.fixture
def room(phone, url):
    """Makes a room under the house rules in `query`. Small boxes make for short matches."""

    def make(query="", guests=1):
        return open_room(phone(script=with_house_rules(query)).visit(url), phone, guests)

    return make


def room_status(player):
    return player.page.locator("#room-status")


def person(player, name):
    return player.page.locator("#room-people li").filter(has_text=name)


def sit(guest, name):
    guest.name = name
    guest.page.get_by_role("textbox", name=guest.words("Somebody new")).fill(name)
    guest.button("Take a seat").click()
    return guest


def open_room(host, new_player, guests):
    """The host makes a room, and guests take seats. Returns everyone, and the link."""
    host.press("Play online")
    expect(host.page.locator(".invitation .sharing")).to_be_visible()
    link = host.page.get_by_role("textbox", name=host.words("Room link")).input_value()
    host.name = host.words("Player {number}", number=1)
    players = [host]
    for number in range(1, guests + 1):
        players.append(sit(new_player().visit(link), f"Guest {number}"))
        expect(person(host, f"Guest {number}")).to_have_attribute("data-presence", "here")
    return players, link


def start(players):
    players[0].press("Start the match")
    for player in players:
        expect(player.page.locator("#box")).to_be_visible()
    return players


def agree(leader, followers):
    """Wait until the others show the leader's scores, dice and tiles."""
    shown = """() => JSON.stringify([
      document.getElementById("scoreboard").textContent,
      document.getElementById("game").dataset.roll,
      [...document.querySelectorAll('#rack [data-state="shut"]')].map(tile => tile.dataset.id),
    ])"""
    expected = leader.page.evaluate(shown)
    for follower in followers:
        follower.page.wait_for_function(f"expected => ({shown})() === expected", arg=expected)


def on_turn(players):
    name = players[0].page.locator('#seats [data-status="playing"] .name').text_content()
    return next(player for player in players if player.name == name)


def play_turn(players):
    """Whoever is on turn plays until the dice pass."""
    mover = on_turn(players)
    mover.tap_through(first=["next-turn"], then=["pass-dice", "roll-two", "roll-one"])
    agree(mover, players)


def play_out(players):
    while players[0].phase != "match-over":
        play_turn(players)


def own_turn(player):
    """Waits for their turn, and plays it."""
    usable = "#next-turn:visible, #roll-two:visible:not([aria-disabled=true])"
    expect(player.page.locator(usable)).to_be_visible()
    return player.tap_through(first=["next-turn"], then=["pass-dice", "roll-two", "roll-one"])


def wait_for_offer(player, awaited, seconds=46):
    """Lets the time pass after which this player need wait no longer."""
    if player.page.locator("#next-turn").is_visible():
        player.press("Next turn")
    expect(player.page.locator('#seats [data-status="playing"] .name')).to_have_text(awaited.name)
    for _ in range(seconds // 5 + 1):  # In one leap, the relays would seem to have timed out.
        let_pass(5, player)
        player.page.wait_for_timeout(50)
    expect(player.button("Play on")).to_be_visible()
    return player


def play_on(player, awaited, seconds=46):
    wait_for_offer(player, awaited, seconds).press("Play on")
    expect(player.button("Play on")).to_be_hidden()
    return player


def set_hidden(player, hidden):
    player.page.evaluate(
        """hidden => {
          Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def let_pass(seconds, *players):
    for player in players:
        player.page.clock.fast_forward(seconds * 1000)
