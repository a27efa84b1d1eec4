"""A state's `duel`. It has only the looks that were pointed at, and the fans that were turned."""

from typing import Any

from games.table import showdown
from games.table.duels import ANSWERS_A_TURN, Duel, Faces, ShowdownFan
from games.table.state import Table

Json = dict[str, Any]


def shown(table: Table, duel: Duel) -> Json:
    score, fan, play = duel.score, duel.fan_to_accuse, table.under_way
    answers = _answers(duel.faces_at(play.match.move) if play else fan)
    turned = [each for each in duel.showdown if each.accused is not None]
    return {
        "kind": duel.kind,
        "won": score.won,
        "lost": score.lost,
        "outcome": score.outcome,
        "missed": score.missed,
        "gave_up": score.gave_up,
        "star": score.star,
        "can_call": showdown.can_be_called(table, duel),
        "faces": answers,
        "answers_left": None if fan else ANSWERS_A_TURN - len(answers),
        "showdown": fan and {"cards": len(fan.looks), "raised": fan.raised, "found": duel.found},
        "accused": _face_up(turned[-1]) if turned else None,
    }


def _answers(faces: Faces | None) -> list[Json]:
    return [{"index": it, "look": faces.looks[it]} for it in faces.pointed] if faces else []


def _face_up(fan: ShowdownFan) -> Json:
    return {"index": fan.accused, "maid": fan.maid, "raised": fan.raised, "faces": _answers(fan)}
