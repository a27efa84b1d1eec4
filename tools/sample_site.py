"""Has a release write a small site on each database, for tests/ops/test_upgrade.py to open.

Run it from the checkout, with the test tools and PostgreSQL installed:

    python -m tools.sample_site COMMIT

It runs that commit's code, and uses only the public interface.
"""

import json
import re
import shutil
import sqlite3
import subprocess
import sys
import tomllib
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tests.support.contestants import Contest
from tests.support.environment import clean_environment
from tests.support.samples import RELEASES
from tests.support.servers import Postgres, postgres_program
from tests.support.site import ROOT, Site
from tests.support.visitor import PASSWORD, Socket, Visitor, play_out, start
from tests.support.waiting import eventually

SETTINGS = {
    "OLDMAID_BOT_SECONDS": 0,
    "OLDMAID_LEADERBOARD_SECONDS": 1,
    "OLDMAID_RATE_LIMITS": "off",
    "OLDMAID_TURN_SECONDS": 120,
}
ACCOUNTS = ("ana", "ben", "Émile", "dora")
GUEST, OTHER_GUEST = "Zoë 🂭", "Grandpa Joe"
ENTRANTS = {"ana": "Ana B", "ben": "ben", GUEST: "Zoë", OTHER_GUEST: "Joe"}
MATCHES_TO_QUALIFY = 10
DRAWS_BEFORE_STOPPING = 3
# The rules, the people, the bots, and the other options.
MATCHES_UNDER_WAY: tuple[tuple[str, list[str], list[str], dict[str, str]], ...] = (
    ("standard", ["ana", GUEST], [], {}),
    ("classic", ["ben", "Émile", "dora"], [], {"bluff": "on"}),
    ("pictures", [GUEST], ["novice", "novice"], {}),
    ("babanuki", ["ana", OTHER_GUEST], ["sharp"], {"bluff": "on"}),
    ("jijinuki", [OTHER_GUEST, GUEST, "ben"], [], {"public": "on"}),
)


