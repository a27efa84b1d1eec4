"""All that the scripts can say in one language, as one file that a browser may keep for good."""

import json
from dataclasses import dataclass
from functools import cache

from django.http import HttpRequest
from django.urls import reverse
from django.utils import translation
from django.views.i18n import JavaScriptCatalog
from more_itertools import map_reduce

from core.caching import version_of
from games.engine.card_names import NAMES
from games.wording.cards import Face, face_of
from games.wording.rulesets import GUIDES, Guide


@dataclass(frozen=True, slots=True)
class Script:
    source: bytes
    version: str


@cache
def script_for(language: str) -> Script:
    """Django's `gettext` and its catalogue, then the cards and rule sets for lib/deck.js."""
    with translation.override(language):
        # locale/ is always read. Naming one app keeps out the others' catalogues, the admin's too.
        catalogue = JavaScriptCatalog(packages=["games"]).get(HttpRequest()).content
        deck = {
            "cards": {card: _face(face_of(card)) for card in NAMES},
            "rulesets": {guide.id: _ruleset(guide) for guide in GUIDES.values()},
        }
    source = catalogue + f"globalThis.deck = {json.dumps(deck, ensure_ascii=False)};\n".encode()
    return Script(source, version_of(source.decode()))


def _face(face: Face) -> dict[str, str]:
    return {
        "sprite": face.sprite,
        "symbol": face.symbol,
        "name": face.name,
        "inSentence": face.in_sentence,
    }


def _ruleset(guide: Guide) -> dict[str, object]:
    rules = guide.rules
    return {
        "name": guide.name,
        "summary": guide.summary,
        "url": reverse("games:ruleset", args=[guide.id]),
        "maxSeats": rules.max_seats,
        "needsNoReading": rules.needs_no_reading,
        "matching": list(map_reduce(rules.pack, rules.pairing.key).values()),
        "loner": rules.loner,
        "pairingTip": guide.pairing_tip,
        "losingCard": guide.losing_card,
        "losersTitle": guide.losers_title,
        "suspect": guide.suspect,
        "namesLastCard": rules.names_last_card,
        "revealsRemoved": rules.reveals_removed,
        "stars": {star.card: _face(face_of(star.card, rules)) for star in rules.stars},
    }
