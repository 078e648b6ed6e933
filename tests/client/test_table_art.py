"""An open table on screen: blocks of stands, the dice tray, the fallen, and their events acted out."""

from collections import Counter

import pygame
import pytest

from game.ai.levels import play_on
from game.board.blocks import Block, blocks
from game.client.animation import tray
from game.client.animation.director import Director
from game.client.render import measuring
from game.client.render.formations import flat_of
from game.client.render.painter import Painter
from game.client.render.stage import Stage
from game.engine import events as ev
from game.engine.dice import d20s
from game.engine.view import view
from game.rules import rulebook
from game.study.skirmish import skirmish
from tests.staging import load_dice, record, rolls, wall

SIZE = 960, 540
LINE = "AB +4; AC 12; HD 1; MV 30; ML +0"
SPELLS = [
    {"name": "fireball", "template": "circle", "size": 10, "range": 100, "dc": 15, "hits": 1},
    {"name": "flames", "template": "cone", "size": 50, "dc": 15, "hits": 1},
    {"name": "bolt", "template": "line", "size": 60, "dc": 15, "hits": 1},
    {"name": "dread", "template": "circle", "size": 10, "range": 100, "morale": True},
]


@pytest.fixture(autouse=True)
def display(hands):
    """Sprites need a window."""


def unit(id, at, facing=0, stands=7, **more):
    return {"id": id, "at": list(at), "facing": facing, "stands": stands, "files": 4, "stats": LINE} | more


def hero(id, at=None, **more):
    return {"id": id, "type": "battle-mage", "spells": SPELLS} | ({"at": list(at)} if at else {}) | more


def table(red, blue=None, **more):
    blue = blue or [unit("b", (12, 8), 180), unit("c", (22, 4), 180)]
    sides = [{"id": "red", "edge": "south", "unit": red}, {"id": "blue", "edge": "north", "unit": blue}]
    written = {"rulebook": "miniatures", "first": "red", "map": {"terrain": "\n".join(["." * 13] * 10)}, "side": sides}
    return record(written | more).battle


def staged(battle, world=None):
    stage = Stage(battle.rules, view(world or battle.world, None), SIZE, 0.5)
    stage.camera.jump(stage.camera.bounds.center)
    return stage


def picture(stage):
    screen, painter = pygame.Surface(SIZE), Painter(stage)
    stage.tiles.work(60, look_ahead=False)
    painter.draw_field(screen, 0)
    return screen


def shown(stage):
    pieces = {
        each.id: (each.block, each.at, each.now, each.look, each.host and each.host.id, each.id in stage.resting)
        for each in stage.formations
    }
    return pieces, Counter(each.piece for each in stage.fallen.casualties)


def frames(battle, stage, *orders):
    """Yields once for each frame of the orders being acted out, and draws it."""
    director, screen, painter = (
        Director(battle, stage, None, len(battle.steps) - 1),
        pygame.Surface(SIZE),
        Painter(stage),
    )
    director.follows = lambda step: False
    battle.play(*orders)
    while not director.still or director.flourishes.particles.live:
        director.update(1 / 20)
        painter.draw_field(screen, 0)
        painter.draw_marks(screen, 0)
        for above in False, True:
            director.flourishes.draw(screen, above)
        director.flourishes.draw_tray(screen, battle.steps, director.shown)
        yield director


@pytest.mark.parametrize("count", [1, 4, 30, 200])
def test_dice_tumble_and_land_in_the_tray_on_the_rolled_faces(count):
    battle, dish = table([unit("a", (12, 14))]), tray.Tray()
    faces = tuple(index * 7 % 20 + 1 for index in range(count))
    dish.throw(battle.world, [ev.Rolled("red", "a", "to hit", d20s(count, 11), faces, rule="hit")])
    start = [die.body.position for die in dish.dice]
    assert dish.faces != list(faces)
    while not dish.still:
        dish.update(1 / 60)
    assert dish.faces == list(faces)
    assert [die.good for die in dish.dice] == [face >= 11 for face in faces]
    assert start != [die.body.position for die in dish.dice]
    floor = pygame.FRect((0, 0), tray.FLOOR).inflate(-dish.radius, -dish.radius)
    assert all(floor.collidepoint(die.body.position) for die in dish.dice)


def test_the_tray_shows_the_dice_that_count_and_recalls_them_after_a_seek():
    battle = table([unit("a", (12, 8.5))])
    load_dice(battle, 20, 3, 9, 8, *[20] * 6)
    *_, director = frames(battle, staged(battle), "a attack b")
    assert tray.caption(rolls(battle, "to hit"))[::2] == ("2 hits", "4d20, 9+ hits")
    last = director.flourishes.tray.faces
    director.jump(director.shown)
    director.flourishes.draw_tray(pygame.Surface(SIZE), battle.steps, director.shown)
    assert director.flourishes.tray.faces == last != []


def test_a_block_is_picked_by_its_stands_at_any_heading_and_a_hero_by_his_figure():
    battle = table([unit("a", (8, 13), 37), unit("d", (18, 14)), hero("h", attached="d"), hero("k", (3, 17))])
    stage = staged(battle)
    block = blocks(battle.world)["a"]

    def under(pin):
        return stage.piece_under(measuring.pixel_of(stage.camera, pin))

    assert {under(block.stand(number)[:2]) for number in range(7)} == {"a"}
    assert under(block.hull.point(0, block.hull.along + 80)) is None
    assert stage.centre_of("a") == flat_of(block.centre)
    assert blocks(battle.world)["d"].gap_to(stage.actors["h"].block.centre) == 0
    for piece in "hk":
        x, y = stage.centre_of(piece)
        assert stage.piece_under(stage.camera.on_screen((x, y - 16))) == piece