class Evening:
    """What a few people do on the site, and what it shows them at the end."""

    def __init__(self, site: Site) -> None:
        self.site = site
        self.browsers: dict[str, Visitor] = {}
        self.facts: dict[str, dict[str, str]] = {}
        self.seats: list[tuple[str, Socket]] = []
        self.finished: list[str] = []
        self.pages: list[tuple[str, str]] = []

    def happen(self) -> None:
        self._arrive()
        self._play_ranked_matches()
        self._play_with_a_guest_and_a_leaver()
        self._hold_a_tournament_to_its_end()
        self._keep_a_family_table()
        self._meet_in_public_and_report()
        self._begin_a_duel()
        for rules, names, bots, options in MATCHES_UNDER_WAY:
            _play_a_little(self._table(names, bots, rules=rules, **options))
        _pause_for_the_bot(self._table(["dora"], ["sharp"], rules="black_peter", bluff="on"))
        self._table([OTHER_GUEST], ["novice"])
        self._begin_a_tournament()

    def shown(self) -> list[dict[str, Any]]:
        pages = [(GUEST, f"/matches/{match}.json") for match in self.finished]
        pages += [(name, f"/players/{name}.json") for name in ACCOUNTS]
        pages += [(GUEST, "/leaderboard.json"), (GUEST, "/leaderboard.json?period=all")]
        pages += [(name, "/accounts/data.json") for name in ("ana", "dora", GUEST)]
        pages += [("ana", "/accounts/matches.csv"), *self.pages]
        return [
            *({"to": to, "path": path, "answer": self._fetch(to, path)} for to, path in pages),
            *({"to": to, "room": s.code, "answer": s.do("sync")} for to, s in self.seats),
        ]

    def people(self) -> dict[str, dict[str, Any]]:
        return {
            name: {"cookies": dict(browser.http.cookies), **self.facts.get(name, {})}
            for name, browser in self.browsers.items()
        }

    def _arrive(self) -> None:
        emails = {"ana": "ana@mail.example", "ben": "ben@mail.example"}
        for name in ACCOUNTS:
            self.browsers[name] = self.site.visitor().sign_up(name, email=emails.get(name, ""))
            self.facts[name] = {"password": PASSWORD}
        for name in (GUEST, OTHER_GUEST):
            self.browsers[name] = self.site.visitor()
        anas_link, bens_link = dict.fromkeys(
            re.findall(r"/accounts/confirm-email/[-:\w]+/", self.site.output)
        )
        self.browsers["ana"].post(anas_link)
        self.facts["ana"] |= {"email": emails["ana"]}
        self.facts["ben"] |= {"email": emails["ben"], "unopened_link": bens_link}
        self.browsers["dora"].post("/accounts/settings/", avatar="frog", private="on")

    def _play_ranked_matches(self) -> None:
        sockets = self._table(list(ACCOUNTS), [], rules="pictures")
        while sockets[0].state["matches"] < MATCHES_TO_QUALIFY:
            self._finish(sockets)
        eventually(lambda: self._fetch(GUEST, "/leaderboard.json")["entries"], what="a board")

    def _play_with_a_guest_and_a_leaver(self) -> None:
        self.browsers["leaver"] = self.site.visitor().sign_up("leaver")
        sockets = self._table(["ana", GUEST, "leaver"], ["sharp"], rules="pictures", bluff="on")
        self._finish(sockets)
        _play_a_little(sockets)
        next(each for each in sockets if each.state["hand"]).do("forfeit")
        self.finished.append(sockets[0].state["match"])
        self.seats.pop()
        self.browsers.pop("leaver").post("/accounts/delete/", password=PASSWORD)

    def _keep_a_family_table(self) -> None:
        sockets = self._table([OTHER_GUEST, GUEST, "ben"], [], rules="pictures")
        sockets[0].do("name_table", name="Sundays")
        sockets[0].do("add_local", name="Mia")
        self._finish(sockets)
        self._finish(sockets)
        sockets[0].do("look", seat=0)  # A new socket starts at its player's own seat.

    def _meet_in_public_and_report(self) -> None:
        sockets = self._table(["ana", "Émile", GUEST], [], rules="pictures", public="on")
        self._finish(sockets)
        _play_a_little(sockets)
        form = self.browsers[GUEST].get(f"/r/{sockets[0].code}/report/").text
        who = re.findall(r'name="who" value="([^"]*)"', form)[-1]
        self.browsers[GUEST].post("/reports/", who=who, reason="rude_name").raise_for_status()

    def _begin_a_duel(self) -> None:
        browser = self.browsers["ben"]
        socket = browser.connect(browser.open_room("/ladder/duel/"))
        self.finished.append(play_out([socket])["match"])
        socket.do("rematch")
        socket.wait(lambda state: state["phase"] == "playing" and not _waits_for_a_bot(state))
        self.seats.append(("ben", socket))
        self.pages += [("ben", "/ladder.json"), ("ben", f"/duels/{socket.code}.json")]

    def _hold_a_tournament_to_its_end(self) -> None:
        with self._tournament(title="Class 4b", rounds="1") as contest:
            for name in ENTRANTS:
                contest.take_part(self.browsers[name], ENTRANTS[name])
            self.finished += [match["id"] for match in contest.finish()["matches"]]

    def _begin_a_tournament(self) -> None:
        """One round is over, and the second is being played."""
        contest = self._tournament(title="Chess club", rounds="2")
        for name in ENTRANTS:
            self.browsers[name].post(f"/t/{contest.code}/join/", name=ENTRANTS[name])
        self.finished.append(play_out(self._sit_for_round(contest, 1))["match"])
        self.seats += zip(ENTRANTS, self._sit_for_round(contest, 2), strict=True)

    def _tournament(self, **options: str) -> Contest:
        contest = Contest(self.site, organiser=self.browsers["dora"], rules="pictures", **options)
        self.pages += [("dora", f"/t/{contest.code}{end}") for end in (".json", "/standings.csv")]
        return contest

    def _sit_for_round(self, contest: Contest, number: int) -> list[Socket]:
        summary = f"/t/{contest.code}.json"
        for name in ENTRANTS:
            self._fetch(name, summary)  # Asking marks an entrant as present.
        contest.end_break(number - 1, lambda now: now["round"] == number)
        table = eventually(lambda: self._fetch("ana", summary)["your_table"], what="a table")
        sockets = [self.browsers[name].connect(table) for name in ENTRANTS]
        for socket in sockets:
            socket.wait(lambda state: state["phase"] == "playing")
        return sockets

    def _table(self, names: list[str], bots: list[str], **options: str) -> list[Socket]:
        code = self.browsers[names[0]].open_room(name=names[0], **options)
        for name in names[1:]:
            self.browsers[name].join(code, name=name)
        sockets = [self.browsers[name].connect(code) for name in names]
        for level in bots:
            sockets[0].do("add_bot", level=level)
        self.seats += zip(names, sockets, strict=True)
        return sockets

    def _finish(self, sockets: list[Socket]) -> None:
        start(sockets)
        self.finished.append(play_out(sockets)["match"])

    def _fetch(self, name: str, path: str) -> Any:
        reply = self.browsers[name].get(path).raise_for_status()
        return reply.text if path.endswith(".csv") else reply.json()


