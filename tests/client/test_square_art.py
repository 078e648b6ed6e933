"""A board of squares on screen: bodies, flyers, walls, and their events acted out."""

import pygame
import pytest

from game.ai.levels import play_on
from game.board.field import footprint
from game.client.animation.director import Director
from game.client.art import hosts, marks, plates
from game.client.art.palette import GOLD
from game.client.art.plans import Wear
from game.client.render.bodies import rise_of
from game.client.render.painter import Painter
from game.client.render.stage import Stage
from game.engine.state import Strength
from game.engine.view import view
from game.rules import rulebook
from game.study.skirmish import skirmish
from tests.staging import record, wall

SIZE = 960, 540
OPEN, WOODED = ["." * 16] * 12, ["......ff........"] * 12


@pytest.fixture(autouse=True)
def display(hands):
    """Sprites need a window."""


def troops(id, type, at, count=None, **more):
    return {"id": id, "type": type, "at": list(at)} | ({"troops": count} if count else {"unique": True}) | more


def field(red, blue=None, rows=OPEN, **more):
    sides = [{"id": "red", "unit": red}, {"id": "blue", "unit": blue or [troops("b", "guard", (15, 11), 5)]}]
    written = {"rulebook": "mass", "first": "red", "map": {"terrain": "\n".join(rows)}, "side": sides}
    return record(written | more).battle


def staged(battle, viewer=None, world=None):
    stage = Stage(battle.rules, view(world or battle.world, viewer), SIZE, 0.5)
    stage.camera.jump(stage.point((6, 5)))
    return stage


def picture(stage):
    screen, painter = pygame.Surface(SIZE), Painter(stage)
    stage.tiles.work(60, look_ahead=False)
    painter.draw_field(screen, 0)
    painter.draw_marks(screen, 0)
    return pygame.image.tobytes(screen, "RGB")


def frames(battle, stage, *orders, viewer=None):
    """Yields once for each frame of the orders being acted out."""
    director = Director(battle, stage, viewer, len(battle.steps) - 1)
    director.follows = lambda step: False
    battle.play(*orders)
    while not director.still:
        director.update(1 / 30)
        yield director


def test_more_troops_in_a_square_are_more_and_smaller_figures():
    counts = [hosts.figure_count("spearmen", count) for count in (1, 3, 25, 111, 320)]
    assert counts[:2] == [1, 3]
    assert counts == sorted(set(counts))
    few, many = (hosts.spots(hosts.Block("spearmen", "#2f72d0", count, count, 0)) for count in counts[2::2])
    assert (len(few), len(many)) == (counts[2], counts[4])
    assert many[0].scale < few[0].scale


def test_a_plate_grows_to_hold_fifty_thousand():
    small, large = (plates.plate(plates.Plate("flag", "#2f72d0", n, n, wide=True), 1) for n in (9, 50_000))
    assert large.image.width > small.image.width + 20


def test_any_square_of_a_unit_picks_it():
    battle = field([troops("a", "orc", (7, 4), 1000, facing="e")])
    stage = staged(battle)
    assert {stage.piece_under(stage.camera.on_screen(stage.point(at))) for at in footprint(battle.world, "a")} == {"a"}
    assert stage.piece_under(stage.camera.on_screen(stage.point((8, 4)))) is None
    assert stage.centre_of("a") == pytest.approx(stage.point((6, 5)))


def test_a_flyer_is_picked_by_its_figure_and_the_unit_below_by_its_square():
    battle = field([troops("d", "adult-red-dragon", (6, 5), altitude=3)], [troops("b", "guard", (6, 5), 20)])
    stage = staged(battle)
    (x, y), (_, ground) = stage.centre_of("d"), stage.point((6, 5))
    assert ground - y == pytest.approx(rise_of(3))
    assert stage.piece_under(stage.camera.on_screen((x, y - 30))) == "d"
    assert stage.piece_under(stage.camera.on_screen((x, ground))) == "b"