def test_only_the_stands_that_strike_lunge():
    battle = table([unit("a", (14.5, 8.5))])
    stage = staged(battle)
    moved = {number for _ in frames(battle, stage, "a attack b") for number in stage.actors["a"].leans}
    (attack,) = (event for event in battle.steps[-1].events if isinstance(event, ev.Acted))
    assert moved == set(attack.stands) < {0, 1, 2, 3}


@pytest.mark.parametrize(
    "orders",
    [
        ["a move 9,12 45"],
        ["a files 2"],
        ["a move 12,8.5", "a attack b"],
        ["s shoot b"],
        ["h cast fireball 12,7"],
        ["h cast flames 12,7"],
        ["h cast bolt 12,7"],
        ["h cast dread 12,7"],
        ["h attach a", "a move 12,11 20"],
        ["k detach"],
        ["s move 4,6.5", "s attack w"],
    ],
    ids=" ".join,
)
def test_each_order_acted_out_leaves_the_picture_of_the_world(orders):
    red = [unit("a", (12, 13)), unit("s", (4, 12), range=80), hero("h", (14.5, 13))]
    red.append(hero("k", attached="s"))
    battle = table(red, structure=[wall((2, 2), "gate")])
    stage = staged(battle)
    assert len(list(frames(battle, stage, *orders))) > 3
    fresh = staged(battle)
    assert shown(stage) == shown(fresh)
    stage.litter.clear()
    scorched = any("cast" in order for order in orders)
    assert scorched or pygame.image.tobytes(picture(stage), "RGB") == pygame.image.tobytes(picture(fresh), "RGB")


def test_a_unit_is_frightened_and_rallied_or_routs_with_its_back_to_the_enemy():
    blue = [unit("b", (12, 8), 180, 8), hero("z", (15, 7)), unit("c", (22, 4), 180)]
    battle = table([unit("a", (12, 8.5)), hero("h", (6, 13))], blue)
    stage = staged(battle)
    load_dice(battle, 20, 20, 1, 1, 1, 20, 20)
    list(frames(battle, stage, "a attack b", "end"))
    assert stage.actors["b"].look.shaken
    assert len(stage.fallen.casualties) == 2
    list(frames(battle, stage, "z rally b"))
    assert not stage.actors["b"].look.shaken

    battle = table([unit("a", (12, 8.5))], blue)
    stage = staged(battle)
    load_dice(battle, 20, 20, 20, 20, *[1] * 8)
    list(frames(battle, stage, "a attack b"))
    assert stage.actors["b"].stand(0).heading == 0
    list(frames(battle, stage, "end"))
    assert shown(stage) == shown(staged(battle))


def test_a_whole_battle_acted_out_keeps_the_stage_true():
    battle = record(skirmish(rulebook("miniatures"), 8, None, 3), seed=3).battle
    stage = staged(battle)
    director = Director(battle, stage, None, len(battle.steps) - 1)
    play_on(battle, {"red": "recruit", "blue": "recruit"})
    for step in range(director.shown, len(battle.steps)):
        director.until = step
        while not director.still:
            director.update(0.2)
        assert {id: each.block for id, each in stage.actors.items() if not each.host} == blocks(director.world)
        assert shown(stage)[1] == shown(staged(battle, director.world))[1]
    assert stage.fallen.casualties
    director.jump(0)
    assert not stage.fallen.casualties


def test_a_clash_is_fought_by_plain_followers_and_larger_heroes_on_trampled_ground():
    blue = [unit("b", (12, 4), 180), hero("z", (15, 9), facing=180)]
    battle = table([unit("a", (12, 10)), hero("h", (15, 12))], blue)
    battle.play("h move 15,9.5", "h bring a", "clash play", "pass")
    stage = staged(battle)
    followers = [body for body in stage.actors.values() if body.look.common]
    assert stage.land.trampled
    assert len(followers) == 10
    assert followers[0].figures(1)[0][1][0].image.height < stage.actors["h"].figures(1)[0][1][0].image.height
    assert list(frames(battle, stage, "end"))


def test_the_aids_to_measuring_draw_where_they_are_put_and_bear_empty_input():
    battle = table([unit("a", (12, 14))])
    stage, block = staged(battle), Block(600, 600, 30, 4, 7)
    camera, line = stage.camera, [(600, 600), (600, 600), (900, 600), (900, 900)]
    for draw, pin in (
        (lambda screen: measuring.draw_ghost(screen, stage, "a", block, "red"), block.centre),
        (lambda screen: measuring.draw_stands(screen, camera, block, [5], "red"), block.stand(5)[:2]),
        (lambda screen: measuring.draw_tape(screen, camera, line, True, False), (900, 800)),
        (lambda screen: measuring.draw_template(screen, camera, line, "red"), (850, 700)),
        (lambda screen: measuring.draw_handle(screen, camera, block, (700, 400), True), (700, 400)),
        (lambda screen: measuring.draw_reach(screen, camera, block, 200, "red"), block.centre),
    ):
        screen = pygame.Surface(SIZE, pygame.SRCALPHA)
        measuring.draw_tape(screen, camera, line[:2], False, True)
        measuring.draw_template(screen, camera, [], "red")
        measuring.draw_reach(screen, camera, block, 0, "red")
        screen.fill(0)
        draw(screen)
        assert screen.get_bounding_rect().collidepoint(measuring.pixel_of(camera, pin))
