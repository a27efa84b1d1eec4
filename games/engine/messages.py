"""Something to be said, in no language yet. `games.wording.sentences.say` puts it into one.

As everywhere in gettext, a message's key is its English, so each stands beside the rule that it
explains. `make messages` collects them into the catalogue.
"""


class Message:
    """`values` fill the key's `%(name)s` places. A value may itself be a Message."""

    __slots__ = ("key", "values")

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    def __str__(self) -> str:
        """In English, for logs and commands."""
        return self.key % self.values

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.key!r}, **{self.values!r})"


class Plural(Message):
    """A message whose form goes by its `count`."""

    __slots__ = ("count", "plural_key")

    def __init__(self, key: str, plural_key: str, /, *, count: int, **values: object) -> None:
        super().__init__(key, count=count, **values)
        self.plural_key = plural_key
        self.count = count

    def __str__(self) -> str:
        return (self.key if self.count == 1 else self.plural_key) % self.values


class InContext(Message):
    """One sense of words that have several, which other languages tell apart."""

    __slots__ = ("context",)

    def __init__(self, context: str, key: str, /) -> None:
        super().__init__(key)
        self.context = context
