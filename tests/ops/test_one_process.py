import signal

import pytest

from tests.support.party import Party

pytestmark = pytest.mark.drill


def test_killed_and_started_again_it_has_lost_nothing(own_site):
    site = own_site()
    with Party(site) as party:
        site.kill()
        site.start()
        party.assert_nothing_lost()
    assert site.stop(signal.SIGINT) == 0
    assert "Traceback" not in site.output


def test_it_stops_cleanly_the_moment_its_port_opens(own_site):
    site = own_site()
    assert site.stop(signal.SIGTERM) == 0
    assert site.start().stop(signal.SIGINT) == 0
    assert "Traceback" not in site.output
