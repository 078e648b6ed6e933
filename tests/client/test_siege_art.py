"""Buildings, garrisons, engines and kits as they are drawn, pointed at and acted out."""

from itertools import combinations, pairwise, product

import pygame
import pytest

from game.ai.levels import play_on
from game.api import open_battle
from game.board.hexes import around
from game.client.animation.director import Director
from game.client.art import engines, icons, stands, structures
from game.client.art.plans import STORY, Masonry, Wear
from game.client.render.masonry import masonry
from game.client.render.painter import Painter
from game.client.render.stage import Stage
from game.engine import events as ev
from game.files.folders import ASSETS
from game.files.rosters import figures
from tests import staging

BLUE, RED, SIZE = "#2f72d0", "#c9392c", (1280, 720)
CASTLE = next((ASSETS.parent / "maps" / "platoon").glob("*castle*.toml"))
KITS = "ladder", "hoist", "ram", "screw", "gallery", "mantlet", "hook", "cauldron", "ram-catcher"
SHAPES = "wall", "palisade", "rampart", "iron-wall", "small-tower", "round-tower", "square-tower", "siege-tower"
pytestmark = pytest.mark.usefixtures("hands")


def pixels(sprite):
    return pygame.image.tobytes(sprite.image, "RGBA")


def block(shape, *wear, **more):
    return Masonry(shape, (0, 180), BLUE, wear=tuple(map(Wear, wear)), **({"height": len(wear)} | more))


def fort(type, at):
    return {"id": type, "type": type, "side": "blue", "at": at}


def bowmen(id, at, story=0):
    return {"id": id, "type": "bowmen", "at": list(at)} | ({"story": story} if story else {})


def besieged(built, *garrison):
    def general(id, at):
        return {"id": id, "type": "captain", "general": True, "at": at}

    sides = [
        {"id": "red", "edge": "south", "unit": [general("rg", [1, 19]), bowmen("r", (2, 19))]},
        {"id": "blue", "edge": "north", "unit": [general("bg", [0, 0]), bowmen("b", (1, 0)), *garrison]},
    ]
    terrain = "\n".join(["." * 16] * 20)
    return staging.record(
        {"rulebook": "platoon", "map": {"terrain": terrain}, "side": sides, "structure": built}
    ).battle


def staged(rules, world, centre, level=0.707):
    stage = Stage(rules, world, SIZE, 2 / 3)
    stage.camera.level = stage.camera.zoom = level
    stage.camera.jump(stage.point(centre))
    stage.tiles.work(float("inf"), look_ahead=False)
    return stage


def picture(stage, painter=None):
    screen, painter = pygame.Surface(SIZE), painter or Painter(stage)
    painter.draw_field(screen, 0)
    painter.draw_marks(screen, 0)
    return pygame.image.tobytes(screen, "RGB")


def test_each_shape_and_each_stage_of_damage_is_a_picture_of_its_own():
    walls = [block(shape, wear, 0, 0) for shape, wear in product(SHAPES, Wear)]
    walls += [block(shape, 0, 0, height=3) for shape in SHAPES]
    walls += [block(shape, height=3, state="ruined") for shape in ("wall", "palisade", "round-tower", "siege-tower")]
    walls += [block("gatehouse", 0, 0, door_wear=Wear(wear)) for wear in range(Wear.FALLING)]
    assert len({pixels(structures.wall(wall, 1).back) for wall in walls}) == len(walls)


@pytest.mark.parametrize("shape", ["wall", "palisade", "round-tower", "square-tower"])
def test_height_goes_with_stories(shape):
    tops = [structures.wall(block(shape, *[0] * stories), 1).back.cropped().dy for stories in (2, 4, 6)]
    assert [low - high for low, high in pairwise(tops)] == pytest.approx([2 * STORY] * 2, abs=4)


def test_damage_is_drawn_on_the_story_that_took_it():
    def lowest_mark(*wear):
        sound, hurt = pygame.Surface((200, 300)), pygame.Surface((200, 300))
        structures.wall(block("wall", 0, 0, 0, 0), 1).back.draw(sound, 100, 200)
        structures.wall(block("wall", *wear), 1).back.draw(hurt, 100, 200)
        differs = (pygame.surfarray.array_red(sound) != pygame.surfarray.array_red(hurt)).any(axis=0)
        return (215 - differs.nonzero()[0].mean()) // STORY + 1

    assert [lowest_mark(*(int(each == story) for each in range(1, 5))) for story in range(1, 5)] == [1, 2, 3, 4]


