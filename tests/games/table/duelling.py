"""A duel's table with no server."""

from games.engine.bots.duellist import Habits
from games.table.duels import Duel, Score
from games.table.kinds import Managed
from games.table.play import deal_in_advance
from games.table.state import Bot, Seat
from tests.games.table.sitting import Sitting


class Duelling(Sitting):
    def __init__(self, tell="smiles", *, score=None, script=b"", seed=1, **habits):
        super().__init__(seed=seed, bluff=True, turn_seconds=0)
        seats = (
            Seat("ana", person=self.person("Ana")),
            Seat("pip", bot=Bot("pip", habits=Habits(tell, "middle", **habits))),
        )
        kind = Managed("ladder:1", Duel("ladder", score or Score(), script))
        self.table = self.table.but(kind=kind, seats=seats)
        self.apply(deal_in_advance)
        self.connect("Ana")

    @property
    def duel(self):
        """As the player is shown it."""
        return self.state("Ana")["duel"]

    @property
    def fan(self):
        """The secrets of the showdown's fan that is face down."""
        return self.table.kind.duel.fan_to_accuse

    def to_own_draw(self):
        return self.play_until(lambda state: state["step"] == "draw" and state["turn"] == 0)

    def point(self, index):
        """The look that answers, if any does."""
        self.send("Ana", "point", index=index)
        return next((event.look for event in self.events if hasattr(event, "look")), None)

    def win_a_match(self):
        """Take any card but her."""
        while match := self.table.under_way and self.table.play.match:
            if match.step == "draw" and match.turn == 0:
                index = next(at for at, card in enumerate(match.fan) if card != "QS")
                self.send("Ana", "draw", **self.this_move(), index=index)
            else:
                self.move()
        return self

    def call(self):
        self.send("Ana", "call")
        return self

    def accuse(self, *, rightly=True):
        index = next(at for at in range(7) if (at in self.fan.right_answers) == rightly)
        self.send("Ana", "accuse", index=index, found=self.duel["showdown"]["found"])
        return self
