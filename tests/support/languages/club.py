"""Players with a past, so that every page has something to show. No name has an ASCII letter."""

from django.core.management import call_command

from ladder import climbs, daily, gauntlet
from notices import stop_links
from tests.ladder import duelling
from tests.leaderboard.boards import play
from tests.support.matches import BOT, account, guest, record_match

REGULAR, PRIVATE, NEWCOMER, BANNED = "Анна", "Тихоня", "Новичок", "Грубиян"


def found():
    """Run it in the site's own `oldmaid shell`."""
    regular, private, newcomer = account(REGULAR), account(PRIVATE, private=True), account(NEWCOMER)
    account(BANNED, banned=True)
    rivals = [account(name) for name in ("Ωμέγα", "ليلى", "Щ" * 24)]
    play([regular, private, *rivals], 10, day=2)
    play([regular, newcomer], 1)
    play([regular, BOT, BOT], 8, bluff=True)

    leaver, namesake = account("Ушёл"), guest(REGULAR)
    record_match([regular, leaver, namesake, guest("Гость"), BOT], loser=0, rules="black_peter")
    record_match([regular, *rivals], forfeit=0, rules="pictures")
    record_match([regular, *rivals], forfeit=1, rules="pictures")
    record_match([regular, BOT], forfeit=1, rules="pictures")
    leaver.user.delete()

    duelling.play(climbs.next_duel(regular), duelling.WIN)
    duelling.play(climbs.next_duel(regular), "W")
    duelling.play(daily.duel_for(regular), "WMS")
    duelling.play(gauntlet.next_duel(regular), "WS")
    duelling.play(gauntlet.next_duel(regular), "WF")

    call_command("rebuild")


def subscribe_to_letters():
    """Prints the link that stops them."""
    reader = account("Читатель")
    reader.subscriptions.create()
    print(stop_links.path_for(reader))
