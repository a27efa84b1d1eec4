"""Naming the tell: one guess in each duel, for a star."""

from games.engine.messages import Message
from games.engine.refusal import Code, Refusal
from ladder.models import Duel
from ladder.scores import score_of


def name(duel: Duel, guess: str) -> None:
    """The same guess may come twice. Raises Refusal."""
    if not score_of(duel).outcome:
        Duel.objects.filter(pk=duel.pk, guess="").update(guess=guess)
    duel.refresh_from_db(fields=["guess"])
    if not duel.guess:
        raise Refusal(Code.NOT_PLAYING, Message("This duel is over, so it is too late to guess."))
    if duel.guess != guess:
        raise Refusal(Code.STALE, Message("You have had your guess in this duel."))
