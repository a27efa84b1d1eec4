from random import Random

from games.services import records
from games.table import seating
from games.table.play import deal
from games.table.presence import Socket, with_sockets
from tests.support.matches import guest


def deal_to_four_online(table, moment):
    for _ in range(3):
        table = seating.join(table, records.person_of(guest()), moment)
    sockets = [Socket(str(n), seat.player, "node") for n, seat in enumerate(table.seats)]
    return deal(with_sockets(table, sockets, moment.now), moment.but(chance=Random(0)))