def _play_a_little(sockets: list[Socket]) -> None:
    """Deal and play until a few cards have been drawn, and the match waits for a person."""
    while True:
        state = sockets[0].do("sync")
        if state["phase"] != "playing":
            start(sockets)
        elif _waits_for_a_bot(state):
            sockets[0].wait(lambda later, now=state: later["version"] > now["version"])
        elif state["move"] >= DRAWS_BEFORE_STOPPING:
            return
        else:
            mover = next(each for each in sockets if each.do("sync")["you"] == _actor(state))
            mover.move()
            mover.settle()


def _pause_for_the_bot(sockets: list[Socket]) -> None:
    """People may move during a pause and bots may not, so a bot is left about to move."""
    (person,) = sockets
    while person.state["phase"] != "playing":
        _play_a_little(sockets)
        state = person.do("pause")
        while state["phase"] == "playing" and not _waits_for_a_bot(state):
            person.move()
            state = person.do("sync")


def _actor(state: dict[str, Any]) -> int:
    return int(state["source" if state["step"] == "offer" else "turn"])


def _waits_for_a_bot(state: dict[str, Any]) -> bool:
    return bool(state["seats"][_actor(state)]["bot"])


def _dump(data: Path, database_url: str) -> str:
    if not database_url:
        with closing(sqlite3.connect(data / "oldmaid.sqlite3")) as database:
            return "\n".join(database.iterdump()) + "\n"
    command = [postgres_program("pg_dump"), "--inserts", "--no-owner", "--no-acl", database_url]
    dump = subprocess.check_output(command, encoding="utf-8")
    # Without its comments and its commands to psql, it is plain SQL.
    return re.sub(r"(?m)^(--.*|\\(un)?restrict .*|)\n", "", dump)


def write_sample(release: Path, folder: Path, database_url: str = "") -> None:
    # A script's own folder comes first on Python's path, ahead of any installed Old Maid.
    oldmaid = [sys.executable, str(release / "manage.py")]
    with TemporaryDirectory() as data:
        settings = {"OLDMAID_DATA_DIR": data, "DATABASE_URL": database_url, **SETTINGS}
        _require_code_from(release, oldmaid, settings)
        with Site(program=oldmaid, **settings) as site:
            evening = Evening(site)
            evening.happen()
            shown = evening.shown()
            site.stop()
            about = {"stopped_at": datetime.now(UTC).isoformat(), "people": evening.people()}
        files = {
            "dump.sql": _dump(Path(data), database_url),
            "people.json": json.dumps(about, ensure_ascii=False, indent=2) + "\n",
            "secret_key": Path(data, "secret_key").read_text(),
            "shown.jsonl": "".join(f"{json.dumps(each, ensure_ascii=False)}\n" for each in shown),
        }
    folder.mkdir(parents=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")


def _require_code_from(release: Path, oldmaid: list[str], settings: dict[str, Any]) -> None:
    ask = ["shell", "--no-imports", "--command", "import games; print(games.__file__)"]
    found = subprocess.check_output([*oldmaid, *ask], env=clean_environment(**settings), text=True)
    if not Path(found.strip()).is_relative_to(release):
        sys.exit(f"The code that runs is not the release's, but {found}")


def _git(*arguments: str) -> str:
    return subprocess.check_output(["git", *arguments], cwd=ROOT, text=True).strip()


def main(commit: str) -> None:
    version = tomllib.loads(_git("show", f"{commit}:pyproject.toml"))["project"]["version"]
    folder = RELEASES / f"{version}-{_git('rev-parse', '--short=7', f'{commit}^{{commit}}')}"
    if folder.exists():
        sys.exit(f"{folder} is there already, and a stored sample is never written again.")
    with TemporaryDirectory() as temporary, Postgres() as postgres:
        scratch = Path(temporary).resolve()
        _git("archive", f"--output={scratch / 'release.zip'}", commit)
        shutil.unpack_archive(scratch / "release.zip", scratch / "release")
        write_sample(scratch / "release", scratch / "samples/sqlite")
        write_sample(scratch / "release", scratch / "samples/postgres", postgres.new_database())
        shutil.copytree(scratch / "samples", folder)
    print(f"Wrote {folder}.")


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
