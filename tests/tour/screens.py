"""Every screen that a player meets. One with an address starts on a new device, and each that
follows it goes on from the one before."""

from collections.abc import Callable
from typing import NamedTuple

from playwright.sync_api import expect

from tests.support.devices import INSTALLED, IPHONE
from tests.support.fixtures import FIXTURES
from tests.support.history_panel import HistoryPanel
from tests.support.layout import unfold
from tests.support.player import PERFECT_TURN, challenge_link
from tests.support.rooms import (
    agree,
    open_room,
    own_turn,
    play_out,
    start,
    wait_for_offer,
    with_house_rules,
)

QUESTION_AND_BUTTON = (
    "#message, .main-actions > .primary, #result, #dice, #pad-score, .masthead nav > *, "
    "#confirm-text, .question .primary, .dialog-foot .primary, .study .verdict, .study #next"
)


class Screen(NamedTuple):
    name: str
    act: Callable = lambda player: None
    address: str | None = None
    shows: str = ""
    """What to wait for."""
    in_view: str = QUESTION_AND_BUTTON
    scroll_to: str = ""
    also_at: tuple = ()
    printable: bool = False
    same_device: bool = False
    device: dict = {}  # noqa: RUF012


def article(name, address, **more):
    return Screen(name, lambda p: unfold(p.page), address, same_device=name != "rules", **more)


def printable(name, address):
    return article(f"print-{name}", address, printable=True)


def click(selector):
    return lambda p: p.page.locator(selector).first.click()


def import_a_record(player):
    player.page.locator("#history-file").set_input_files(FIXTURES / "history-51fef65.json")


def tab(name):
    return lambda p: HistoryPanel(p).tab(name)


def leave_dialog(player):
    player.page.keyboard.press("Escape")
    expect(player.page.locator("#form-dialog")).to_have_count(0)
    return player


def open_the_pad_match(player):
    HistoryPanel(player).open_match("Åsa")


def import_a_namesake(player):
    player.open_way("On your own").seat("Ann").press("Close").press("History")
    import_a_record(tab("Backup")(player).player)


def fill_the_room(host):
    host.room, host.link = open_room(host, host.tour.device, 2)


def invite(player):
    """The player looks at the invitation of a room that somebody else has made."""
    _, link = open_room(player.tour.device().visit(player.tour.home), None, 0)
    player.visit(link)


def come_late(player):
    room, link = open_room(player.tour.device().visit(player.tour.home), player.tour.device, 1)
    start(room)[0].press("Roll two dice")
    player.visit(link)


def lose_a_guest(host):
    host.room[1].page.goto("about:blank")
    wait_for_offer(host.tap_through(["roll-two", "roll-one"]), host.room[1])


def play_past_the_guest(host):
    agree(own_turn(host.press("Play on").room[2]), [host])
    play_out([host, host.room[2]])


def bring_the_guest_back(host):
    agree(own_turn(host.room[1].visit(host.link)), [host])
    play_out(host.room)


def be_challenged(player):
    friend = player.tour.device().visit(player.tour.home)
    friend.open_way("On your own").seat("Christopher A")
    friend.page.locator("#chooser [name=rounds]").last.check()
    friend.press("Start").page.locator("#chooser").wait_for(state="hidden")
    link = challenge_link(friend.tap_through(["roll-two", "roll-one", "next-turn"]))
    player.friend = friend
    player.visit(link)


def hear_back(player):
    link = player.page.locator(".sharing input").input_value()
    player.friend.visit(link).press("Return match").play_unaided()
    player.visit(challenge_link(player.friend))


def cut_the_line(player):
    player.offline_ready().tour.host.faults[""] = "unreachable"
    player.reload().roll(4, 5)


def ask_for_another_language(player):
    player.page.goto(player.tour.root + ("de/" if player.tour.language == "en" else ""))


def offer_a_language(player):
    player.page.goto(
        player.tour.root + ("de/" if player.tour.language == "en" else "") + "rules/#questions"
    )


def answer_ten(player):
    for _ in range(10):
        player.press("Roll one die").page.locator("#next").click()
        player.settled()


