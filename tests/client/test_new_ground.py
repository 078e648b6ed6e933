"""The stage follows a change of terrain."""

import numpy as np
import pygame
import pytest

from game.api import open_record
from game.board.field import FIELD, Map
from game.client.render.stage import Stage
from game.files.folders import MAPS

SIZE = 640, 400


def picture(stage):
    screen = pygame.Surface(SIZE)
    stage.camera.level = stage.camera.zoom = 0.5
    stage.camera.centre = stage.point((6, 5))
    stage.camera.corner = tuple(round(stage.camera.centre[axis] / 2 - SIZE[axis] / 2) for axis in (0, 1))
    while not stage.tiles.sharp:
        stage.tiles.work(0.05, look_ahead=False)
    stage.tiles.draw(screen)
    return [pygame.surfarray.array3d(each).astype(int) for each in (screen, stage.tiles.overview[0])]


@pytest.mark.parametrize("name", ["battalion/2-ford", "miniatures/2-thistlewick"])
def test_changed_ground_looks_as_if_it_had_always_been_so(hands, name):
    battle = open_record(MAPS / f"{name}.toml").battle
    world = battle.world.fork()
    stage = Stage(battle.rules, world, SIZE, 1)
    before = picture(stage)
    for (column, row), letter in {(3, 6): "f", (5, 4): "~", (6, 4): "~", (7, 6): "H", (6, 6): "r", (4, 4): "B"}.items():
        rows = list(world.get(FIELD, Map).rows)
        rows[row] = rows[row][:column] + letter + rows[row][column + 1 :]
        world.update(FIELD, Map, rows=tuple(rows))
        stage.sync(world, [FIELD])
        stage.tiles.work(0.004, look_ahead=False)
    for old, followed, fresh in zip(before, picture(stage), picture(Stage(battle.rules, world, SIZE, 1)), strict=True):
        assert (np.abs(old - fresh) > 24).mean() > 0.002
        assert (np.abs(followed - fresh) > 24).mean() < 0.0001
