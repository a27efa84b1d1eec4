"""Games by turns, through the real services, with no socket."""

from games.services import store
from games.table.play import moved


def table_at(code):
    return store.load(code).table


def awaited_at(code):
    """The id of the player whose turn it is."""
    table = table_at(code)
    return table.seats[table.play.match.actor].player


def give_up(code):
    def forfeit(table, moment):
        play = table.play
        return moved(table, play, play.match.forfeit(play.match.actor), moment)

    store.change(code, forfeit)
