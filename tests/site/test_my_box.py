"""rules/my-box/ puts a link into words without Python, and must say just what the engine says."""

import json
from random import Random

import pytest

from shutbox.builder.articles.my_box import my_box
from shutbox.formats.links import fields_of, read_query, setup_from, text_of
from shutbox.variants import MATCH_SETTINGS, TURN_SETTINGS
from shutbox.web.setup.instructions import how_to_play, steps
from tests.support.pages import page_at
from tests.support.scripts import call_script

SHEETS = """(sheet, [baked, queries]) => queries.map((query) => {
  const { chosen, unread } = sheet.readRules(baked, query);
  const { fields, clash } = sheet.settled(baked, chosen);
  return { fields, unread, clash, steps: sheet.sentencesFor(baked, fields) };
})"""
SETTINGS = (*TURN_SETTINGS, *MATCH_SETTINGS)


def sheets(queries):
    return call_script("study/rule-sheet.js", SHEETS, [my_box(), [f"?{q}" for q in queries]])


def engines_sheet(query):
    """Or the engine's reason for refusing the mix."""
    try:
        setup = setup_from(read_query(query))
        setup.start()
    except ValueError as error:
        return str(error)
    fields = {each.field: fields_of(setup)[each.field] for each in SETTINGS}
    steps = how_to_play(setup.rules, setup.format)
    return {"fields": fields, "unread": [], "clash": "", "steps": steps}


def differences(queries):
    found = []
    for query, sheet in zip(queries, sheets(queries), strict=True):
        expected = engines_sheet(query)
        if expected != (sheet["clash"] or sheet):
            found.append((query, expected, sheet["clash"] or sheet))
    return found


def random_query(random):
    texts = {
        setting.field: text_of(setting, random.choice(setting.offered).value)
        for setting in SETTINGS
    }
    unlisted = {
        "tiles": random.randint(1, 12),
        "start": ",".join(map(str, random.choices(range(1, 10), k=random.randint(1, 6)))),
        "first_tile": random.randint(1, 12),
        "unlucky": random.randint(2, 12),
        "limit": random.randint(1, 1_000_000),
    }
    texts |= {name: text for name, text in unlisted.items() if random.random() < 0.3}
    chosen = random.sample(list(texts), random.randint(1, len(texts)))
    return "&".join(f"{name}={texts[name]}" for name in chosen)


QUERIES = [random_query(Random(seed)) for seed in range(1000)]


def test_random_mixes_get_the_engines_sentences_or_its_refusal():
    assert differences(QUERIES)[:3] == []


def test_those_mixes_use_every_sentence_and_clash():
    found = list(map(engines_sheet, QUERIES))
    assert "A race needs Golf scoring on one row." in found
    played = [sheet["steps"] for sheet in found if isinstance(sheet, dict)]
    assert all(all(sheet) for sheet in played)
    said = " ".join(step for sheet in played for step in sheet)
    assert "{" not in said
    texts = [each["text"].split("{")[0] for step in steps() for each in step]
    assert [text for text in texts if text not in said] == []


def test_a_link_is_read_as_the_game_reads_it():
    odd = [
        "tiles=12.",
        "TILES=10&amp;Style=Thai)",
        "tiles=12&utm_source=chat&fbclid=1",
        "tiles= 6 &shut_wins=false&unlucky=no",
        "max_tiles=none&first_tile=none&start=none",
        "start=7,3,3",
        "tiles=3&start=3,2,1",
        "tiles=6&start=4,9",
        "tiles=6&first_tile=7",
        "start=1,2&first_tile=3",
        "rows=2&tiles=6&start=7&scoring=digital",
        "length=race&style=thai&scoring=digital",
        "length=first-to-shut&shut_doubles=yes&shut_wins=no",
        "max-tiles=2",
        "one_die=total_six",
        "tiles=09",
        "start=1+2+5",
        "tiles=12;style=thai",
    ]
    assert differences(odd) == []


@pytest.mark.parametrize(
    "bad", ["tiles=13", "tiles=0", "style=constructor", "limit=1000001", "start=1,x", "rounds=21"]
)
def test_a_value_that_the_engine_refuses_is_named_and_left_out(bad):
    (sheet,) = sheets([f"scoring=digital&{bad}"])
    assert isinstance(engines_sheet(bad), str)
    assert sheet == engines_sheet("scoring=digital") | {"unread": [bad]}


def test_the_page_carries_the_table_and_starts_with_the_sites_own_rules(dist, fork_dist):
    for site, query in ((dist, "tiles=9"), (fork_dist, "tiles=6&style=thai")):
        page = page_at(site, "rules/my-box/")
        assert json.loads(page.find(id="baked-rules").string) == my_box()
        assert [each.text for each in page.select("#sheet li")] == engines_sheet(query)["steps"]


def test_only_a_site_with_house_rules_starts_the_rules_with_them(dist, fork_dist):
    house = page_at(fork_dist, "rules/").h1.find_next_sibling()
    assert house.text.strip().startswith("Here we play…")
    expected = engines_sheet("tiles=6&style=thai")["steps"]
    assert [each.text for each in house.select("li")] == expected
    assert "Here we play" not in page_at(dist, "rules/").text
