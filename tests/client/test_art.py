"""Every figure, spell area and spell draws a picture of its own."""

from itertools import product

import pygame
import pytest

from game.client.animation.casting import Casting
from game.client.animation.flourishes import Flourishes
from game.client.animation.spellcraft import STYLES
from game.client.art import icons
from game.client.art.areas import FRAMES, LYING, area
from game.client.art.figures import Model, bulk, crew_kin, emblem, miniature
from game.client.render.camera import LEVELS
from game.files.rosters import figures
from tests.staging import tables

BLUE, RED, VIEWS = "#2f72d0", "#c9392c", ("side", "front", "back")
TROOPS = [name for name, figure in figures().items() if not figure.engine]  # all engines have the same crew
pytestmark = pytest.mark.usefixtures("hands")


def pixels(image):
    return pygame.image.tobytes(image, "RGBA")


def painted(image):
    return pygame.mask.from_surface(image, 20).count()


def test_no_two_figures_views_variants_or_poses_are_the_same_picture():
    seen = {}
    for figure, variant, striking, view in product(TROOPS, range(3), (False, True), VIEWS):
        model = Model(figure, BLUE, variant, striking=striking, view=view)
        image = miniature(model, 1.2).image
        assert painted(image) > 150, model
        assert seen.setdefault(pixels(image), model) == model


def test_every_figure_shows_its_sides_colour_in_every_view():
    for figure, leader, view in product(figures(), (False, True), VIEWS):
        blue, red = (miniature(Model(figure, colour, 0, leader, view=view), 2).image for colour in (BLUE, RED))
        changed = abs(pygame.surfarray.array_red(red).astype(int) - pygame.surfarray.array_red(blue)) > 50
        assert changed.sum() > 0.04 * painted(blue), (figure, leader, view)


def test_every_figure_has_an_icon_for_its_banner():
    assert {emblem(figure) for figure in figures()} <= {*icons.STROKED, *icons.FILLED}


def test_greater_bulk_is_a_larger_picture():
    ladder = "bowmen", "ogres", "hill-giants", "mastodons", "dragon-turtles"
    assert [bulk(figure) for figure in ladder] == ["foot", "large", "huge", "gigantic", "colossal"]
    sizes = [painted(miniature(Model(figure, BLUE), 1).image) for figure in ladder]
    assert sizes == sorted(sizes)


@pytest.mark.parametrize(("army", "kin"), [(["wolves", "wolves", "harpies", "goblins"], "goblin"), (["wolves"], "")])
def test_beasts_do_not_crew_engines(army, kin):
    assert crew_kin(army) == kin


@pytest.mark.parametrize("figure", ["wyverns", "harpies"])
def test_a_flyer_has_its_lowest_point_at_the_origin(figure):
    assert {miniature(Model(figure, BLUE, view=view), 1.1).area().bottom for view in VIEWS} == {0}


def test_every_frame_of_every_area_is_a_picture_of_its_own():
    seen = {}
    for look, frames in FRAMES.items():
        for frame in range(frames):
            image = area(look, 0, frame, 1).image
            assert painted(image) > 30, look
            assert seen.setdefault(pixels(image), (look, frame)) == (look, frame)
        for zoom in LEVELS[0], LEVELS[-1]:
            assert area(look, 2, 0, zoom, (60, 180)).image.get_bounding_rect(), look
    assert FRAMES.keys() >= LYING
    assert area("no such look", 0, 0, 1) is area("mist", 0, 0, 1)


@pytest.mark.parametrize("look", ["poison", "darkness", "mist", "swarm"])
def test_a_unit_shows_through_a_cloud(look):
    assert pygame.surfarray.array_alpha(area(look, 0, 0, 1).image).mean() < 150


@pytest.mark.parametrize("look", ["fire", "ice", "force", "corpses", "trench", "low-wall"])
def test_a_wall_reaches_toward_the_hexes_that_it_links_to(look):
    assert area(look, 0, 0, 1, (0, 180)).area().right >= 50 > area(look, 0, 0, 1, (120, 240)).area().right


def test_every_spell_shows_before_and_after_it_strikes_and_then_ends(hands):
    hands.begin(tables())
    show = Flourishes(hands.scene.stage)
    x, y = show.camera.under((500, 400))

    def seen():
        screen = pygame.Surface((1280, 720), pygame.SRCALPHA)
        show.draw(screen, above=False)
        show.draw(screen, above=True)
        return painted(screen)

    for style, points in product(STYLES, ([(x, y)], [(x + 104, y), (x + 208, y)])):
        timing = STYLES[style].timing(Casting(show, (x, y), points))
        seconds = next(timing)
        assert 0.3 <= seconds <= 0.8, style
        show.update(seconds / 2)
        assert seen(), style
        show.update(seconds / 2)
        before = len(show.particles.live)
        next(timing, None)
        assert len(show.particles.live) > before, style
        show.update(0.15)
        assert seen() > 200, style
        show.update(2)
        assert not show.particles.live, style
