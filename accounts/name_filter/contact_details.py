"""Names that tell a stranger how to reach someone."""

import unicodedata

import regex

from accounts.name_filter.spelling import readings_of, runs_of, spellings

_SERVICES = spellings("""
    discord facebook gmail gmx hotmail icloud insta instagram onlyfans skype snapchat telegram
    tiktok twitter viber wechat whatsapp yahoo youtube
    addme dmme dotcom lineid mysnap onsnap snapme textme
    انستا انستغرام انستقرام تلغرام تليجرام تيكتوك سناب واتس واتساب インスタ ディスコード ラインID
""")
# These count even inside a longer word.
_LONG_SERVICES = [service for service in _SERVICES if len(service) >= 6]
_DATE = regex.compile(
    r"""(?<!\d[ ./-]?)
    (?: \d\d?[./-]\d\d?[./-]20\d\d | 20\d\d[./-]\d\d?[./-]\d\d? | 20\d\d[/-]20\d\d )
    (?![ ./-]?\d)""",
    regex.VERBOSE,
)
_ADDRESS = regex.compile(
    r"""
      \d(?:[\p{P}\p{Z}ー]{0,3}\d){6}                                 # a phone number
    | (?<!\w)@\w | @[\w-]+\.\w | \w\#\d{4}                           # a handle, or an email address
    | \bhttps?: | \bwww\. | \w\.\p{L}{2,}/                           # a web address
    | \w\.(?:com|net|org|gg|io|tv|xyz)(?!\p{L}) | \w\.(?:de|es|fr|jp|me|pl|ru|uk)$
    | ^(?:ig|kik|snap|twitch)[:._-]\ ?\w                             # an app, then a handle
    | \d[\W_]+\p{L}+[\W_]+(?:street|road|avenue|lane)\b              # a street address
    | \d[\W_]+(?:rue|avenue|boulevard)[\W_]
    | (?:strasse|str\.)[\W_]*\d | \b(?:calle|ulica|ul\.|شارع)\ \D+\d | \d丁目
    """,
    regex.VERBOSE,
)


def has_contact_details(name: str) -> bool:
    text = unicodedata.normalize("NFKC", name).casefold()
    if _ADDRESS.search(_DATE.sub("date", text)):
        return True
    return any(_names_a_service(words) for words in readings_of(name))


def _names_a_service(words: tuple[str, ...]) -> bool:
    inside = any(service in word for service in _LONG_SERVICES for word in words)
    return inside or not _SERVICES.isdisjoint(runs_of(words))
