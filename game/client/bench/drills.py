"""What the bench does at the screen. Each drill sets up a frame, then yields the name that it is timed under."""

import math
import statistics
from collections.abc import Iterator
from functools import partial
from itertools import count, cycle

import pygame

from game.client.art.geometry import Point, between
from game.client.pace import FRAME_RATE
from game.client.render import measuring
from game.client.render.actors import Actor
from game.client.render.formations import Formation
from game.client.scenes.play import Play
from game.engine.state import foes

Drill = Iterator[str]
SWEEP, SWEEP_SECONDS = (620, 170), 7  # the camera goes round this ellipse, in flat units
CROWD = 105  # pieces to have on screen
SPIRAL = 900  # how far out a dragged unit is taken, in hundredths of an inch
STROKE = 15  # frames in which the pointer goes from one piece to another


def on_screen(scene: Play) -> int:
    screen = scene.app.window.screen.get_rect()
    return sum(screen.collidepoint(scene.camera.on_screen(actor.at)) for actor in scene.stage.actors.values())


def _swept(centre: Point, frame: int) -> Point:
    angle = math.tau * frame / FRAME_RATE / SWEEP_SECONDS
    return centre[0] + SWEEP[0] * math.sin(angle), centre[1] + SWEEP[1] * math.cos(angle)


def _fewest(scene: Play, centre: Point) -> int:
    """Of the pieces on screen, all round a sweep."""
    counts = []
    for frame in range(0, FRAME_RATE * SWEEP_SECONDS, 30):
        scene.camera.jump(_swept(centre, frame))
        counts.append(on_screen(scene))
    return min(counts)


def panning(scene: Play) -> Drill:
    """Over the thickest of the armies, a step out from the natural zoom or as much further as shows a crowd."""
    camera, points = scene.camera, [actor.at for actor in scene.stage.actors.values()]
    x, y = centre = statistics.mean(x for x, _ in points), statistics.mean(y for _, y in points)
    for level in reversed([level for level in camera.levels if level < camera.natural]):
        camera.level = camera.zoom = level
        centre = max(((x, y + down) for down in range(-600, 601, 200)), key=partial(_fewest, scene))
        if _fewest(scene, centre) >= CROWD:
            break
    for frame in count():
        camera.jump(_swept(centre, frame))
        yield "panning"


def _front(scene: Play) -> list[tuple[Actor, Actor]]:
    """The player's units that can act, each with its nearest enemy, the closest pairs first."""
    actors, side = scene.stage.actors, scene.commander or ""
    enemies = [actors[foe] for foe in foes(scene.world, side) if foe in actors]
    own = [actors[piece] for piece in scene.rules.ready(scene.world, side) if piece in actors]
    pairs = [(each, min(enemies, key=lambda foe: math.dist(each.at, foe.at))) for each in own]
    return sorted(pairs, key=lambda pair: (pair[0].hero, math.dist(pair[0].at, pair[1].at)))


def _post(kind: int, pixel: Point) -> None:
    pygame.event.post(pygame.Event(kind, pos=(round(pixel[0]), round(pixel[1])), button=1))


def _point(scene: Play, at: Point, name: str) -> Drill:
    """The pointer goes to a flat point, and rests there for as long again."""
    start = scene.hud.pointer
    for frame in range(2 * STROKE):
        if frame < STROKE:
            _post(pygame.MOUSEMOTION, between(start, scene.camera.on_screen(at), (frame + 1) / STROKE))
        yield name


def commanding(scene: Play) -> Drill:
    """Selects a unit, aims it at an enemy, and turns the wheel a notch; then another. No order is given."""
    camera = scene.camera
    camera.level = camera.zoom = camera.natural
    camera.jump(_front(scene)[0][0].at)
    for (unit, enemy), notch in zip(cycle(_front(scene)), cycle((-1, -1, 1, 1))):
        camera.reveal(unit.feet, enemy.feet)
        _post(pygame.MOUSEMOTION, scene.hud.pointer)
        scene.commanding.select()
        yield from _point(scene, unit.feet, "selecting")
        if scene.selection or not scene.pointed:
            scene.commanding.select(unit.id)
        else:
            _post(pygame.MOUSEBUTTONDOWN, scene.hud.pointer)
            _post(pygame.MOUSEBUTTONUP, scene.hud.pointer)
        yield from ["selecting"] * STROKE
        yield from _point(scene, enemy.feet, "aiming")
        pygame.event.post(pygame.Event(pygame.MOUSEWHEEL, x=0, y=notch))
        yield from ["zooming"] * 2 * STROKE


def watching() -> Drill:
    """The camera follows the computer's moves."""
    return cycle(["computer"])


def dragging(scene: Play, frames: int) -> Drill:
    """The unit nearest the enemy is held, and taken in a spiral over friends, foes and the ground beyond its reach."""
    camera, unit = scene.camera, _front(scene)[0][0]
    assert isinstance(unit, Formation)
    camera.level = camera.zoom = camera.levels[camera.levels.index(camera.natural) - 1]
    camera.jump(unit.at)
    x, y = unit.block.centre
    yield "dragging"
    for frame in count():
        out, angle = SPIRAL * frame / frames, frame / 20
        pixel = measuring.pixel_of(camera, (x + out * math.sin(angle), y + out * math.cos(angle)))
        for kind in (pygame.MOUSEMOTION,) if frame else (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            _post(kind, pixel)
        yield "dragging"
        assert scene.grip.held
