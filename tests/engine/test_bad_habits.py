import pytest

from shutbox import Rules, solve
from shutbox.analysis.bad_habits import HABITS, habit_of
from shutbox.analysis.judge import Choice
from shutbox.game.tiles import mask_of

FULL = range(1, 10)


@pytest.mark.parametrize(
    ("rules", "open_tiles", "roll", "chosen", "habit"),
    [
        (Rules(), FULL, (4, 5), [9], None),
        (Rules(), FULL, (4, 5), [1, 8], "small-tiles"),
        (Rules(), FULL, (4, 5), [2, 3, 4], "small-tiles"),
        (Rules(), FULL, (4, 5), [4, 5], "big-tile"),
        (Rules(), [2, 3, 4, 5], (1, 6), [2, 5], "by-rote"),
        (Rules(style="young"), [1, 2], (1, 2), [2], "by-rote"),
        (Rules(), [1, 2], (), 2, "dice"),
        (Rules(), [1, 2], (), 1, None),
    ],
)
def test_a_mistake_is_put_down_to_its_habit(rules, open_tiles, roll, chosen, habit):
    plan, position = solve(rules).plan, mask_of(open_tiles)
    costs = plan.move_costs(position, roll) if roll else plan.dice_costs(position)
    values = {answer: plan.value(cost) for answer, cost in costs.items()}
    choice = Choice(position, roll, "score", values, mask_of(chosen) if roll else chosen, False)
    assert habit_of(plan.board, choice) == habit
    assert habit is None or habit in HABITS
