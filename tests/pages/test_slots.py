from django.template import Context, Engine


def render(page, fillings, **context):
    engine = Engine(
        loaders=[("django.template.loaders.locmem.Loader", fillings)],
        builtins=["core.templatetags.slots"],
    )
    return engine.from_string(page).render(Context(context))


def test_apps_fill_a_slot_in_the_order_that_they_are_installed():
    fillings = {
        "leaderboard/slots/side.html": "<i>rank</i>",
        "badges/slots/side.html": "<b>badge</b>",
        "badges/slots/other.html": "elsewhere",
        "uninstalled/slots/side.html": "nobody's",
    }
    assert render('{% slot "side" %}', fillings) == "<b>badge</b><i>rank</i>"


def test_a_slot_that_nobody_fills_is_empty():
    assert render('[{% slot "side" %}]', {}) == "[]"


def test_a_filling_sees_the_context_and_escapes_it_once():
    fillings = {"badges/slots/side.html": "{{ name }}"}
    assert render('{% slot "side" %}', fillings, name="<Al>") == "&lt;Al&gt;"


def test_what_a_filling_sets_stays_with_it():
    fillings = {
        "badges/slots/side.html": '{% firstof "changed" as name %}',
        "leaderboard/slots/side.html": "{{ name }} ",
    }
    assert render('{% slot "side" %}{{ name }}', fillings, name="Al") == "Al Al"
