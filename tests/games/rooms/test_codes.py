import pytest

from games import codes


@pytest.mark.parametrize(
    "typed",
    [
        "BCD347",
        " bcd347\n",
        "bcd 347",
        "BCD-347",
        "b c d – 3 4 7.",
        "\uff22\uff23\uff24\uff13\uff14\uff17",
        "\uff42\uff43\uff44\u3000\uff13\uff14\uff17",
        "BCD\u0663\u0664\u0667",
        "bcd \u06f3\u06f4\u06f7",
        "oldmaid.example/r/BCD\u0663\u0664\u0667/",
        "\u200eBCD347",
        "https://oldmaid.example/r/BCD347/",
        "oldmaid.example/r/bcd347/.",
        "http://192.168.1.5:8000/r/BCD347?utm_source=chat&fbclid=ABC123",
        "Come and play (https://oldmaid.example/r/BCD347/)!",
        "https://chat.example/out?u=https%3A%2F%2Foldmaid.example%2Fr%2FBCD347%2F",
        "https://oldmaid.example/join/?code=bcd347",
    ],
)
def test_a_code_is_read_however_it_is_typed(typed):
    assert codes.read_code(typed) == "BCD347"


@pytest.mark.parametrize("typed", ["", "BCD34", "BCD3477", "/r/BCD3477/", "пароль", "\x00"])
def test_what_is_no_code_is_not_taken_for_one(typed):
    assert codes.read_code(typed) is None


def test_new_codes_have_six_characters_and_no_look_alikes():
    made = {codes.new_code() for _ in range(200)}
    assert {len(code) for code in made} == {6}
    assert not set("".join(made)) & set("0O1IL2568SU")
