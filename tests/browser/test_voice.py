"""A child's name is spoken by a voice on the device, or not at all."""

import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.support.family_page import listen_to_voice
from tests.support.table_page import deal_two, sit

VOICES = {
    "en-gb": "en-GB", "de": "de-DE", "es": "es_MX", "fr": "fr-CA",
    "pl": "pl-PL", "ar": "ar-001", "ja": "ja-JP",
}  # fmt: skip


@pytest.fixture
def child(site):
    mover, _ = deal_two(site, turn_seconds=0)
    mover.do("picture_help", on=True)
    return mover


def voices_used(page, child):
    sit(page, child)
    expect(page.locator("#hunt[open]")).to_be_visible()
    # Counted before any tap, because the first line must not be lost to voices that load late.
    lines = len(page.evaluate("spoken"))
    page.click("#hunt-title")
    used = page.evaluate("speakers")
    return lines, {voice and (voice["lang"], voice["localService"]) for voice in used}


@pytest.mark.parametrize("code", [code for code, _ in settings.LANGUAGES])
def test_each_language_finds_its_voice_on_the_device(site, new_page, child, code):
    page = new_page(site, locale=code)
    listen_to_voice(page, local=["fil-PH", "en-AU", *VOICES.values()], remote=VOICES.values())
    assert voices_used(page, child) == (1, {(VOICES[code], True)})


def test_with_none_on_the_device_for_the_language_nothing_is_spoken(site, new_page, child):
    page = new_page(site)
    listen_to_voice(page, local=["de-DE"], remote=["en-GB"])
    assert voices_used(page, child) == (0, set())
