import json


def test_the_installed_app_is_in_the_chosen_language(site, new_page):
    page = new_page(site)
    page.context.add_cookies([{"name": "django_language", "value": "ja", "url": site.url}])
    page.goto("/")
    fetched = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert json.loads(fetched["data"])["lang"] == "ja"
