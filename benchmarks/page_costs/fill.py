"""Fills the site in OLDMAID_DATA_DIR, and prints its visitors' cookies as JSON.

Each build runs this file with its own Python and its own checkout, so it uses only what 1.0.0 has.
"""

import io
import json
from datetime import date, datetime, time, timedelta
from functools import cache
from typing import Any
from uuid import uuid4

import django
from django.core.management import call_command
from django.db import transaction
from django.test import Client
from django.utils import timezone

from benchmarks import seeding
from games.engine.bots.characters import CAST

ACCOUNTS, MATCHES = 120, 3_000
DUELS, TABLES = 1_000, 200
LIVES, WINS_NEEDED = 3, 5


def fill() -> dict[str, Any]:
    from accounts.models import Player, User

    names = [seeding.REGULAR, *(f"player{number}" for number in range(1, ACCOUNTS))]
    accounts = Player.objects.bulk_create(
        Player(user=user, name=user.username, alias="snug-owl", avatar="owl")
        for user in User.objects.bulk_create(User(username=name) for name in names)
    )
    seeding.seed(MATCHES)
    regular = _browser()
    regular.force_login(User.objects.get(username=seeding.REGULAR))
    table = [regular.post("/rooms/") for _ in range(3)][-1]["Location"]
    regular.post("/ladder/duel/")
    _enter_for_the_gauntlet(accounts)
    call_command("rebuild", stdout=io.StringIO())
    visitors = {
        "account": regular,
        "new duellist": _duellist(0),
        "old duellist": _duellist(DUELS),
        "new host": _host(1),
        "old host": _host(TABLES),
    }
    cookies = {
        name: {key: cookie.value for key, cookie in browser.cookies.items()}
        for name, browser in visitors.items()
    }
    return {"table": table, "cookies": cookies}


def _browser() -> Client:
    return Client(SERVER_NAME="localhost")


def _host(tables: int) -> Client:
    browser = _browser()
    for _ in range(tables):
        browser.post("/rooms/")
    return browser


def _duellist(earlier: int) -> Client:
    """Half of the earlier duels are one climb, and half are a streak that goes on today."""
    from ladder.models import Duel

    browser = _browser()
    browser.post("/ladder/duel/")
    latest = Duel.objects.latest("pk")
    Duel.objects.filter(pk=latest.pk).delete()
    for ago in range(earlier // 2, 0, -1):
        day = timezone.localdate() - timedelta(ago)
        _play(latest.player, day, climb=latest.climb, rung_number=1)
        _play(latest.player, day, day=day)
    latest.pk = None
    latest.save()
    if hasattr(Duel, "time_zone"):
        latest.player.duels.exclude(day=None).update(time_zone="UTC")
    browser.post("/daily/duel/")
    return browser


def _enter_for_the_gauntlet(accounts: list[Any]) -> None:
    """Its board is the leaderboard's first page, in a build that has it."""
    for player in accounts if hasattr(accounts[0], "runs") else ():
        _play(player, None, won=True, run=player.runs.create(), rung_number=1)


def _play(player: Any, on: date | None, *, won: bool = False, **place: Any) -> None:
    from games.models import Match, Participant

    kind = "daily" if "day" in place else "gauntlet" if "run" in place else "ladder"
    now = timezone.now()
    when = datetime.combine(on, time(12), now.tzinfo) if on else now
    occasion = f"{kind}:{uuid4().hex}"
    player.duels.create(occasion=occasion, stored_secret=_secret(), started_at=when, **place)
    for _ in range(WINS_NEEDED if won else LIVES):
        like = _match_lost_by(int(won)) | {"started_at": when, "finished_at": when}
        match = Match.objects.create(**like, public_id=uuid4(), occasion=occasion)
        seat = {"match": match, "finished_at": when, "local_date": when.date()}
        Participant.objects.bulk_create(
            [
                Participant(**seat, seat=0, player=player, lost=not won),
                Participant(**seat, seat=1, bot=CAST[0].slug, lost=won),
            ]
        )


@cache
def _secret() -> Any:
    from ladder.models import Duel

    return Duel.objects.earliest("pk").stored_secret


@cache
def _match_lost_by(seat: int) -> dict[str, Any]:
    from games.models import Match

    like = Match.objects.filter(seat_count=2, with_bots=True, loser=seat, played_out_loser=None)
    first: dict[str, Any] = dict(like.values()[0])
    return {
        key: value for key, value in first.items() if key not in ("id", "public_id", "occasion")
    }


if __name__ == "__main__":
    django.setup()
    call_command("migrate", verbosity=0)
    with transaction.atomic():
        print(json.dumps(fill()))
