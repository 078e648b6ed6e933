"""The course of a battle, and the page that tells it."""

from contextlib import closing
from html.parser import HTMLParser

import pytest

from game.engine import events as ev
from game.engine.battle import Step
from game.engine.standing import strength_left
from game.engine.state import round_of
from game.engine.world import Changes
from game.files import library
from game.files.records import load_record
from game.study import tale
from game.study.chronicle import Chronicle
from game.study.drafts import Draft
from tests import staging
from tests.rules.mass import staging as mass
from tests.staging import end_round, tables, unit, wall


class Page(HTMLParser):
    def __init__(self, record, path, viewer=None):
        super().__init__()
        self.tags, self.text, self.taken = [], "", []
        with closing(Draft("--report", path, ())) as draft:
            list(tale.write(record, viewer, self.camera, draft))
        self.feed(path.read_text(encoding="utf-8"))
        self.text = " ".join(self.text.split())

    def camera(self, world, places):
        self.taken.append(world)
        yield
        return b"picture"

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))
        self.text += " " * (tag in ("td", "th"))

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("path", library.bundled_records(), ids=lambda path: path.stem)
def test_the_graph_is_the_armies_strength_and_the_story_has_every_round(path, tmp_path):
    record = load_record(path)
    battle, chronicle = record.battle, Chronicle.of(record.battle, None)
    for step in range(len(battle.steps) - 1, 0, -23):
        for side in chronicle.strength:
            assert chronicle.strength_at(side, step) == pytest.approx(
                strength_left(battle.world_at(step), side)[0], abs=1e-4
            )
    rounds = list(range(1, round_of(battle.world) + 1))
    assert list(chronicle.rounds.values()) == rounds
    page = Page(record, tmp_path / "tale.html")
    assert all(f"Round {number} " in page.text for number in rounds)
    assert battle.state()["reason"] in page.text


@pytest.mark.parametrize(
    ("event", "kind"),
    [
        (ev.Left("a", "routed", rule=""), "rout"),
        (ev.Befell("a", "is routed", rule=""), "rout"),
        (ev.Left("a", "destroyed", rule=""), "destroyed"),
        (ev.Left("h", "captured", rule=""), "hero"),
        (ev.Befell("h", "is down", rule=""), "hero"),
        (ev.Left("w", "breached", rule=""), "breach"),
        (ev.Battered("w", (9, 8), 0, 5, True, rule=""), "breach"),
        (ev.Battered("w", (9, 8), 0, 5, False, rule=""), None),
        (ev.Left("a", "exited", rule=""), None),
    ],
)
def test_what_is_marked(event, kind):
    battle = mass.fight([mass.guards(), mass.unique(at=(0, 0))], structure=[wall((9, 8))])
    battle.fold(Step(1, None, None, (event,), Changes({})))
    assert [moment.kind for moment in Chronicle.of(battle, None).moments] == [kind] * bool(kind)


def test_a_blow_is_told_with_its_losses_its_doer_and_its_luck(tmp_path):
    record = staging.record(tables([unit("a", (2, 2), name="Oaks")], [unit("b", (3, 2), name="Orcs")]), [15, 15, 20])
    record.battle.play("a attack b")
    end_round(record.battle)
    text = Page(record, tmp_path / "tale.html").text
    for told in "Oaks attacks Orcs, which loses 4 units.", "Oaks 4 – 9 of 9 Stands", "Red 3 of 3 1.4 +1.6 Lucky":
        assert told in text


def test_a_side_is_told_nothing_of_what_it_has_not_seen(tmp_path):
    def seen(troops, *orders):
        red = [mass.guards("ambush", troops=troops, hidden=True, name="Lurkers"), mass.guards("c", (0, 13))]
        record = staging.record(mass.scenario(red, [mass.orcs(at=(5, 1))], {"f": [(5, 6), (5, 7), (6, 6)]}))
        record.battle.play(*orders)
        chronicle = Chronicle.of(record.battle, "blue")
        assert len(Chronicle.of(record.battle, "red").moments) == len(orders)
        return chronicle.strength, chronicle.moments, Page(record, tmp_path / "tale.html", "blue").text

    assert seen(20, "gm set ambush strength 3") == seen(12, "gm set ambush strength 7")
    assert "Lurkers" not in seen(20, "gm set ambush strength 3")[2]


def test_overrulings_are_marked_and_what_they_take_back_does_not_count(tmp_path):
    record = staging.record(tables(), dice=[20, 20, 20])
    record.battle.play("a attack b", "gm undo", "gm add blue 9,9 levy", "gm set a strength 4")
    chronicle = Chronicle.of(record.battle, None)
    assert [(each.step, each.kind) for each in chronicle.moments] == [(2, "gm"), (3, "gm"), (4, "gm")]
    assert chronicle.strength_at("blue", 3) > chronicle.strength_at("blue", 2)
    page = Page(record, tmp_path / "tale.html")
    assert (page.text.count("The game master rules:"), page.text.count("0 of 0"), "Levy" in page.text) == (3, 2, True)
    assert " attacks " not in page.text


def test_names_stay_text_and_the_page_asks_for_nothing(tmp_path):
    name = '</title><script>x</script>"<img src=//x> {{ 7*7 }} &amp;'
    written = tables([unit("a", (2, 2), name=name)], red_side={"name": name}, name=name, briefing=name)
    record = staging.record(written, dice=[20, 20, 20])
    record.battle.play("a attack b", "pass", "gm set a strength 4")
    page = Page(record, tmp_path / "tale.html")
    assert page.text.count(name) > 6
    assert "script" not in dict(page.tags)
    links = [value for _, attrs in page.tags for key, value in attrs.items() if key in ("src", "href")]
    assert all(link.startswith(("#", "data:image/jpeg;base64,")) for link in links)


def test_a_long_battle_has_only_so_many_pictures(tmp_path):
    record = staging.record(tables([unit("a", (0, 0))], [unit("b", (2, 0))], rounds=60))
    for number in range(40):
        record.battle.play(f"gm set a strength {8 + number % 2}", "a move " + ("0,1", "0,0")[number % 2])
        end_round(record.battle)
    page = Page(record, tmp_path / "tale.html")
    assert round_of(record.battle.world) > len(page.taken) == tale.MOST_PICTURES
