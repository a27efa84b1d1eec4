"""Pages and a service worker that are open while the site is upgraded."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.support.browser import STANDALONE
from tests.support.table_page import TAKEABLE, deal_two, sit
from tests.support.tournament_page import as_visitor
from tests.support.waiting import eventually

NEXT = "0123456789ab"
WORKERS = """async () => {
  const { active, installing, waiting } = await navigator.serviceWorker.ready;
  const isAlone = !installing && !waiting && navigator.serviceWorker.controller === active;
  const isThisPages = active.scriptURL.endsWith(document.documentElement.dataset.worker);
  return isAlone && isThisPages && caches.keys();
}"""


def upgrade(site):
    site.stop()
    manifest = Path(site.settings["OLDMAID_DATA_DIR"], "static/staticfiles.json")
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"hash": NEXT}))
    site.start()


def expect_the_next_edition(page):
    expect(page.locator("html")).to_have_attribute("data-edition", NEXT)
    # Its socket and its requests failed meanwhile.
    page.problems[:] = [each for each in page.problems if not each.startswith("console:")]


def test_open_pages_take_up_the_new_scripts_by_themselves(own_site, new_page):
    site = own_site()
    mover, _ = deal_two(site)
    table = sit(new_page(site), mover)
    organiser = site.visitor()
    code = organiser.open_room("/tournaments/")
    tournament = as_visitor(new_page(site), organiser, f"/t/{code}/")
    notices = as_visitor(new_page(site), organiser, "/notices/")
    notices.wait_for_load_state("networkidle")

    upgrade(site)

    expect_the_next_edition(table)
    expect(table.locator(TAKEABLE).first).to_be_visible()
    expect_the_next_edition(tournament)
    notices.evaluate("dispatchEvent(new Event('visibilitychange'))")
    expect_the_next_edition(notices)


def test_the_new_service_worker_takes_over_while_the_app_is_open(own_site, new_page):
    site = own_site()
    page = new_page(site)
    page.add_init_script(STANDALONE)
    page.goto("/privacy/")
    eventually(lambda: page.evaluate(WORKERS))

    upgrade(site)
    page.reload()

    eventually(lambda: page.evaluate(WORKERS) == [f"offline-{NEXT}"])
