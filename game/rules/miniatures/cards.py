"""Units, heroes and ground, described for the player."""

from typing import Any

from game.board.blocks import Based, blocks, drawn_up
from game.board.field import board, structures_at
from game.engine.names import counted
from game.engine.rulebook import Card, Figure, Look, Nerve, Tag
from game.engine.state import (
    INCH,
    Attached,
    Gone,
    Piece,
    Place,
    Position,
    Reserve,
    Strength,
    Turn,
    Undeployed,
    is_hero,
    name_of,
    round_of,
    teams,
)
from game.engine.world import GAME, Entity, World
from game.rules.miniatures import actions, contact, movement, turns
from game.rules.miniatures.clash.state import Clash, Fighter
from game.rules.miniatures.components import (
    POINT,
    Hits,
    Stats,
    house,
    is_frightened,
    is_routed,
    movement_left,
    nerve,
    spent,
    uses_left,
)

SPECIALS = {
    "Nimble Escape": "It can disengage as a bonus action, and still make its maneuver.",
    "Reach": "The stand behind each front stand attacks too.",
    "Fearsome": "An enemy unit makes a morale save the first time that this comes within an inch.",
}
WALLS = {
    "low-wall": "Difficult, and +2 AC to those in it.",
    "high-wall": "Blocks sight. Only its owner can stand on it, with +2 AC; melee from the ground has disadvantage.",
    "gate": "A high wall that the enemy can break in melee.",
}
FRIGHTENED = Tag(
    "Frightened", "It attacks with disadvantage and will go no nearer. Another failed save routs it.", "bad"
)
ROUTED = Tag("Routed", "It runs for its own edge, and is lost there unless a hero rallies it.", "bad")


def conditions(world: World, piece: Entity) -> list[Tag]:
    if not world.has(piece, Stats):
        return []
    standing = piece in blocks(world) and world.has(piece, Position)
    tags = (
        (is_frightened(world, piece), FRIGHTENED),
        (is_routed(world, piece), ROUTED),
        (standing and contact.is_wedged(world, piece), Tag("Wedged", "Melee attacks on it have advantage.", "bad")),
        (spent(world, piece).disengaged, Tag("Disengaged", "It draws no free attack this turn.", "good")),
        (world.has(piece, Attached), Tag("Attached", "He goes with his unit, and cannot be picked as a target.")),
    )
    return [tag for holds, tag in tags if holds]


def card(world: World, piece: Entity, statuses: list[Tag]) -> Card:
    known, rules = world.get(piece, Piece), house(world)
    if (own := world.find(piece, Stats)) is None:
        armour = [Figure("shield", "AC", str(rules.gate_ac), "What an attack must beat.")] * (known.type == "gate")
        return Card(name_of(world, known.side), tuple(armour), (Tag("Wall", WALLS[known.type]),))
    line, hero, left = own.line, is_hero(world, piece), movement_left(world, piece)
    wound = -(-world.get(piece, Strength).full // line.hd)
    rolls = f"He rolls {counted(-(-line.hd // 2), 'die').replace('dies', 'dice')}, and each hit costs him {wound} hp."
    figures = (
        Figure("blade", "AB", f"{line.ab:+}", "Attack bonus, added to each d20 that it attacks with."),
        Figure(
            "shield", "AC", str(line.ac), f"Armour class: what an attack must {'reach' if rules.ties_hit else 'beat'}."
        ),
        Figure("skull", "HD", str(line.hd), rolls if hero else "The hits that slay one stand."),
        Figure(
            "move",
            "MV",
            movement.points(round(left / POINT) * POINT),
            f"Movement points left of {line.mv}, at 5 an inch.",
        ),
        Figure("flag", "Rally", f"{own.rally:+}", "Added to his check to rally a unit.")
        if hero
        else Figure("flag", "ML", f"{line.ml:+}", f"Added to a morale save, which needs {rules.morale_dc}."),
        *[Figure("bow", "Range", str(own.range), f"How far it shoots, in points: {own.range / 5:g} inches.")]
        * bool(own.range),
    )
    tags = [*statuses, *(Tag(name, SPECIALS[name], "good") for name in line.specials)]
    if hits := world.find(piece, Hits):
        tags.append(Tag(counted(hits.count, "hit"), "Left over, toward its next stand.", "bad"))
    if nerve(world, piece).failures:
        dc = rules.rally_dc + round_of(world) - nerve(world, piece).since
        tags.append(Tag(f"Rally DC {dc}", "It rises by one each turn."))
    tags += [Tag(f"{spell.name} ({uses_left(world, piece, spell)})", actions.spell_text(spell)) for spell in own.spells]
    tags += [
        Tag(note.partition(":")[0][:24], f"A note for the table, which the game does not apply: {note}")
        for note in line.notes
    ]
    title = "General" if own.general else "Hero" if hero else counted(world.get(piece, Strength).now, "stand")
    return Card(f"{title} · {name_of(world, known.side)}", figures, tuple(tags))


def look(world: World, piece: Entity) -> Look:
    if not world.has(piece, Stats):
        return Look()
    tag = ROUTED if is_routed(world, piece) else FRIGHTENED if is_frightened(world, piece) else None
    done = spent(world, piece).done and world.get(GAME, Turn).side == world.get(piece, Piece).side
    aura = house(world).rally_range * POINT * is_hero(world, piece)
    return Look(led=world.get(piece, Stats).general, spent=done, tag=tag, shaken=tag is not None, aura=aura)


def ground(world: World, place: Place) -> Tag:
    if wall := structures_at(world).get(place):
        return Tag(name_of(world, wall), WALLS[world.get(wall, Piece).type], "good")
    land = board(world).terrain(place)
    effects = (
        (land.impassable, "Impassable."),
        (land.difficult, "Movement costs double while any stand is in it."),
        (land.opaque, "Blocks shots through it."),
        (land.height, "Blocks shots between lower ground."),
    )
    text = " ".join(words for holds, words in effects if holds)
    return Tag(land.name, text, "plain" if not text else "good" if land.height else "bad")


def army_nerve(world: World, side: Entity) -> Nerve:
    lost, had = turns.broken(world, teams(world)[side])
    limit = -(-2 * had // 3)
    about = f"{lost} of its {had} units are slain or routed. With {limit} so at the end of a turn, it is beaten."
    return Nerve(1 - lost / had, 1 - limit / had, f"{had - lost} of {had} units", about)


def details(world: World, piece: Entity) -> dict[str, Any]:
    """Places are in inches, but for those who fight on a clash's board, which has squares."""
    if world.has(piece, Fighter):
        return {"board": "clash"}
    if not world.has(piece, Based) or any(world.has(piece, kind) for kind in (Gone, Reserve, Undeployed)):
        return {}
    own = world.find(GAME, Clash)
    joined = own.table.slots.get((Attached, piece)) if own and own.table else world.find(piece, Attached)
    block, hits = drawn_up(world, joined.unit if isinstance(joined, Attached) else piece), world.find(piece, Hits)
    return {
        "board": "table",
        "at": [axis // INCH if axis % INCH == 0 else axis / INCH for axis in block.at],
        "facing": block.heading,
        "files": drawn_up(world, piece).width,
        "hits": hits.count if hits else 0,
    }
