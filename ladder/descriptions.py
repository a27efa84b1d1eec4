"""An opponent's habits in words that a child can read."""

from games.engine.bots.duellist import Habits
from games.engine.messages import Message

_TELLS = {
    # Translators: This and the next three describe a bot's face, with no subject and so no gender.
    "smiles": Message("Smiles when you point at the Old Maid."),
    "worries": Message("Pretends to worry when you point at the Old Maid."),
    "glances": Message("Glances towards the Old Maid."),
    "twitches": Message("Twitches when you point next to the Old Maid."),
    # Translators: This and the like describe a bot's habit, with no subject and so no gender.
    # Left and right are the screen's, in every language.
    "far_left": Message("Keeps the Old Maid at the far left."),
    "far_right": Message("Keeps the Old Maid at the far right."),
    "middle": Message("Keeps the Old Maid in the very middle."),
    "raised": Message("Raises the Old Maid."),
    "second_left": Message("Keeps the Old Maid second from the left."),
    "second_right": Message("Keeps the Old Maid second from the right."),
    "either_end": Message("Keeps the Old Maid at one end or the other."),
    "beside_raised": Message("Keeps the Old Maid next to the raised card."),
    "left_side": Message("Keeps the Old Maid somewhere left of the middle."),
    "right_side": Message("Keeps the Old Maid somewhere right of the middle."),
    "neither_end": Message("Keeps the Old Maid away from both ends."),
    "opposite_raised_end": Message("Raises one end card, and keeps the Old Maid at the other end."),
    "left_of_raised": Message("Keeps the Old Maid just left of the raised card."),
    "right_of_raised": Message("Keeps the Old Maid just right of the raised card."),
    "two_from_raised": Message("Keeps one card between the Old Maid and the raised card."),
    "far_from_raised": Message("Keeps the Old Maid as far as can be from the raised card."),
    "follows_last_draw": Message("Moves the Old Maid to your last pick: left, middle or right."),
    "flees_last_draw": Message("Moves the Old Maid to the end far from your last pick."),
    "ends_in_turn": Message("Puts the Old Maid far left, then far right, by turns."),
    "end_and_middle_in_turn": Message("Puts the Old Maid at an end, then in the middle, by turns."),
    "left_then_middle": Message("Keeps the Old Maid far left, but in the middle of three cards."),
    "middle_then_right": Message("Keeps the Old Maid in the middle, but far right of three cards."),
    "raised_then_not": Message("Raises the Old Maid, but not when down to three cards."),
    "right_if_raised_else_left": Message(
        "Keeps the Old Maid far right if a card is raised, and far left if not."
    ),
}

_WEAKNESSES = {
    "far_left": Message("Takes your card at the far left."),
    "far_right": Message("Takes your card at the far right."),
    "middle": Message("Takes your middle card."),
    "raised": Message("Takes the card you raise."),
    "second_left": Message("Takes your second card from the left."),
    "second_right": Message("Takes your second card from the right."),
    "either_end": Message("Takes one of your two end cards."),
    "beside_raised": Message("Takes a card next to the one you raise."),
    "left_of_raised": Message("Takes the card just left of the one you raise."),
    "right_of_raised": Message("Takes the card just right of the one you raise."),
    "far_from_raised": Message("Takes the card furthest from the one you raise."),
    "ends_in_turn": Message("Takes from your far left, then your far right, by turns."),
    "left_then_middle": Message("Takes your far left card, but the middle one of three."),
    "middle_then_right": Message("Takes your middle card, but the far right one of three."),
}


def tell_in_words(tell_id: str) -> Message:
    return _TELLS[tell_id]


def weakness_in_words(weakness_id: str) -> Message:
    return _WEAKNESSES[weakness_id]


def notes_on(habits: Habits) -> list[Message]:
    """What else is worth saying of an opponent, after its tell and its weakness."""
    notes = []
    if habits.firmness < 1:
        notes.append(Message("But not every time."))
    if habits.learns:
        notes.append(Message("Learns your habits as you play."))
    return notes
