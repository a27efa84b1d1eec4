from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.core.signals import setting_changed
from django.utils.translation import get_language

_P = ParamSpec("_P")
_T = TypeVar("_T")


def remembered(most: int) -> Callable[[Callable[_P, _T]], Callable[_P, _T]]:
    """`lru_cache`, for a function that depends only on its arguments and the reader's language."""

    def decorate(function: Callable[_P, _T]) -> Callable[_P, _T]:
        # Typed, because text that is marked as safe is equal to the same text that is not.
        @lru_cache(most, typed=True)
        def in_language(language: str | None, /, *args: Any, **kwargs: Any) -> _T:
            return function(*args, **kwargs)

        when_addresses_change(in_language.cache_clear)

        @wraps(function)
        def recall(*args: Any, **kwargs: Any) -> _T:
            return in_language(get_language(), *args, **kwargs)

        return recall

    return decorate


def when_addresses_change(forget: Callable[[], None]) -> None:
    """What is remembered may hold a page's or a file's address, which only a test can change."""

    def receive(setting: str, **signal: Any) -> None:
        if setting in ("DEBUG", "ROOT_URLCONF", "STATIC_URL", "STORAGES"):
            forget()

    setting_changed.connect(receive, weak=False)
