from typing import TypeVar

T = TypeVar("T")


class Registry(list[T]):
    """What upper apps contribute to a lower one, which needs their answers and cannot import them.

    Each app adds its own when it is ready, so they stand in the order of INSTALLED_APPS.
    """

    def add(self, item: T) -> T:
        """May be used as a decorator."""
        self.append(item)
        return item
