"""Cleans the names that frames carry, as a form's would be. A table takes text as it is given."""

from accounts import made_up_names
from accounts.names import LONGEST_TITLE, clean_name
from games.table import frames
from games.table.state import Person, Table


def cleaned(frame: frames.NameTable | frames.AddLocal, table: Table) -> frames.Command:
    """Raises ValidationError, in the active language."""
    if isinstance(frame, frames.NameTable):
        return frames.NameTable(frame.name.strip() and clean_name(frame.name, LONGEST_TITLE))
    alias = made_up_names.choose(unlike=table.avatars_taken)
    avatar = made_up_names.avatar_of(alias)
    return frames.SeatLocal(Person(None, clean_name(frame.name), alias, avatar, account=False))
