"""A transition tells what happened in it."""

from games.table import door
from games.table.events import Knocked, MatchFinished, Reacted
from tests.games.table.sitting import Sitting


def finishes(sitting):
    return [event for event in sitting.events if isinstance(event, MatchFinished)]


def test_only_the_last_move_finishes_a_match():
    sitting = Sitting("Ana", "Ben").start()
    while sitting.table.under_way:
        assert not finishes(sitting)
        sitting.move()
    (finished,) = finishes(sitting)
    assert finished.table.play == sitting.table.play
    sitting.send("Ana", "rematch")
    assert sitting.events == ()


def test_bots_react_to_draws_and_to_nothing_else():
    sitting, reactions = Sitting("Ana", bluff=True), 0
    sitting.send("Ana", "start", fill=True)
    while play := sitting.table.under_way:
        sitting.move()
        reacted = [event.seat for event in sitting.events if isinstance(event, Reacted)]
        assert play.match.step == "draw" or not reacted
        assert all(sitting.table.seats[number].bot for number in reacted)
        reactions += len(reacted)
    assert reactions


def test_a_knock_is_heard_at_a_private_table_only():
    private, public = Sitting("Ana", "Cy"), Sitting("Ana", "Cy", public=True)
    for sitting in (private, public):
        sitting.send("Ana", "start")
        ben = sitting.person("Ben")
        sitting.apply(lambda table, moment, ben=ben: door.ask(table, ben, moment))
    assert (private.events, public.events) == ((Knocked(ben, masked=False),), ())
