import pytest

from games.engine.bots.patterns import PATTERNS, Scene, positions

SCENES = (
    Scene(7, raised=2, last_side=-1, turn=1),
    Scene(5, raised=0, last_side=1, turn=2),
    Scene(3, raised=1, last_side=0, turn=3),
    Scene(5),
)
# Habits are stored by id, so a row may be added here and never changed.
MEANINGS = {
    "far_left": "x...... x.... x.. x....",
    "far_right": "......x ....x ..x ....x",
    "middle": "...x... ..x.. .x. ..x..",
    "either_end": "x.....x x...x x.x x...x",
    "neither_end": ".xxxxx. .xxx. .x. .xxx.",
    "second_left": ".x..... .x... .x. .x...",
    "second_right": ".....x. ...x. .x. ...x.",
    "left_side": "xxx.... xx... x.. xx...",
    "right_side": "....xxx ...xx ..x ...xx",
    "raised": "..x.... x.... .x. .....",
    "beside_raised": ".x.x... .x... x.x .....",
    "left_of_raised": ".x..... ..... x.. .....",
    "right_of_raised": "...x... .x... ..x .....",
    "two_from_raised": "x...x.. ..x.. ... .....",
    "far_from_raised": "......x ....x x.x .....",
    "opposite_raised_end": "....... ....x ... .....",
    "follows_last_draw": "x...... ....x .x. .....",
    "flees_last_draw": "......x x.... x.x .....",
    "ends_in_turn": "......x x.... ..x x....",
    "end_and_middle_in_turn": "...x... x...x .x. x...x",
    "left_then_middle": "x...... x.... .x. x....",
    "middle_then_right": "...x... ..x.. ..x ..x..",
    "raised_then_not": "..x.... x.... x.x .....",
    "right_if_raised_else_left": "......x ....x ..x x....",
}


@pytest.mark.parametrize("pattern", sorted({*PATTERNS, *MEANINGS}))
def test_a_pattern_keeps_its_meaning(pattern):
    fans = (
        "".join("x" if place in positions(pattern, scene) else "." for place in range(scene.size))
        for scene in SCENES
    )
    assert " ".join(fans) == MEANINGS[pattern]