def test_walls_join_along_diagonals_but_cut_no_corner():
    places = [[2, 2], [3, 2], [3, 3], [4, 4], [5, 5]]
    walls = staged(field([troops("a", "orc", (0, 0), 5)], structure=[wall(places, "low-wall")])).walls
    assert [walls[tuple(at)].links for at in places] == [(0,), (90, 180), (45, 270), (45, 225), (225,)]


def test_a_gate_shows_its_damage():
    battle = field([troops("a", "orc", (0, 0), 5)], structure=[wall([6, 5], "gate", id="g")])
    battered = battle.world.fork()
    battered.update("g", Strength, now=100)
    whole, worn = staged(battle), staged(battle, world=battered)
    assert (whole.walls[6, 5].door_wear, worn.walls[6, 5].door_wear) == (Wear.SOUND, Wear.CRUMBLING)
    assert picture(whole) != picture(worn)


def test_a_hidden_unit_changes_nothing_in_the_enemys_picture():
    blue = [troops("b", "commoner", (3, 5), 20)]
    one, other = (field([troops("a", "goblin", (6, row), 50, hidden=True)], blue, WOODED) for row in (4, 6))
    assert picture(staged(one, "blue")) == picture(staged(other, "blue"))
    assert picture(staged(one, "red")) != picture(staged(other, "red"))
    assert staged(one, "red").actors["a"].opacity < 1


def test_an_ambusher_is_on_the_stage_before_its_arrows_land():
    battle = field([troops("a", "goblin", (6, 5), 25, hidden=True)], [troops("b", "commoner", (4, 5), 99)], WOODED)
    stage = staged(battle, "blue")
    assert "a" not in stage.actors
    seen = [("a" in stage.actors, stage.actors["b"].now) for _ in frames(battle, stage, "a attack b", viewer="blue")]
    assert seen[0] == (True, 99)
    assert seen[-1][1] < 99


def test_only_the_squares_that_strike_lunge():
    battle = field([troops("a", "zombie", (5, 4), 1000, facing="e")], [troops("b", "guard", (6, 6), 1000, facing="w")])
    stage = staged(battle)
    body = stage.actors["a"]
    lunged = {each.place for _ in frames(battle, stage, "a attack b") for each in body.squares if each.lean[0] > 5}
    assert lunged == {(5, 4), (5, 5), (5, 6)}


@pytest.mark.parametrize("order", ["a dash 8,4", "a form line s", "a form box n"])
def test_a_manoeuvre_leaves_the_picture_that_a_fresh_stage_draws(order):
    red = [
        troops("a", "guard", (7, 6), 100, facing="e", formation="column"),
        troops("h", "mage", (7, 6), attached="a", facing="e"),
    ]
    battle = field(red)
    stage = staged(battle)
    before = picture(stage)
    assert len(list(frames(battle, stage, order))) > 10
    assert before != picture(stage) == picture(staged(battle))


def test_a_whole_battle_acted_out_keeps_the_stage_true():
    battle = record(skirmish(rulebook("mass"), 8, None, 3, mirror=True), seed=3).battle
    stage = staged(battle, "red")
    director = Director(battle, stage, "red", len(battle.steps) - 1)
    play_on(battle, {"red": "captain", "blue": "captain"})
    for step in range(director.shown, len(battle.steps)):
        director.until = step
        while not director.still:
            director.update(0.2)
        fresh = staged(battle, "red", director.world)
        assert {id: (body.squares, body.now, body.height) for id, body in stage.actors.items()} == {
            id: (body.squares, body.now, body.height) for id, body in fresh.actors.items()
        }


def test_a_blows_arrow_points_at_its_square():
    near, far = (marks.blow_arrow(across, 0, GOLD, 1).area() for across in (1, -6))
    assert 0 < near.left < near.right < 96
    assert -6 * 96 - 10 < far.left < -5 * 96
