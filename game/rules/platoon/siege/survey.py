"""Structures, engines and kits, described for the player."""

from game.board.field import occupants
from game.engine.names import counted, key
from game.engine.rulebook import Building, Card, Figure, Look, Story, Tag
from game.engine.state import Piece, Place, Portal, Position, name_of, story_of, troops
from game.engine.world import Entity, World
from game.rules.platoon.condition import house
from game.rules.platoon.siege import forts, kits, towers
from game.rules.platoon.siege.forts import works
from game.rules.platoon.siege.parts import Dice, Engine, Fabric, Fort, Gear


def building(world: World, fort: Entity) -> Building:
    design, built, blocks = world.get(fort, Fort).design, works(world), {}
    for block in world.get(fort, Fabric).blocks:
        blocks[block.at] = tuple(
            Story(
                left,
                design.shp,
                story in built[block.at].breached,
                built[block.at].room(story),
                tuple(occupants(world, (block.at, story))),
                dict(block.falls).get(story),
            )
            for story, left in enumerate(block.shp, 1)
        )
    docked = towers.bridge(world, fort) if design.crew and world.has(fort, Position) else None
    return Building(design.shape, design.stories, blocks, forts.doorsteps(world, fort), docked)


def _written(dice: Dice | None) -> str:
    return (
        "nothing"
        if dice is None
        else f"{dice[0]}d{dice[1]}" + f"{dice[2]:+}" * bool(dice[2])
        if dice[0]
        else str(dice[2])
    )


def _of_fort(world: World, fort: Entity) -> list[Tag]:
    portal, tags = world.find(fort, Portal), []
    stories = [story for block in building(world, fort).blocks.values() for story in block]
    if any(story.breached for story in stories):
        tags.append(Tag("Breached", "A breached story gives no cover, and can be entered or fought through.", "bad"))
    if falls := [story.falls for story in stories if story.falls]:
        tags.append(Tag("Collapsing", f"A story falls, with all above it, at the end of round {min(falls)}.", "bad"))
    if towers.is_tower(world, fort) and world.has(fort, Position) and (landing := towers.landing(world, fort)):
        tags.append(Tag("Bridge down", f"{landing.capitalize()}. Cross from its story 3 or 4.", "good"))
    if portal and not portal.now:
        tags.append(Tag(f"{portal.name.capitalize()} broken", "Anyone can go through.", "bad"))
    return tags


def conditions(world: World, piece: Entity) -> list[Tag]:
    if world.has(piece, Fort):
        return _of_fort(world, piece)
    tags, engine, gear = [], world.find(piece, Engine), world.find(piece, Gear)
    if forts.is_sheltered(world, piece):
        bonus = house(world).shelter_bonus
        about = f"Missiles at it are at −{bonus}, and its Blast saves at +{bonus}. It routs rather than flee."
        tags.append(Tag("In cover", f"On story {story_of(world, piece)}. {about}", "good"))
    if engine:
        harm = f"A hit deals {_written(engine.wood)} to wood and {_written(engine.stone)} to stone."
        harm += f" Least range {engine.least_range}." * (engine.least_range > 1)
        waits = (
            f"It can shoot after {counted(engine.tokens, 'end phase')} in which it has not moved or been threatened."
        )
        tags.append(Tag("Reloading", f"{waits} {harm}") if engine.tokens else Tag("Loaded", harm, "good"))
    if gear and gear.raised:
        tags.append(Tag("Ladders up", f"They reach story {gear.raised[1]}. Moving lowers them.", "good"))
    for name, kit in kits.carried(world, piece).items():
        users = sum(name in kits.carried(world, unit) for unit in troops(world)[world.get(piece, Piece).side])
        need = f" One unit needs {counted(kit.least, 'piece')}"
        need += f"; the army's {users} need {kits.pieces_needed(kit, users)}." if users > 1 else "."
        rests = f" Next in round {gear.rests}." if gear and kit.every and not kits.is_rested(world, piece) else ""
        tags.append(Tag(kit.name, kit.help + rests + need))
    return tags


def card(world: World, fort: Entity, statuses: list[Tag]) -> Card:
    design, portal = world.get(fort, Fort).design, world.find(fort, Portal)
    room = f"{counted(design.room, 'unit')} on each story" + f", {design.most} in all" * bool(design.most)
    figures = [
        Figure(
            "shield", "AC", str(design.ac), "Only artillery, rams, screws and huge or larger monsters can damage it."
        ),
        Figure(
            "tower", "Stories", str(design.stories), f"{design.shp} shp " + ("for both." if design.pooled else "each.")
        ),
        Figure("flag", "Room", f"{design.room}", f"{room}."),
    ]
    if portal:
        about = "Wood, AC 2. It is open to its owner, and a breach once broken."
        figures.append(Figure("door", portal.name.capitalize(), f"{portal.now}/{portal.full}", about))
    owner = name_of(world, world.get(fort, Piece).side)
    material = "Earth" if design.shape == "rampart" else design.material.capitalize()
    return Card(f"{material}, of {owner}", tuple(figures), tuple(statuses))


def look(world: World, piece: Entity, plain: Look) -> Look:
    gear, engine = world.find(piece, Gear), world.find(piece, Engine)
    if engine:
        return plain._replace(
            loaded=not engine.tokens, tag=plain.tag or (Tag(f"Loads {engine.tokens}", "") if engine.tokens else None)
        )
    return plain._replace(kit=tuple(key(kit.name) for kit in gear.kits), raised=gear.raised) if gear else plain


def ground(world: World, place: Place) -> Tag | None:
    if (here := works(world).get(place)) is None:
        return None
    way = (
        "Entered by its own side."
        if here.design.crew
        else f"Entered by its {here.design.portal}."
        if here.design.portal
        else "Entered from the courtyard."
        if here.design.walk
        else "Solid."
    )
    return Tag(
        name_of(world, here.entity),
        f"{counted(here.top, 'story').capitalize()}. {way} Each step inside costs 2.",
        "good",
    )
