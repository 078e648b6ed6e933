"""Units, uniques and ground, described for the player."""

from game.board.field import Spread
from game.engine.names import counted
from game.engine.rulebook import Card, Chain, Figure, Look, Tag
from game.engine.state import Attached, Piece, Place, Position, Strength, is_hero, name_of
from game.engine.world import GAME, Entity, World
from game.rules.fifth import describing
from game.rules.mass import areas, bodies, hiding, movement, turns
from game.rules.mass.components import (
    Dodging,
    Formed,
    Hiding,
    Initiative,
    Slot,
    Stats,
    Surprised,
    altitude,
    house,
    is_up,
    spent,
    stats,
    suffers,
)
from game.rules.mass.contact import is_flanked
from game.rules.mass.ground import ground as land_of

CONDITIONS = {
    "blinded": "Its attacks have disadvantage, and attacks on it advantage.",
    "frightened": "Its attacks have disadvantage while it sees what it fears, and it cannot go nearer.",
    "paralysed": "It cannot move or act. Attacks on it have advantage, and hits in touch are critical.",
    "poisoned": "Its attacks have disadvantage.",
    "prone": "It crawls, and attacks with disadvantage. Attacks in touch have advantage, others disadvantage.",
    "restrained": "It cannot move. Its attacks have disadvantage, and attacks on it advantage.",
}
WALLS = {
    "low-wall": "Difficult, and +2 AC to those in it.",
    "high-wall": "Blocks sight. Only its owner can stand on it, with +2 AC; melee from the ground has disadvantage.",
    "gate": "A high wall that the enemy can break in melee. At most ten bear on it at once.",
}


def conditions(world: World, piece: Entity) -> list[Tag]:
    if not world.has(piece, Stats):
        return []
    up = is_up(world, piece)
    tags = (
        (not up, Tag("Down", "He cannot act or be attacked until he is healed.", "bad")),
        (world.has(piece, Surprised), Tag("Surprised", "It takes no move, action or reaction in round 1.", "bad")),
        (
            world.has(piece, Hiding),
            Tag(
                "Hidden",
                f"From passive Perception under {hiding.stealth(world, piece)}. It attacks with advantage.",
                "good",
            ),
        ),
        (
            up and not world.has(piece, Attached) and is_flanked(world, piece),
            Tag("Flanked", "Melee attacks on it have advantage.", "bad"),
        ),
        (world.has(piece, Dodging), Tag("Dodging", "Attacks on it have disadvantage.", "good")),
    )
    suffering = [Tag(name.capitalize(), CONDITIONS[name], "bad") for name in sorted(suffers(world, piece))]
    attached = [Tag("Attached", "He goes with his unit, and cannot be picked as a target.")] * world.has(
        piece, Attached
    )
    return [*suffering, *(tag for holds, tag in tags if holds), *attached]


def card(world: World, piece: Entity, statuses: list[Tag]) -> Card:
    known = world.get(piece, Piece)
    if not world.has(piece, Stats):
        armour = (Figure("shield", "AC", str(house(world).gate_ac), "What an attack roll must reach."),) * (
            known.type == "gate"
        )
        return Card(name_of(world, known.side), armour, (Tag("Wall", WALLS[known.type]),))
    own, initiative = stats(world, piece), world.find(piece, Initiative)
    lines, walk, fly = describing.summary(own), movement.rate(own.speed), movement.rate(own.fly)
    saves = ", ".join(
        f"{name} {bonus:+}" for name, bonus in zip(("Str", "Dex", "Con", "Int", "Wis", "Cha"), own.saves, strict=True)
    )
    best = max(own.attacks, key=lambda weapon: weapon.damage.average(), default=None)
    figures = (
        Figure(
            "blade",
            "Attack",
            f"{best.bonus:+}" if best else "None",
            "\n".join(["Added to the d20 of its best attack.", *lines[1:]]),
        ),
        Figure(
            "shield",
            "AC, hp",
            f"{own.ac}, {own.hp}",
            f"The armour class and hit points of one creature. Saves: {saves}.",
        ),
        Figure(
            "wing" if fly else "move",
            "Move",
            f"{walk}/{fly}" if fly else str(walk),
            "Squares a turn" + ", on foot and flying" * bool(fly) + ".",
        ),
        Figure(
            "eye",
            "Init.",
            str(initiative.score) if initiative else f"{own.modifier('dex'):+}",
            f"Initiative: the highest goes first. Passive Perception {own.perception}, Stealth {own.stealth:+}.",
        ),
    )
    traits = [Tag(f"Height {altitude(world, piece)}", "In squares above the ground.")] * bool(altitude(world, piece))
    for area in own.areas:
        left = areas.uses_left(world, piece, area)
        traits.append(
            Tag(area.name + f" ×{left}" * bool(area.uses), describing.area_text(area), "plain" if left == 0 else "good")
        )
    traits += [Tag("Notes", f"Not played by the game: {own.notes}")] * bool(own.notes)
    squares = len(world.get(piece, Spread).offsets)
    body = (
        "Unique"
        if is_hero(world, piece)
        else f"{world.get(piece, Formed).formation.capitalize()} of {counted(squares, 'square')}"
    )
    return Card(f"{body}, {own.size} {own.kind}".strip(), figures, (*statuses, *traits))


def look(world: World, piece: Entity) -> Look:
    if not world.has(piece, Stats):
        return Look()
    tags = conditions(world, piece) if world.has(piece, Position) else []
    return Look(
        spent=spent(world, piece).done,
        tag=next((tag for tag in tags if tag.label != "Attached"), None),
        shaken=bool(suffers(world, piece)),
        crowd=tuple(bodies.crowd(world, piece)) if world.get(piece, Strength).now and not is_hero(world, piece) else (),
        trails=movement.trails(world, piece),
    )


def ground(world: World, place: Place) -> Tag:
    land = land_of(world)
    terrain = land.field.terrain(place)
    if place in land.high or place in land.low:
        return Tag("Wall", WALLS["low-wall" if place in land.low else "high-wall"], "good")
    notes = {
        "Impassable.": terrain.impassable,
        "Difficult: a step costs 2.": place in land.difficult,
        "Blocks sight.": terrain.opaque,
        "+2 AC and Dex saves; troops can hide.": land.field.letter(place) == "f",
        "+2 AC and Dex saves against anyone lower.": terrain.height,
    }
    about = " ".join(note for note, holds in notes.items() if holds)
    return Tag(
        "Rubble" if place in land.rubble else terrain.name,
        about or "No hindrance.",
        "good" if terrain.height else "bad" if about else "plain",
    )


def chain(world: World) -> Chain | None:
    """The order of initiative, with those who have gone first."""
    if not world.has(GAME, Slot) or not (going := turns.candidates(world)):
        return None
    own = [piece for piece, _ in world.each(Stats) if is_up(world, piece) and not world.has(piece, Attached)]
    order = sorted(
        own,
        key=lambda piece: (
            turns.is_due(world, piece),
            piece not in going,
            -turns.count_of(world, piece),
            world.get(piece, Stats).seat,
        ),
    )
    counts = {piece: str(known.score) for piece in order if (known := world.find(piece, Initiative))}
    return Chain(tuple(order), going[0], 0, 0, 0, {}, "Initiative", tuple(going[1:]), counts)
