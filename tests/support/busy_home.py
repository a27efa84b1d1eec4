"""Someone for whom more waits than home can show."""

MANY = 5


def fill_the_lists(site, visitor):
    """Give the visitor turns, tables and tournaments, and open tables and a seat to everyone."""
    turns = 0
    while turns < MANY:
        code = visitor.open_room(by_turns="on", name="Wilhelmina Wolkenstein")
        site.visitor().join(code, name="Maximiliane von Oberberg")
        turns = len(visitor.get("/turns.json").json()["turns"])
    for _ in range(MANY):
        visitor.open_room(rules="black_peter", bluff="on")
        site.table(seats=1, public="on", rules="black_peter", bluff="on")
        visitor.post("/tournaments/", title="The great summer cup of class 4B")
    site.visitor().post("/find/", slow="on")