THREE = ["Ann", "Christopher A", "Christopher B"]
CROWD = [*THREE, "Bo", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit"]
# A room's dice cannot be loaded, so a shut box must not cut its match short.
NO_EARLY_END = {"script": with_house_rules("shut_wins=false")}
ROOM_BUTTON = ".room .primary"
WITH_PYTHON = {"pyodide": True, "service_workers": "allow", "reduced_motion": "reduce"}
FOUR_SIDED = "?tiles=10&passing=roll"
WORDY = "tiles=12&max_tiles=2&scoring=digital&length=to-limit&limit=100&shut_doubles=yes"

SCREENS = [
    Screen("solo-start", address="", also_at=((390, 420),)),
    Screen("solo-choice", lambda p: p.roll(4, 5).pick(4)),
    Screen("solo-odds", lambda p: p.pick(5).press("Show the odds").roll(1, 1)),
    Screen("solo-end", lambda p: p.press("Show the odds").pick(2).roll(1, 1)),
    Screen("review", lambda p: p.press("Review"), shows="#review .puzzle"),
    Screen("solo-retry", lambda p: p.press("Close").press("Try it again"), shows="#review .puzzle"),
    Screen("solo-perfect", lambda p: p.press("Close").press("Play again").score_43()),
    Screen("solo-shut", lambda p: p.press("Play again").play(PERFECT_TURN), shows=".invite"),
    Screen("solo-share", lambda p: p.press("Share"), shows=".sharing", scroll_to=".sharing"),
    Screen("how-to-play", scroll_to="#play-steps"),
    Screen("challenge-start", be_challenged, "", shows="#notices p"),
    Screen("challenge-round", lambda p: p.play_unaided(-1, until="turn-over")),
    Screen("challenge-end", lambda p: p.play_unaided(-1), shows="#result .chase"),
    Screen("challenge-link", lambda p: p.press("Send the result back"), shows=".sharing"),
    Screen("challenge-return", hear_back, shows="#notices p"),
    Screen("more", click(".masthead summary"), "", in_view=".masthead details a, #roll-two"),
    Screen("new-game", lambda p: p.press("New game"), ""),
    Screen("computer-form", lambda p: p.press("Close").open_way("Against the computer")),
    Screen("rule-choices", lambda p: p.press("Close").open_choices()),
    Screen("computer-start", lambda p: p.choose("Against the computer", rounds=1), ""),
    Screen("computer-turn-over", lambda p: p.score_43()),
    Screen("computer-playing", lambda p: p.press("Next turn").press("Pause")),
    Screen(
        "give-up",
        lambda p: p.press("New game").press("On your own"),
        shows="#confirm",
    ),
    Screen(
        "computer-end", lambda p: p.press("Cancel").press("Close").press("Skip"), shows="#result"
    ),
    Screen(
        "friends-form", lambda p: p.press("New game").press("With friends here").seat(*THREE), ""
    ),
    Screen(
        "friends-start",
        lambda p: p.press("Start").page.locator("#chooser").wait_for(state="hidden"),
    ),
    Screen("friends-middle", lambda p: p.score_43().press("Next turn").roll(4, 5)),
    Screen("friends-odds", lambda p: p.press("Show the odds"), scroll_to="#odds"),
    Screen("players", lambda p: p.press("Players"), shows="#players .seat-list"),
    Screen(
        "friends-end",
        lambda p: (
            p.press("Close")
            .press("Show the odds")
            .tap_through(["roll-two", "roll-one", "next-turn"])
        ),
    ),
    Screen(
        "pad-start",
        lambda p: p.choose("With a real box", names=CROWD, rounds=1),
        "",
        also_at=((375, 330),),
    ),
    Screen("pad-middle", lambda p: p.write_down(12, 7, 30, 21, 9), also_at=((1366, 768),)),
    Screen("pad-correction", click("#scoreboard button"), shows="#form-dialog"),
    Screen(
        "pad-end",
        lambda p: p.press("Cancel").write_down(14, 15, 16, 17, 18, 19, 20),
        in_view="#result h2, #play-again",
    ),
    Screen("pad-table", lambda p: p.press("History"), shows="#history-table"),
    Screen("pad-season", lambda p: HistoryPanel(p).start_season(), shows=".champion"),
    Screen("pad-standings", lambda p: p.press("Copy the standings"), scroll_to=".sharing"),
    Screen(
        "own-dice-start", lambda p: p.choose("With a real box", options=["Use my own dice"]), ""
    ),
    Screen("own-dice-middle", lambda p: [p.press("Die showing {face}", face=n) for n in (4, 5)]),
    Screen(
        "own-dice-end",
        lambda p: [
            p.pick(9),
            *(p.press("Die showing {face}", face=n) for n in (1, 1)),
            p.pick(2),
            *(p.press("Die showing {face}", face=n) for n in (1, 1)),
        ],
    ),
    Screen(
        "children-form",
        lambda p: p.press("New game").press("For children"),
        "",
        shows="#chooser .seats-field",
    ),
    Screen("children-start", lambda p: p.press("Start"), shows="#whose-turn"),
    Screen("children-middle", lambda p: p.roll(2, 4).pick(6).roll(5, 6).pick(5)),
    Screen("children-end", lambda p: p.pick(4, 2).roll(1, 3).pick(1, 3)),
    Screen("four-sided", lambda p: p.press("Start").roll(4, 5), FOUR_SIDED),
    Screen(
        "four-sided-end",
        lambda p: p.tap_through(["pass-dice", "roll-two", "roll-one", "next-turn"]),
    ),
    Screen("two-rows", lambda p: p.roll(4, 5).pick(1), "?rows=2"),
    Screen("two-rows-end", lambda p: p.finish_turn()),
    Screen(
        "rounds",
        lambda p: p.choose("With friends here", rounds=3).play_unaided(),
        "",
        scroll_to="#scores",
    ),
    Screen(
        "language-offer", offer_a_language, "about/", shows=".offer:visible", scroll_to="#questions"
    ),
    Screen("twelve-digital", lambda p: p.score_43(), "?tiles=12&scoring=digital"),
    Screen("day-start", address="?day=today"),
    Screen("day-middle", lambda p: p.press("Roll two dice")),
    Screen("day-end", lambda p: p.play_unaided(), shows=".day-card", also_at=((844, 390),)),
    Screen("day-calendar", shows=".calendar", scroll_to=".calendar"),
    Screen("day-late", address="?day=2027-01-01", in_view=".notice, #roll-two", same_device=True),
    Screen("history-empty", lambda p: p.press("History"), "", shows=".history-empty"),
    Screen("history-backup", tab("Backup")),
    Screen(
        "history-imported",
        import_a_record,
        shows="#history-status:has-text('Robert')",
        scroll_to="#history-status",
    ),
    Screen("history-copy", lambda p: p.press("Copy as text"), shows="#form-dialog textarea"),
    Screen("history-paste", lambda p: leave_dialog(p).press("Paste"), shows="#form-dialog"),
    Screen("history-you", lambda p: tab("You")(leave_dialog(p)), shows="#history-results"),
    Screen("history-table", tab("Table"), shows="#history-table"),
    Screen("history-person", lambda p: HistoryPanel(p).edit("Ann"), scroll_to=".person-options"),
    Screen("history-matches", lambda p: tab("Matches")(leave_dialog(p)), shows=".match-list"),
    Screen("history-match", open_the_pad_match),
    Screen("history-reseat", click("#reseat-1"), shows="#form-dialog"),
    Screen(
        "history-deleted",
        lambda p: leave_dialog(p).press("Delete this match"),
        shows="#past-match [role=status]",
    ),
    Screen("history-question", import_a_namesake, "", shows="#confirm"),
    Screen("install-backup", lambda p: HistoryPanel(p).open("Backup"), "", device=IPHONE),
    Screen("install-steps", lambda p: p.press("Install"), shows="#form-dialog"),
    Screen("install-paste", address="", shows=".notice[data-key=paste]", device=INSTALLED),
    Screen("room-invitation", invite, "", shows="#room-people li", in_view=ROOM_BUTTON),
    Screen("room-latecomer", come_late, "", shows="#room-offer"),
    Screen("room-new", lambda p: open_room(p, None, 0), "", in_view=".invitation .sharing"),
    Screen(
        "room-lobby", fill_the_room, "", device=NO_EARLY_END, in_view=f".sharing, {ROOM_BUTTON}"
    ),
    Screen("room-playing", lambda p: start(p.room)[0].press("Roll two dice")),
    Screen("room-waiting", lose_a_guest, shows="#room-offer"),
    Screen("room-leader", play_past_the_guest, shows="#result"),
    Screen("room-end", bring_the_guest_back),
    Screen("offline-saved", lambda p: p.offline_ready(), "", device=WITH_PYTHON),
    Screen("offline-playing", cut_the_line),
    Screen("offline-other-language", ask_for_another_language, shows="#carry-on"),
    Screen("advisor", address="advisor/?open=1,2,4,5,7&roll=3,4"),
    Screen("practice-question", address="practice/?open=1,2,3,4,5,6,7,8,9&roll=4,5"),
    Screen("practice-answer", lambda p: [click(f'.tile[data-id="{n}"]')(p) for n in (1, 8)]),
    Screen("practice-end", answer_ten, "practice/?habit=dice", shows="#ending"),
    article("rules", "rules/"),
    article("games", "rules/games/"),
    article("my-box", "rules/my-box/"),
    Screen("my-box-rules", click("[value*='tiles=12']"), scroll_to="#your-rules"),
    article("my-box-rare", f"rules/my-box/?{WORDY}&one_die=last-one&xyz=7"),
    article("odds", "odds/"),
    Screen("odds-chart", scroll_to=".chart"),
    article("strategy", "strategy/"),
    Screen("strategy-chart", scroll_to=".chart"),
    Screen("strategy-exceptions", scroll_to="#exceptions"),
    article("teachers", "teachers/"),
    article("lesson", "teachers/probability/"),
    Screen(
        "lesson-run",
        click("[data-turns='100']"),
        shows="#summary:not(:empty)",
        scroll_to="#run-chart",
    ),
    article("about", "about/"),
    article("not-found", "404.html"),
    printable("board", "rules/board/"),
    printable("my-box", f"rules/my-box/?{WORDY}"),
    printable("score-sheet", "rules/score-sheet/"),
    printable("cheat-sheet", "strategy/cheat-sheet/"),
    printable("sums", "teachers/sums/"),
    *(printable(f"boards-{tiles}", f"teachers/boards-{tiles}/") for tiles in (6, 9, 10, 12)),
    printable("worksheet", "teachers/probability/worksheet/"),
    printable("answers", "teachers/probability/answers/"),
]
