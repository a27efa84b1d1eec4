import pytest


@pytest.fixture(autouse=True)
def _without_static_files(settings):
    """Serving them has each new Client list them all, and these tests make many."""
    settings.MIDDLEWARE = [each for each in settings.MIDDLEWARE if "servestatic" not in each]
