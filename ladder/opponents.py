"""Who each opponent is, and what they say. No line may hint at a habit: those change."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.table.duels import Score

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Opponent(NamedTuple):
    about: "StrOrPromise"
    greeting: "StrOrPromise"
    gloats: "tuple[StrOrPromise, StrOrPromise]"
    """After taking a life."""
    groans: "tuple[StrOrPromise, StrOrPromise]"
    """After losing a match."""
    triumph: "StrOrPromise"
    defeat: "StrOrPromise"

    def line(self, score: Score, *, won_last: bool) -> "StrOrPromise":
        if score.outcome:
            return self.defeat if score.outcome == "won" else self.triumph
        if not score.played:
            return self.greeting
        lines, times = (self.gloats, score.lost) if won_last else (self.groans, score.won)
        return lines[(times - 1) % len(lines)]


OPPONENTS = {
    "pip": Opponent(
        about=_("New to cards, and hopeless at secrets."),
        greeting=_("Point at my cards all you like. My face never gives a thing away!"),
        gloats=(
            _("Hee hee! You will never guess my secret."),
            _("I win again! And I always reach the same way, too. Oops."),
        ),
        groans=(
            _("Lucky! Whatever you do, don’t look in your notebook."),
            _("Hey! Have I been giving something away?"),
        ),
        triumph=_("I won! Play again? I promise not to change a thing."),
        defeat=_("You found me out! Wait until you meet Dot."),
    ),
    "dot": Opponent(
        about=_("Tidy to a fault. Everything has its place."),
        greeting=_("A place for every card, and every card in its place."),
        gloats=(_("Neatly done, if I say so myself."), _("Tidy hands win games.")),
        groans=(_("Oh dear. That was not on my list."), _("Now my cards are all in a muddle.")),
        triumph=_("All tidied away. Come back when you are sorted."),
        defeat=_("Too tidy for my own good. Up you go."),
    ),
    "biscuit": Opponent(
        about=_("Friendly, greedy and easily distracted."),
        greeting=_("Cards? Lovely. Are there snacks?"),
        gloats=(_("Ooh, did I win? Sweet!"), _("That’s how the biscuit crumbles.")),
        groans=(_("Crumbs!"), _("I was thinking about lunch.")),
        triumph=_("Delicious. Fancy a second helping?"),
        defeat=_("You take the biscuit. You really do."),
    ),
    "wobble": Opponent(
        about=_("Dithers over everything, then does the usual."),
        greeting=_("Shall we start? Or wait? No, start. Probably."),
        gloats=(_("Did I mean to do that? I think I did!"), _("Oh! Sorry. I seem to have won.")),
        groans=(_("I knew I should have picked the other one."), _("I’ve gone all wobbly.")),
        triumph=_("I won? Are you sure? Shall we check?"),
        defeat=_("You win, and I am almost certain of it."),
    ),
    "marlowe": Opponent(
        about=_("A detective who misses no clue but the ones at home."),
        greeting=_("Everybody leaves a clue. Let’s see who finds one first."),
        gloats=(_("The evidence was all there."), _("Another piece falls into place.")),
        groans=(_("A twist. I like a twist."), _("Hm. I followed the wrong lead.")),
        triumph=_("Case closed. You may always reopen it."),
        defeat=_("You cracked it. Ever thought of detective work?"),
    ),
    "vesper": Opponent(
        about=_("Quiet, watchful, and up past everyone’s bedtime."),
        greeting=_("Hush. The best games are played after dark."),
        gloats=(_("You never saw it coming."), _("Softly does it.")),
        groans=(_("You have good eyes for the dark."), _("A little too much light in here.")),
        triumph=_("Good night. Sleep on it."),
        defeat=_("Dawn already. The stairs are yours."),
    ),
    "quill": Opponent(
        about=_("Writes down all you do, and uses it. Vary your play."),
        greeting=_("Do carry on as usual. I am only taking notes."),
        gloats=(_("Just as I wrote on page three."), _("Noted, and underlined.")),
        groans=(_("I shall have to cross something out."), _("Curious. That needs a footnote.")),
        triumph=_("The end. I could read you like a book."),
        defeat=_("A surprise ending! The Duchess will see you now."),
    ),
    "duchess": Opponent(
        about=_("Has ruled the parlour for years, and learns you as you play."),
        greeting=_("So you are the climber. Sit, dear. Let me look at you."),
        gloats=(_("Such a becoming bonnet, dear."), _("One does hate to win so prettily.")),
        groans=(_("How very forward of you."), _("I allowed that, naturally.")),
        triumph=_("Charming effort. Do call again."),
        defeat=_("Well! The parlour is yours, dear. Mind the china."),
    ),
    "stranger": Opponent(
        about=_("Someone new each time, with habits of their own."),
        greeting=_("Just passing through. One duel, and I am gone."),
        gloats=(_("You don’t know me yet."), _("They said you were good.")),
        groans=(_("Have we met before?"), _("You learn quickly.")),
        triumph=_("I must be off. You may as well know my secret."),
        defeat=_("A stranger no more. Well played."),
    ),
}
