"""Everything that the screen names leads to a passage of the rules that speaks of it."""

import ast
import re
from pathlib import Path

import pytest
import tomli

from game.board.terrain import TERRAIN
from game.client.hud.actions import topic
from game.engine.events import Rolled
from game.engine.names import key
from game.engine.state import Piece, Position
from game.files import library
from game.files.manual import manual
from game.files.pages import DOCS, read_page
from game.files.records import load_record

ROOT = Path(__file__).parents[2]
BOOKS = "battalion", "platoon", "mass", "miniatures"
# A word of the passage that each of these must lead to, where the passage does not repeat the term itself.
SYNONYMS = {
    "barrage": "meteor",
    "restore": "restores",
    "fortify": "fortifier",
    "victory": "beaten",
}


def told(book, term):
    passage = manual(book).find(term)
    assert passage, f"nothing explains {term!r} in {book}"
    return " ".join(each.text for each in manual(book).extent(passage)).lower()


def speaks_of(book, term, word=None):
    """Whether the passage for a term has the root of one of its words."""
    words = re.findall(r"[a-z]+", (word or SYNONYMS.get(term, term)).lower().removeprefix("order "))
    return not words or any(each[:4] in told(book, term) for each in words)


def strings(node):
    if isinstance(node, ast.IfExp):
        return strings(node.body) | strings(node.orelse)
    return {node.value} if isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value else set()


def in_source(folders):
    """The rule ids, and the labels of statuses and of figures, that are written out in these packages."""
    trees = [ast.parse(path.read_text()) for folder in folders for path in (ROOT / "game" / folder).rglob("*.py")]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    takes_rule = {"Refused": {0}}
    for node in (node for node in nodes if isinstance(node, ast.FunctionDef) and node.name != "_special"):
        if "rule" in (names := [argument.arg for argument in node.args.args]):
            takes_rule.setdefault(node.name, set()).add(names.index("rule"))
    ids, labels = set(), set()
    for node in nodes:
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) in ("rule", "RULE"):
            ids |= strings(node.value)
        if isinstance(node, ast.Call):
            name = getattr(node.func, "id", getattr(node.func, "attr", ""))
            given = [each.value for each in node.keywords if each.arg == "rule"]
            given += [node.args[at] for at in takes_rule.get(name, ()) if at < len(node.args)]
            ids |= {found for each in given for found in strings(each) if " " not in found}
            labels |= strings(node.args[name == "Figure"]) if name in ("Tag", "Figure") else set()
    return ids, labels


@pytest.mark.parametrize("book", BOOKS)
def test_every_rule_id_status_and_figure_in_the_source_is_explained(book):
    ids, labels = in_source([f"rules/{book}", "rules/core", "engine"])
    assert len(ids) > 15 and len(labels) > 10
    stated = {rule for rule in ids if (passage := manual(book).find(rule)) and passage.id == rule}
    assert [rule for rule in stated if len(told(book, rule)) < 50] == []
    assert [term for term in sorted((ids - stated) | labels) if not speaks_of(book, term)] == []


@pytest.mark.parametrize("path", library.bundled_records(), ids=lambda path: path.stem)
def test_every_event_modifier_card_and_action_of_a_bundled_battle_is_explained(path):
    battle = load_record(path).battle
    rules, pages, events = battle.rules, manual(battle.rules.name), [e for step in battle.steps for e in step.events]
    for rule in {event.rule for event in events}:
        assert speaks_of(rules.name, rule), rule
    rolls = (event for event in events if isinstance(event, Rolled))
    for label in {part.label for roll in rolls for part in (*roll.modifiers, *roll.against, *roll.edges)}:
        assert not pages.find(label) or speaks_of(rules.name, label) or label in ("Base", "To beat it"), label
    terms, orders = set(), set()
    for world in map(battle.world_at, (1, len(battle.steps) // 2)):
        for piece in (piece for piece, _ in world.each(Position) if world.has(piece, Piece)):
            card = rules.card(world, piece)
            assert all(each.help for each in (*card.figures, *card.tags))
            terms |= {figure.label for figure in card.figures} | {tag.label for tag in rules.statuses(world, piece)}
            orders |= {(topic(action.order), action.label, action.order.verb) for action in rules.actions(world, piece)}
    assert [term for term in terms if not speaks_of(rules.name, term)] == []
    generic = {"use": "area spell", "cast": "spell", "attack": "attack", "push": "push"}
    for looked_up, label, verb in orders:
        assert speaks_of(rules.name, looked_up, f"{label} {generic.get(verb, verb)}"), looked_up


@pytest.mark.parametrize("book", BOOKS)
def test_every_terrain_and_every_part_of_the_screen_is_explained(book):
    for terrain in (*(each.name for each in TERRAIN.values()), "Rubble"):
        assert terrain.lower() in told(book, terrain)
    for part in "the card", "strength", "a round", "objectives", "odds", "any structure", "any other chip":
        assert told(book, part)


@pytest.mark.parametrize("catalogue", ["battalion/ability", "platoon/spell", "platoon/kit"])
def test_every_ability_spell_and_kit_has_its_own_row(catalogue):
    book, kind = catalogue.split("/")
    for entry in tomli.loads((ROOT / "assets" / f"{catalogue}.toml").read_text())[kind]:
        assert key(entry["name"]) in key(told(book, key(entry["name"])))


def test_every_link_between_pages_leads_to_a_heading():
    for path in DOCS.glob("*.md"):
        spans = (span for passage in read_page(path.stem) for cell in passage.cells for span in cell)
        for link in {span.link for span in spans if span.link and not span.link.startswith(("http", ".."))}:
            page, _, anchor = link.partition("#")
            anchors = {passage.anchor for passage in read_page(page.removesuffix(".md") or path.stem)}
            assert not anchor or anchor in anchors, f"{path.name}: {link}"


def test_the_wheel_has_every_page_that_the_help_shows():
    wheel = tomli.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]["targets"]["wheel"]
    for page in {page for book in BOOKS for page in manual(book).pages}:
        assert wheel["force-include"][f"docs/{page}.md"] == f"game/data/docs/{page}.md"


def test_a_search_puts_the_rule_of_that_name_first_and_needs_every_word():
    pages = manual("platoon")
    assert pages.search("  FIREBALL ")[0].text.startswith("Fireball · A3")
    assert pages.search("ready spears")
    assert all("ready" in each.text.lower() and "spear" in each.text.lower() for each in pages.search("ready spears"))
    assert pages.search("ready zeppelin") == pages.search(" ") == pages.search("-") == []
