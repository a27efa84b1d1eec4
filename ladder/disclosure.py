"""An opponent's habits are secret until the duel is won."""

from games.table.duels import Score
from games.wording.sentences import say
from ladder.descriptions import notes_on, tell_in_words, weakness_in_words
from ladder.models import Duel


def habits_in_words(duel: Duel, score: Score) -> list[str]:
    if score.outcome != "won":
        return []
    habits = duel.secret.habits
    said = [tell_in_words(habits.tell), weakness_in_words(habits.weakness), *notes_on(habits)]
    return [say(each) for each in said]
