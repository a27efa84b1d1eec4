"""Asking for notices, and what the service worker does with a push."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_sound, close
from tests.support.browser import new_page as open_page
from tests.support.mail import mail_server
from tests.support.push import push_service
from tests.support.site import Site
from tests.support.table_page import actor, button, seat_guests, sit
from tests.support.visitor import start
from tests.support.waiting import eventually, program

pytestmark = pytest.mark.drill

ASK = "Tell me when it’s my turn"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"
# No browser may reach its real push service. What the stand-in keeps outlasts a reload.
STAND_IN = """(subscription) => {
  const held = () => JSON.parse(localStorage.getItem("held"));
  const wrap = (json) =>
    json && { ...json, unsubscribe: async () => localStorage.removeItem("held") };
  PushManager.prototype.getSubscription = async () => wrap(held());
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.setItem("held", JSON.stringify(subscription));
    window.subscribedWith = applicationServerKey;
    return wrap(subscription);
  };
  const ask = Notification.requestPermission;
  Notification.requestPermission = () => (window.asked = ask());
}"""
# Chromium loses a notice if the list is read while it is being shown. So this has the worker read
# it in turn, by saying that a page with no notice is open.
NOTICES = """async () => {
  const real = ServiceWorkerRegistration.prototype.getNotifications;
  registration.getNotifications = async () => (self.lastRead = await real.call(registration));
  const event = new MessageEvent("message", { data: "/nowhere/" });
  await new Promise((resolve) => dispatchEvent(Object.assign(event, { waitUntil: resolve })));
  return self.lastRead;
}"""
SHOWN = """async () => (await (NOTICES)()).map(
  ({ title, body, data, lang, dir }) => ({ title, body, url: data, lang, dir }))
