"""One duel between a stand-in and an opponent, by the table's rules, with no clock or storage."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from benchmarks.bot_table import Bot
from benchmarks.duel_guesses import Seen, Sight
from benchmarks.duel_players import Person
from games.engine.bots import duellist
from games.engine.bots.duellist import FULL_FAN, SHOWDOWN_FANS
from games.engine.bots.faces import Look
from games.engine.match import MatchState
from games.engine.rulesets import RULESETS
from games.engine.view import view
from games.table.duel_play import is_idle_draw, suitable_deal
from games.table.duels import ANSWERS_A_TURN, CHALLENGER, OPPONENT, Duel, Score
from ladder.rungs import Rung


@dataclass
class Bout:
    person: Person
    rung: Rung
    chance: Random
    score: Score = field(default_factory=Score)
    decisions: int = 0
    """Draws, offers and accusations that the person made, and each choice between matches."""
    points: int = 0

    def play(self) -> "Bout":
        """Against fresh habits, of which the person knows nothing."""
        self._habits = self.rung.draw_habits(self.chance)
        self._bot = Bot(self.rung.bot.slug, habits=self._habits)
        self.person.meet(self._habits.tell_of if self.rung.says_kind else None)
        self._match()
        while not self.score.outcome:
            self.decisions += 1
            (self._showdown if self.person.calls(self.score) else self._match)()
        return self

    def _match(self) -> None:
        match = suitable_deal(RULESETS["standard"], Duel("", self.score), self.chance)
        notebook: list[tuple[Sight, Seen, int]] = []
        while match.result is None:
            self._bot.observe(view(match, OPPONENT))
            if match.step == "offer":
                match = self._offered(match)
            elif match.turn == OPPONENT:
                position = self._bot.pick(view(match, OPPONENT), self.chance)
                self.person.see_taken(_sight(match), position)
                match = match.draw(OPPONENT, position)
            elif is_idle_draw(match, CHALLENGER):
                match = match.hurry()
            else:
                fan, theirs = _sight(match), view(match, OPPONENT)
                seen = self._pointed(fan, duellist.looks(self._habits, theirs, self.chance))
                notebook.append((fan, seen, match.fan.index(theirs.maids[0])))
                self.decisions += 1
                match = match.draw(CHALLENGER, self.person.take(fan, seen, self.chance))
        self._bot.observe(view(match, OPPONENT))
        self.score = self.score.after(match.result.loser, forfeited=False)
        for page in notebook:
            self.person.see_fan(*page)

    def _offered(self, match: MatchState) -> MatchState:
        seen = view(match, match.source)
        if match.source == OPPONENT:
            offer = self._bot.offer(seen, self.chance)
        elif seen.maids:
            self.decisions += 1
            offer = self.person.lay(_sight(match), seen, self.chance)
        else:
            # As the page does it.
            offer = self.person.offer(seen, self.chance)
        return match.make_offer(match.source, *offer)

    def _showdown(self) -> None:
        passed = all(map(self._finds_her, range(SHOWDOWN_FANS)))
        self.score = self.score.after_showdown(passed=passed)

    def _finds_her(self, found: int) -> bool:
        laid = duellist.lay_for_showdown(self._habits, found, self.chance)
        fan = Sight(FULL_FAN, laid.raised, odd_turn=found % 2 == 1)
        seen = self._pointed(fan, laid.looks, accusing=True)
        accused = self.person.accuse(fan, seen, self.chance)
        hit = accused in laid.right_answers
        self.decisions += 1
        self.person.see_fan(fan, seen, accused if hit else laid.maid_at, sure=True)
        return hit

    def _pointed(self, fan: Sight, looks: Sequence[Look], *, accusing: bool = False) -> Seen:
        seen: list[Look | None] = [None] * fan.size
        for _ in range(fan.size if accusing else ANSWERS_A_TURN):
            index = self.person.point(fan, tuple(seen), self.chance, accusing=accusing)
            if index is None:
                break
            seen[index] = looks[index]
            self.points += 1
        return tuple(seen)


def _sight(match: MatchState) -> Sight:
    """Only what both seats have seen."""
    last_taken = None
    if match.move > 1 and (offer := match.draws[-2].offer):
        last_taken = match.draws[-2].position / (len(offer.fan) - 1)
    raised = match.offer.raised if match.offer else None
    return Sight(len(match.hands[match.source]), raised, match.move // 2 % 2 == 1, last_taken)
