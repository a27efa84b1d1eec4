from itertools import count

_SERIALS = count(1000)


def unused(stem="user"):
    """Tests share a site. Random letters could spell a rude word, or digits a phone number."""
    return f"{stem}{next(_SERIALS)}"