""".replace("NOTICES", NOTICES)
# Only a real tap may move or open a window, so this notes what the worker asks for.
TAP = """async () => {
  const done = [];
  WindowClient.prototype.focus = async function () { return done.push(`focus ${this.url}`); };
  clients.openWindow = async (url) => done.push(`open ${url}`);
  const [notification] = await (NOTICES)();
  const event = new NotificationEvent("notificationclick", { notification });
  await new Promise((resolve) => dispatchEvent(Object.assign(event, { waitUntil: resolve })));
  return done;
}""".replace("NOTICES", NOTICES)
RENEW = """async (subscription) => {
  let renewed = false;
  PushManager.prototype.subscribe = async () => (renewed = true) && subscription;
  const event = new Event("pushsubscriptionchange");
  await new Promise((resolve) => dispatchEvent(Object.assign(event, { waitUntil: resolve })));
  return renewed;
}"""


@pytest.fixture(scope="module")
def service():
    with push_service() as service:
        yield service


@pytest.fixture(scope="module")
def site(site_settings, service):
    with (
        mail_server() as mailbox,
        Site(**site_settings(OLDMAID_PUSH_ORIGINS=service.origin, EMAIL_URL=mailbox.url)) as site,
    ):
        yield site
        assert "Traceback" not in site.output


@pytest.fixture(scope="module")
def full_browser(browser):
    """The headless shell denies every notification."""
    path = program("chromium", "chromium-browser", install="apt-get install chromium")
    full = browser.browser_type.launch(executable_path=path, args=["--disable-gpu"])
    yield full
    full.close()


@pytest.fixture
def phone(full_browser, site, service):
    page = open_page(full_browser, site.url, permissions=["notifications"])
    page.add_init_script(f"({STAND_IN})({json.dumps(service.device().subscription)})")
    yield page
    close(page)
    assert page.problems == []


def wait_at_a_table(page, site):
    """Returns the socket of the player who waits."""
    sockets = seat_guests(site, ["Ana", "Ben"], by_turns="on")
    if sockets[0].wait(lambda state: state["match"])["phase"] != "playing":
        start(sockets)
    states = [each.wait(lambda state: state["phase"] == "playing") for each in sockets]
    (waiting,) = (
        it for it, state in zip(sockets, states, strict=True) if actor(state) != state["you"]
    )
    sit(page, waiting)
    return waiting


def turn_on(page):
    button(page, ASK).click()
    expect(page.get_by_text("We’ll tell you when it’s your turn.").first).to_be_visible()


def settings(page):
    return page.request.get("/notices/settings.json").json()


def deliver(page, text):
    """As the browser does once it has decrypted a push."""
    found = []
    page.devtools.on("ServiceWorker.workerRegistrationUpdated", found.append)
    page.devtools.send("ServiceWorker.enable")
    eventually(lambda: page.evaluate("1") and any(each["registrations"] for each in found))
    registration = next(it for each in found for it in each["registrations"])
    message = {"origin": registration["scopeURL"], "registrationId": registration["registrationId"]}
    page.devtools.send("ServiceWorker.deliverPushMessage", message | {"data": text})
    page.devtools.send("ServiceWorker.disable")


def shown(worker, body):
    def with_that_body():
        notices = worker.evaluate(SHOWN)
        return any(each["body"] == body for each in notices) and notices

    return eventually(with_that_body, what=body)


def test_one_tap_turns_notices_on_and_they_can_be_turned_off(site, phone):
    wait_at_a_table(phone, site)
    expect(button(phone, ASK)).to_be_visible()
    assert not phone.evaluate("'asked' in window")

    turn_on(phone)

    assert settings(phone)["push"]
    assert phone.evaluate("subscribedWith") == settings(phone)["key"]
    expect(button(phone, "Change")).to_be_focused()
    phone.reload()
    button(phone, "Change").press("Enter")
    assert not phone.evaluate("'subscribedWith' in window")
    assert_sound(phone)
    button(phone, "Turn off notices here").press("Enter")
    expect(phone.get_by_role("dialog").get_by_role("button", name=ASK)).to_be_focused()
    assert not settings(phone)["push"]


def test_a_lost_subscription_is_renewed_only_for_the_player_who_made_it(site, service, phone):
    wait_at_a_table(phone, site)
    turn_on(phone)
    (worker,) = phone.context.service_workers

    phone.evaluate("localStorage.removeItem('held')")
    phone.goto("/notices/")
    expect(button(phone, "Turn off notices here")).to_be_visible()
    assert phone.evaluate("'subscribedWith' in window")
    with phone.context.expect_event("response", lambda it: it.url.endswith("/push/")) as sent:
        assert worker.evaluate(RENEW, service.device().subscription)
    assert sent.value.ok

    phone.get_by_role("link", name="Not you?").click()
    button(phone, "Someone new").press("Enter")
    phone.wait_for_url(lambda url: "/switch/" not in url)
    phone.request.post("/rooms/", headers={"X-CSRFToken": settings(phone)["token"]})
    phone.goto("/notices/")
    expect(button(phone, ASK)).to_be_visible()
    assert not worker.evaluate(RENEW, service.device().subscription)
    assert not settings(phone)["push"]


def test_a_push_shows_once_leads_to_its_table_and_goes_when_that_is_opened(site, phone):
    table = f"{site.url}/r/{wait_at_a_table(phone, site).code}/"
    turn_on(phone)
    (worker,) = phone.context.service_workers
    notice = {"title": "دورك", "body": "second", "url": table, "lang": "ar", "dir": "rtl"}

    deliver(phone, json.dumps(notice | {"tag": "table", "body": "first"}))
    shown(worker, "first")
    deliver(phone, json.dumps(notice | {"tag": "table"}))
    assert shown(worker, "second") == [notice]
    assert worker.evaluate(TAP) == [f"focus {table}"]
    eventually(lambda: worker.evaluate(SHOWN) == [])

    phone.goto("/rules/")
    deliver(phone, json.dumps(notice))
    shown(worker, "second")
    assert worker.evaluate(TAP) == [f"open {table}"]

    deliver(phone, json.dumps(notice | {"body": "third"}))
    deliver(phone, json.dumps(notice | {"body": "elsewhere", "url": "/r/BCDFGH/"}))
    shown(worker, "third")
    shown(worker, "elsewhere")
    phone.goto(table)
    eventually(lambda: [each["body"] for each in worker.evaluate(SHOWN)] == ["elsewhere"])


def test_no_notice_is_lost_to_taps_at_another_table(site, phone):
    wait_at_a_table(phone, site)
    turn_on(phone)
    (worker,) = phone.context.service_workers
    phone.evaluate("setInterval(() => dispatchEvent(new Event('pointerdown')), 10)")

    for number in range(40):
        deliver(phone, json.dumps({"body": str(number), "url": "/r/BCDFGH/", "tag": str(number)}))
        notices = shown(worker, str(number))

    assert len(notices) == 40


def test_a_malformed_push_shows_something_and_leads_nowhere_else(site, service, phone):
    wait_at_a_table(phone, site)
    turn_on(phone)
    (worker,) = phone.context.service_workers
    elsewhere = json.dumps({"title": 7, "url": service.origin, "dir": "up"})
    for text in ("not JSON", "null", elsewhere):
        deliver(phone, text)
        (notice,) = shown(worker, "There is news from one of your tables.")
        assert notice["title"] == "Old Maid"
        assert worker.evaluate(TAP) == [f"open {site.url}/"]
        eventually(lambda: worker.evaluate(SHOWN) == [])


ALLOWED = "Object.defineProperty(Notification, 'permission', {value: 'granted'});"
ANSWERS = "Notification.requestPermission = async () => Notification.permission;"
REFUSING = "PushManager.prototype.subscribe = () => Promise.reject(new DOMException());"
OBSTACLES = {
    "starts with https": ("Object.defineProperty(window, 'isSecureContext', {value: false})", {}),
    "Add to Home Screen": ("delete window.PushManager", {"user_agent": IPHONE, "has_touch": True}),
    "This browser can’t": ("delete window.PushManager", {}),
    "are blocked": (ALLOWED.replace("granted", "denied"), {}),
    "could not be turned on": (ALLOWED + ANSWERS + REFUSING, {}),
}


@pytest.mark.parametrize("advice", OBSTACLES)
def test_where_push_cannot_work_a_tap_says_what_would_help(site, new_page, advice):
    script, options = OBSTACLES[advice]
    page = new_page(site, **options)
    page.add_init_script(script)
    wait_at_a_table(page, site)
    expect(button(page, ASK)).to_be_visible()
    expect(page.get_by_text(advice)).to_be_hidden()

    button(page, ASK).click()

    expect(page.get_by_role("dialog").get_by_text(advice)).to_be_visible()
    assert not settings(page)["push"]


def test_mail_is_offered_to_those_who_can_have_it(site, new_page):
    page = new_page(site)
    waiting = wait_at_a_table(page, site)
    expect(button(page, ASK)).to_be_visible()
    expect(button(page, "By email")).to_be_hidden()

    page.goto("/rules/")
    waiting.visitor.sign_up("Granny")
    sit(page, waiting)
    page.goto("/accounts/settings/")
    page.get_by_role("link", name="Turn notices on or off").click()
    expect(page.get_by_role("link", name="add and confirm an email address")).to_be_visible()

    confirm = (
        "from allauth.account.models import EmailAddress as E; from accounts.models import User;"
        "E.objects.create(user=User.objects.get(), email='granny@mail.example', verified=True)"
    )
    assert site.run("shell", "-c", confirm).returncode == 0
    sit(page, waiting)
    button(page, "By email").press("Enter")
    expect(button(page, "Change")).to_be_visible()
    assert settings(page)["mail"] == "on"

    page.goto("/notices/")
    expect(button(page, "Turn off emails")).to_be_visible()
    assert_sound(page)
    page.route("**/notices/mail/", lambda route: route.abort(), times=1)
    button(page, "Turn off emails").press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("That didn’t work")
    page.problems.clear()
    button(page, "Turn off emails").press("Enter")
    expect(button(page, "Email me when it’s my turn")).to_be_visible()
    assert settings(page)["mail"] == "off"


def test_a_live_table_fetches_nothing_for_notices(site, new_page):
    page, asked = new_page(site), []
    page.on("request", lambda request: asked.append(request.url))
    sit(page, seat_guests(site, ["Ana", "Ben"])[0])
    page.wait_for_load_state("networkidle")
    assert [url for url in asked if "/notices/" in url or "/app/" in url] == []
