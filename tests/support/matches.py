"""Players, and finished matches played through the real table and engine."""

from datetime import UTC, datetime
from random import Random

from accounts.models import Player, User
from games.services import records, rooms, store
from games.table import seating
from games.table.events import MatchFinished, Transition
from games.table.kinds import Private, Public
from games.table.play import deal, moved
from games.table.presence import Socket, with_sockets
from games.table.state import Moment, Options, Table
from games.wording.names import names_at
from tests.support.visitor import PASSWORD

BOT = "bot"
CHANCE = Random(0)


def guest(name="Guest"):
    return Player.objects.create(name=name, alias="jolly-fox", avatar="fox")


def account(username, **fields):
    user = User.objects.create_user(username, password=PASSWORD)
    return Player.objects.create(user=user, name=username, alias="snug-owl", avatar="owl", **fields)


def empty_table(turn_seconds=60, public=False, **options):
    return Table(Options(turn_seconds, **options), Public() if public else Private())


def seat_names(table):
    names = names_at(table)
    return [names[seat.id] for seat in table.occupied]


def any_move(match, forfeit, chance):
    if forfeit is not None and match.hands[forfeit]:
        return match.forfeit(forfeit)
    hand = match.hands[match.source]
    if match.step == "offer":
        raised = chance.choice([None, *range(len(hand))])
        return match.make_offer(match.source, chance.sample(hand, len(hand)), raised)
    return match.draw(match.turn, chance.randrange(len(hand)))


def finished_table(
    players, *, loser=None, forfeit=None, at=None, chance=CHANCE, move=any_move, **choices
):
    """Play a match at random between `players` (each a Player or BOT), all of them connected.

    It is played again until seat `loser` loses. Seat `forfeit` gives up at the deal.
    """
    now = round((at or datetime.now(UTC)).timestamp() * 1000)
    moment = Moment(now, chance, bot_seconds=0, default_turn_seconds=60)
    lobby = empty_table(**choices)
    for player in players:
        if player == BOT:
            lobby = seating.add_bot(lobby, None, moment)
        else:
            lobby = seating.join(lobby, records.person_of(player), moment)
    lobby = with_sockets(lobby, [Socket(s.id, s.player, "node") for s in lobby.seats], now)
    while True:
        table = deal(lobby, moment).table
        while play := table.under_way:
            table = moved(table, play, move(play.match, forfeit, chance), moment).table
        result = table.play.match.result
        if loser in (None, result.loser) and (forfeit is None) == (result.reason == "old_maid"):
            return table


def record_match(players, **options):
    """Store such a match as the site does, and return its Match."""
    return records.write(finished_table(players, **options))


def finish_in_a_room(players):
    """As `record_match`, with the events that a room publishes."""
    table = finished_table(players)
    ending = Transition(table, (MatchFinished(table),))
    store.change(rooms.create(empty_table()), lambda *_: ending)
