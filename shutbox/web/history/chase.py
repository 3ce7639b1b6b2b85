"""What a player has to chase that luck can't end, for the card of their latest match."""

from collections import Counter
from typing import TypedDict, cast

from shutbox.formats.people import StoredPeople, identity_now
from shutbox.web.history.entry import HistoryEntry
from shutbox.web.history.labels import COMPUTERS
from shutbox.web.history.tally import Tally, rows_of
from shutbox.web.play.rival import Outcome


class FriendRecord(TypedDict):
    name: str
    won: int
    lost: int
    tied: int


def friend_records(counts: Counter[str]) -> dict[str, FriendRecord]:
    """From one player's row, by each friend's name in any capitals."""
    records: dict[str, FriendRecord] = {}
    for counter, times in sorted(counts.items()):
        result, found, name = counter.partition("|friend|")
        if found and times:
            record = records.setdefault(
                name.casefold(), FriendRecord(name=name, won=0, lost=0, tied=0)
            )
            record[cast(Outcome, result)] += times
    return records


class Chase(TypedDict):
    match: str
    run: int
    """Turns in a row with no mistake. Those played with help are passed over."""
    run_may_be_longer: bool
    """Whether it goes back to the oldest match that was looked at."""
    shut: int
    against_computer: tuple[int, int] | None
    """Matches won and lost against this one's computer."""
    against_friend: FriendRecord | None


def chase(totals: Tally, latest: list[HistoryEntry], people: StoredPeople) -> Chase | None:
    """`latest` has the newest first. There is none unless that had one person at this device."""
    players = [id for (id,), _ in rows_of(latest[0]["counts"], "met")] if latest else []
    if len(players) != 1:
        return None
    player = identity_now(people, players[0])

    def own(tally: Tally, kind: str) -> Counter[str]:
        rows = (row for (id,), row in rows_of(tally, kind) if identity_now(people, id) == player)
        return sum(map(Counter, rows), Counter())

    run, is_broken = 0, False
    for entry in latest:
        counts = own(entry["counts"], "run")
        run += counts["turns"]
        if is_broken := bool(counts["broken"]):
            break
    record, all_time = latest[0]["record"], own(totals, "chase")
    kinds = [seat["kind"] for seat in record["setup"]["seats"]]
    rival = next((kind for kind in kinds if kind in COMPUTERS and len(kinds) == 2), None)
    return {
        "match": record["id"],
        "run": run,
        "run_may_be_longer": run > 0 and not is_broken,
        "shut": all_time["shut"],
        "against_friend": friend_records(all_time).get(record["friend"]["name"].casefold())
        if "friend" in record
        else None,
        "against_computer": (all_time[f"won|{rival}"], all_time[f"lost|{rival}"])
        if rival
        else None,
    }
