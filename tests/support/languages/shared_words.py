"""The words that a translation may keep from its English: names, commands and borrowed words."""

_EVERYWHERE = """
    baba babanuki enter javascript jijinuki json nuki oldmaid peter schwarzer sha shift utc verify
    https ipad iphone safari
"""
_BY_LANGUAGE = {
    "ar": "match",
    "de": """
        all app blind bluff bot bots browser bytes chance chat code codes computer cookie cookies
        fair filter finger form hand hash home japan joker link links mail match minute moment
        name offline online pause person private spam standard tab tablet tabs text trick
        websockets
    """,
    "es": """
        animal app avatar bytes chat club cookie cookies detective fatal final has hash match no
        web websockets
    """,
    "fr": """
        animal avatar avatars badge badges bluff bonnet boomerang certain chance change club code
        codes constellation cookie cookies copies duel duels exceptions face ignore invite joker
        lion mail match menu message messages minute minutes notes novice novices options page pages
        pause place places point points possible questions score secret service site six standard
        table tables version web websockets notifications
    """,
    "ja": "match",
    "pl": "bot link mail match menu online same standard tablet",
}


def shared_with_english(language):
    return {*_EVERYWHERE.split(), *_BY_LANGUAGE.get(language, "").split()}