def test_every_engine_kit_and_button_is_told_apart():
    names = [name for name, figure in figures().items() if figure.engine]
    poses = [engines.engine(*each, 1) for each in product(names, (BLUE, RED), (30, 90, 270), (0, engines.LOOSED))]
    assert (len(names), len(set(map(pixels, poses)))) == (10, len(poses))
    kits = [(), *((name,) for name in KITS), ("gallery", "ram")]
    carried = {pixels(stands.at_rest(stands.Ranks("orcs", RED, 8, facing=330, kit=kit), 1)) for kit in kits}
    assert len(carried) == len(kits)
    assert {*KITS, "push", "drop", "roll", "breach", "tower"} <= icons.STROKED.keys()


def test_walls_meet_from_both_sides_even_where_they_are_bunched():
    bunch = [[5, 5], [6, 5], [7, 5], [6, 6], [7, 6], [6, 7], [6, 4]]
    battle = besieged([fort("stone-wall-20", bunch), fort("round-tower-40x30", [8, 5])])
    walls = masonry(battle.rules, battle.world)
    for place, wall in walls.items():
        assert wall.links, place
        assert all((way + 180) % 360 in walls[around(place)[way // 60]].links for way in wall.links), place
    assert [join.shape for join in walls[8, 5].joins] == ["wall"]


@pytest.mark.parametrize("type", ["stone-wall-60", "round-tower-60x30", "square-tower-40", "gatehouse", "keep"])
@pytest.mark.parametrize("row", [8, 9])
def test_pointing_at_a_story_means_that_story(type, row):
    battle = besieged([fort(type, [7, row])])
    stage = staged(battle.rules, battle.world, (7, row))
    for place, wall in stage.walls.items():
        for story in range(1, wall.height + 1):
            pixel = stage.camera.on_screen(stage.spot_point(place, story))
            assert (stage.spot_under(pixel), stage.piece_under(pixel)) == ((place, story), type)
    assert stage.spot_under(stage.camera.on_screen(stage.spot_point((4, row)))) == ((4, row), 0)


@pytest.mark.parametrize("level", [0.25, 0.5, 0.707, 1.414])
def test_everyone_in_a_crowded_keep_has_a_label_of_their_own(level):
    spots = product([(7, 8), (8, 8), (7, 9), (8, 9)], (1, 5, 5, 6))
    garrison = [bowmen(f"u{number}", *spot) for number, spot in enumerate(spots)]
    battle = besieged([fort("keep", [7, 8])], *garrison)
    stage = staged(battle.rules, battle.world, (7, 8), level)
    picture(stage)
    inside = [stage.actors[unit["id"]] for unit in garrison]
    assert not any(a.label.inflate(-0.1, -0.1).colliderect(b.label) for a, b in combinations(inside, 2))
    assert [stage.piece_under(stage.camera.on_screen(actor.label.center)) for actor in inside] == [
        actor.id for actor in inside
    ]
    assert {actor.story for actor in inside if not actor.berth.hidden} == {6}


def test_a_unit_behind_a_tower_shows_through_it_and_is_picked():
    built = [fort("round-tower-60x30", [7, 8])]
    empty, manned = besieged(built), besieged(built, bowmen("behind", (7, 6)))
    stages = [staged(battle.rules, battle.world, (7, 8), 1) for battle in (empty, manned)]
    x, y = stages[1].camera.on_screen(stages[1].point((7, 6)))
    views = [pygame.image.frombytes(picture(stage), SIZE, "RGB").subsurface((x - 9, y - 9, 18, 9)) for stage in stages]
    assert pygame.image.tobytes(views[0], "RGB") != pygame.image.tobytes(views[1], "RGB")
    assert [stage.piece_under((x, y - 5)) for stage in stages] == ["round-tower-60x30", "behind"]


def test_an_assault_acted_out_leaves_the_stage_as_a_fresh_one_would_be():
    battle = open_battle(str(CASTLE), seed=1)
    play_on(battle, dict.fromkeys(["red", "blue"], "captain"))
    assert any(isinstance(event, ev.Battered) for step in battle.steps for event in step.events)
    stage = staged(battle.rules, battle.world_at(0), (19, 10))
    director, painter = Director(battle, stage, None, 0), Painter(stage)
    director.follows, screen = lambda step: False, pygame.Surface(SIZE)
    for until in [*range(40, len(battle.steps), 40), len(battle.steps) - 1]:
        director.until = until
        while not director.still:
            director.update(0.3)
            painter.draw_field(screen, 0)
        fresh = Stage(battle.rules, battle.world_at(until), SIZE, 1)
        assert (stage.walls, stage.works.fittings.keys()) == (fresh.walls, fresh.works.fittings.keys())
        assert {id: (actor.place, actor.berth, actor.ranks) for id, actor in stage.actors.items()} == {
            id: (actor.place, actor.berth, actor.ranks) for id, actor in fresh.actors.items()
        }
        patched = picture(stage)
        stage.tiles.touch_all()
        assert patched == picture(stage), until
