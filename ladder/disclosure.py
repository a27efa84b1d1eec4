"""An opponent's habits are secret for as long as they can be played against."""

from games.wording.sentences import say
from ladder.descriptions import notes_on, tell_in_words, weakness_in_words
from ladder.scores import Scored


def is_disclosed(played: Scored) -> bool:
    """A rung that was lost is tried again, with the same habits."""
    outcome = played.score.outcome
    return outcome == "won" or (outcome == "lost" and played.duel.climb_id is None)


def habits_in_words(played: Scored) -> list[str]:
    if not is_disclosed(played):
        return []
    habits = played.duel.habits
    said = [tell_in_words(habits.tell), weakness_in_words(habits.weakness), *notes_on(habits)]
    return [say(each) for each in said]
