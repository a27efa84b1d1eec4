"""Queries that are compiled once. They build on Django's compiler, so these also guard that."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta

import pytest
from django.db import connection

from accounts.models import Player, User
from core.prepared import prepared

pytestmark = pytest.mark.django_db
NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)


def players(*names, **fields):
    return [Player.objects.create(name=name, **fields) for name in names]


def test_it_is_built_once_and_reads_fresh_rows_for_each_value():
    builds = []

    @prepared
    def called(name):
        builds.append(name)
        return Player.objects.filter(name=name)

    ana, ben = players("Ana", "Ben'; --")
    assert (called("Ana"), called("Ben'; --"), called("Cy")) == ([ana], [ben], [])
    assert players("Cy") == called("Cy")
    assert len(builds) == 1


def test_rows_are_converted_and_joined_as_the_orm_would(django_assert_num_queries):
    @prepared
    def seen(since, day):
        found = Player.objects.filter(created_at__gte=since, last_seen_on=day, private=False)
        return found.select_related("user")

    day = date(2027, 3, 2)
    players("Ana", created_at=NOON, last_seen_on=day, user=User.objects.create(username="ana"))
    with django_assert_num_queries(1):
        (ana,) = seen(NOON, day)
        assert (ana.created_at, ana.banned, ana.user.username) == (NOON, False, "ana")
    assert seen(NOON + timedelta(microseconds=1), day) == []


def test_lists_of_any_length_share_a_few_statements():
    builds = []

    @prepared
    def names(pks, but):
        builds.append(pks)
        found = Player.objects.filter(pk__in=pks).exclude(name=but)
        return found.order_by("pk").values_list("name", flat=True)

    pks = [each.pk for each in players(*"abcdefgh")]
    for length in range(9):
        assert names(pks[:length], "b") == [each for each in "abcdefgh"[:length] if each != "b"]
    assert len(builds) == 4


def test_none_and_keywords_reach_the_builder_as_they_are():
    @prepared
    def of_user(user, *, most):
        return Player.objects.filter(user=user).order_by("pk")[:most]

    guests, user = players("Ana", "Ben"), User.objects.create(username="cy")
    assert players("", user=user) == of_user(user.pk, most=2)
    assert (of_user(None, most=1), of_user(None, most=2)) == (guests[:1], guests)


def test_each_thread_asks_on_its_own_connection():
    everyone = prepared(Player.objects.all)

    def ask():
        try:
            return everyone()
        finally:
            connection.close()

    assert players("Not yet committed") == everyone()
    with ThreadPoolExecutor(1) as other:
        assert other.submit(ask).result() == []
