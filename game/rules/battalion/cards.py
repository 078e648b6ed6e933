"""Battalions, walls and ground, described for the player."""

from game.board.field import Feature, board, feature_id, structures_at
from game.engine.events import Modifier
from game.engine.names import counted
from game.engine.rulebook import Card, Figure, Tag
from game.engine.state import Piece, Place, Position, name_of, place_of, prospective
from game.engine.story import itemised, signed
from game.engine.world import Entity, World
from game.rules.battalion.components import Leader, Unseen, Wall
from game.rules.battalion.movement import rough_ground
from game.rules.battalion.profile import armour, has_reaction, house, on_top, profile, total, unit_bonus, worth_of


def conditions(world: World, piece: Entity) -> list[Tag]:
    doomed = prospective(world, piece) == 0
    if world.has(piece, Wall):
        return [Tag("Falling", "It is breached, and falls at the end of the round.", "bad")] if doomed else []
    here = place_of(world, piece)
    tags = (
        (doomed, Tag("Doomed", "It is lost at the end of the round, but acts until then.", "bad")),
        (here in structures_at(world), Tag("Protected", f"A wall gives it +{house(world).wall_ac} AC.", "good")),
        (on_top(world, here), Tag("On wall", "Attackers on the ground have disadvantage.", "good")),
        (world.has(piece, Unseen), Tag("Unseen", "Its first attack comes with an extra one.", "good")),
        (not unit_bonus(world, piece), Tag("Broken", "It has too few units to attack or to hold ground.", "bad")),
        (not has_reaction(world, piece), Tag("Countered", "It has used its reaction for this round.")),
    )
    return [tag for holds, tag in tags if holds]


def card(world: World, piece: Entity, statuses: list[Tag]) -> Card:
    side, rules = name_of(world, world.get(piece, Piece).side), house(world)
    if wall := world.find(piece, Wall):
        breach = Figure("ram", "Breach DC", str(wall.dc), "An enemy breaches it with d20 + TEC of this or more.")
        cover = Figure("shield", "Gives AC", signed(rules.wall_ac), "Added to the AC of a battalion in this hex.")
        return Card(side, (breach, cover), tuple(statuses))
    own, position, leader = profile(world, piece), world.find(piece, Position), world.find(piece, Leader)
    defence: tuple[Modifier, ...] = armour(world, piece, position.at) if position else own.armour
    cost = worth_of(world, piece, prospective(world, piece))
    attacks = f"Unit bonus: one attack, and one counterattack, for every {counted(rules.units_per_attack, 'unit')}."
    figures = (
        Figure(
            "blade",
            "To hit",
            signed(total(own.attack)),
            f"Added to each d20 that it attacks with: {itemised(own.attack) or 'no modifiers'}.",
        ),
        Figure("shield", "AC", str(total(defence)), f"Armour class, which an attack must reach: {itemised(defence)}."),
        Figure("dice", "UB", str(unit_bonus(world, piece)), f"{attacks} It is worth {cost:.1f} when holding ground."),
        Figure("move", "Move", str(own.speed), "Hexes in one move."),
    )
    passive = [Tag(ability.name, ability.help) for ability in own.abilities if ability.effect is None]
    return Card(f"Led by {leader.name}, {leader.rank}" if leader else side, figures, (*statuses, *passive))


def ground(world: World, place: Place) -> Tag:
    terrain, made = board(world).terrain(place), world.find(feature_id(place), Feature)
    name = made.kind.capitalize() if made else terrain.name
    if wall := structures_at(world).get(place):
        return Tag(name_of(world, wall), "Open only to its owners, whom it protects, until it is breached.", "good")
    if terrain.impassable:
        return Tag(name, "Impassable.", "bad")
    if place in rough_ground(world):
        return Tag(name, "Difficult: a step into or out of it ends the move.", "bad")
    if made:
        return Tag(name, "Difficult from the end of this round.", "bad")
    return Tag(name, "No hindrance. It blocks sight from lower ground." if terrain.height else "No hindrance.")
