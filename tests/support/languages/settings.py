from config.settings import *  # noqa: F403
from config.settings import LANGUAGES, LOCALE_PATHS, OLDMAID_DATA_DIR
from tests.support.languages import pseudo
from tests.support.quick_passwords import PASSWORD_HASHERS  # noqa: F401

_catalogues = OLDMAID_DATA_DIR / "locale"
if not _catalogues.exists():
    pseudo.compile_into(_catalogues)
LANGUAGES = [*LANGUAGES, (pseudo.CODE, "Pseudo")]
# First, or else gettext would find Arabic for it.
LOCALE_PATHS = [_catalogues, *LOCALE_PATHS]
