from django.dispatch import Signal

week_won = Signal()
"""`winner`, a `WeekWinner`, has been stored. It is sent inside that transaction."""
