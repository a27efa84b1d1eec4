"""Queries that are turned into SQL once, and not at every request.

Django takes ten times longer to build and compile a small query than the database does to run it.
"""

from collections.abc import Callable, Iterable
from copy import copy
from datetime import date, datetime
from functools import lru_cache, wraps
from itertools import chain, count, islice
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, QuerySet

from core.sql import marks

SHAPES_REMEMBERED = 64

_P = ParamSpec("_P")
_Row = TypeVar("_Row")


class _Slot(Expression):
    def __init__(self, numbers: Iterable[int]) -> None:
        super().__init__(Field())
        self._places = [_Place(number) for number in numbers]

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return marks(self._places), list(self._places)


class _Place(int):
    """Among a statement's parameters: which of the caller's values goes there."""


def prepared(build: Callable[_P, QuerySet[Any, _Row]]) -> Callable[_P, list[_Row]]:
    """Makes a function that returns a queryset into one that returns its rows, read afresh.

    `build` must depend on nothing but its arguments. In place of each positional one that is not
    None it gets a placeholder, which it may only pass to a filter. They are numbers, strings, dates
    and moments, or lists of those for `__in`; an empty list finds nothing. It is run again for
    each value of a keyword argument.
    """

    @lru_cache(SHAPES_REMEMBERED)
    def compiled(*sizes: int, **constants: Any) -> tuple[Any, ...]:
        numbers = count()
        slots: Any = [_Slot(tuple(islice(numbers, size))) if size else None for size in sizes]
        queryset = build(*slots, **constants)
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        return queryset, compiler, *compiler.as_sql()

    @wraps(build)
    def rows(*arguments: Any, **constants: Any) -> list[_Row]:
        if [] in arguments:
            return []
        groups = [_as_group(each) for each in arguments]
        queryset, shared, sql, params = compiled(*map(len, groups), **constants)
        compiler = copy(shared)
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        values = [_stored(each, compiler.connection) for each in chain(*groups)]
        filled = [values[each] if isinstance(each, _Place) else each for each in params]
        compiler.as_sql = lambda: (sql, filled)
        fresh = queryset.all()
        fresh.query.get_compiler = lambda *args, **kwargs: compiler
        return list(fresh)

    return rows


def _as_group(argument: object) -> list[object]:
    """A list is padded to a power of two, so that all lengths need only a few statements."""
    if not isinstance(argument, list):
        return [] if argument is None else [argument]
    size = 1 << (len(argument) - 1).bit_length()
    return argument + argument[-1:] * (size - len(argument))


def _stored(value: object, connection: Any) -> object:
    if isinstance(value, datetime):
        return connection.ops.adapt_datetimefield_value(value)
    return connection.ops.adapt_datefield_value(value) if isinstance(value, date) else value
