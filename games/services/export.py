"""What the open rooms hold about a player, for their download."""

from typing import Any

from accounts.models import Player
from games.table.state import FormerMember, Seat, Someone, Table


def places_of(player: Player) -> list[dict[str, Any]]:
    rooms = player.rooms.order_by("code")
    return [{"code": room.code, **_place_at(room.table, player.pk)} for room in rooms]


def _place_at(table: Table, player: int) -> dict[str, Any]:
    roles: dict[str, tuple[Someone, ...]] = {
        "seated": table.people,
        "waiting": table.waiting,
        "claiming": table.claims,
        "left": table.former,
    }
    own_title = table.title and table.title.author == player
    return {
        "title": table.title.text if table.title and own_title else table.name or None,
        "seats": [
            _seat(seat, role)
            for role, seats in roles.items()
            for seat in seats
            if seat.holder == player
        ],
    }


def _seat(seat: Someone, role: str) -> dict[str, Any]:
    scored = seat if isinstance(seat, Seat | FormerMember) else FormerMember(seat.id)
    return {
        "role": role,
        "local": seat.person.name if seat.person and seat.keeper else None,
        "losses": scored.losses,
        "evening_losses": scored.evening_losses,
        "picture_help": scored.picture_help,
    }
