"""What the plates, tags and badges on the field mean, for whoever points at one."""

from typing import TYPE_CHECKING

import pygame

from game.board.field import structures_at
from game.client.hud import card
from game.client.hud.canvas import Control
from game.client.render import insignia
from game.client.render.actors import Actor
from game.client.render.camera import TRAY
from game.client.render.sheets import mark_at
from game.engine.state import Piece, name_of
from game.engine.story import describe_roll

if TYPE_CHECKING:
    from game.client.scenes.watching import Watching

BADGES = {"march": "It has a standing order to march.", "helm": "It is delegated to the computer."}


def pointed(scene: "Watching") -> tuple[Actor, pygame.Rect] | None:
    """Whose plate or tag is under the pointer, and where that is on the screen."""
    camera = scene.camera
    point = camera.under(scene.hud.pointer)
    for actor in scene.stage.near(point):
        if not actor.awake and (mark := mark_at(actor.labels, point, camera.zoom)):
            return actor, mark[0].area(*camera.on_screen(mark[1:]))
    return None


def tip(scene: "Watching", actor: Actor) -> Control | None:
    world, rules, piece, painter = scene.world, scene.rules, actor.id, scene.spectacle.painter
    if not world.has(piece, Piece):
        return None
    statuses = rules.statuses(world, piece)
    lines = [card.strength_tip(rules, world, piece), *(f"{tag.label}: {tag.help}" for tag in statuses)]
    lines += ["It has had its turn."] * actor.look.spent
    if badge := painter.badges.get(piece):
        lines.append(BADGES.get(badge, ""))
    if note := painter.notes.get(piece):
        lines.append(f"It costs {note} to activate.")
    return Control(
        tip="\n".join(lines), name=name_of(world, piece), rule=statuses[0].label if statuses else card.STRENGTH
    )


def gate(scene: "Watching") -> tuple[pygame.Rect, Control] | None:
    """The plate of a gate that has been struck, if it is under the pointer."""
    camera, world = scene.camera, scene.world
    mark = mark_at(insignia.gates(scene.stage, ()), camera.under(scene.hud.pointer), camera.zoom)
    if mark and (piece := structures_at(world).get(camera.place_at((mark[1], mark[2] - insignia.DROP)))):
        control = Control(tip=card.strength_tip(scene.rules, world, piece), name=name_of(world, piece))
        return mark[0].area(*camera.on_screen(mark[1:])), control
    return None


def tray(scene: "Watching") -> tuple[pygame.FRect, Control] | None:
    """The sum of the roll that lies in the dice tray, while the pointer is on it."""
    hud, rolls = scene.hud, scene.director.flourishes.tray.rolls
    area = pygame.FRect(hud.width - TRAY[0], 0, *TRAY)
    if rolls and scene.stage.field.kind == "table" and area.collidepoint([axis / hud.scale for axis in hud.pointer]):
        return area, Control(tip="\n".join(map(describe_roll, rolls[:4])), name="The last roll", rule=rolls[0].rule)
    return None
