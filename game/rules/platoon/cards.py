"""Units, heroes, ground and armies, described for the player."""

from game.board.field import Area, Feature, board, feature_id
from game.board.terrain import TERRAIN
from game.engine.names import counted
from game.engine.rulebook import Card, Chain, Figure, Look, Nerve, Overlay, Tag, Tone
from game.engine.secrets import AppearsAs
from game.engine.state import Attached, Piece, Place, Position, Turn, name_of, place_of, story_of, troops
from game.engine.story import itemised, signed
from game.engine.world import GAME, Entity, World
from game.rules.platoon import command, morale, movement, spells
from game.rules.platoon.components import Commands, Division, Exposed, Fleeing, Hero, Host, Phase, Troops, Wavering
from game.rules.platoon.condition import (
    activation,
    all_effects,
    flies,
    has_stance,
    house,
    is_disordered,
    is_inert,
    stats,
)
from game.rules.platoon.facing import arc, facing_of
from game.rules.platoon.fields import Region
from game.rules.platoon.ground import COSTS, WHOLE_MOVE, ground_for
from game.rules.platoon.presence import enemy_of
from game.rules.platoon.sight import sight

FORMS = {
    "FF": ("Formed foot", "Can defend and stand ready. Rough ground and disengaging disorder it."),
    "FM": ("Formed mounted", "Can defend and stand ready. Rough ground and disengaging disorder it."),
    "LF": ("Loose foot", "Can withdraw from damage, stand ready, and pass through friends."),
    "LM": ("Loose mounted", "Can withdraw from damage, stand ready, and pass through friends."),
    "IF": ("Irregular foot", "Must attack if it can after moving, must advance, and cannot disengage."),
    "IM": ("Irregular mounted", "Must attack if it can after moving, must advance, and cannot disengage."),
    "FL": ("Flyer", "Crosses anything, can withdraw, and can be meleed from the ground only after it has swooped."),
    "WM": ("War machine", "Keeps to clear ground, cannot charge, and fires only after standing."),
}
OVERLAYS = "Arcs", "Threatened hexes", "Line of sight"
ARC_REACH, SIGHT_REACH = 4, 18


def conditions(world: World, piece: Entity) -> list[Tag]:
    if not world.has(piece, Troops) or world.has(piece, Area):
        return []
    rules = house(world)
    tags = (
        (
            is_inert(world, piece),
            Tag("Inert", "It counts as lost, and melee removes it. Dispel Magic would wake it.", "bad"),
        ),
        (
            world.has(piece, Fleeing),
            Tag("Fleeing", "It runs for its own edge each round until it is activated.", "bad"),
        ),
        (
            world.has(piece, Wavering),
            Tag("Wavering", f"−{rules.waver_penalty} to attack and −2 on morale until activated.", "bad"),
        ),
        (
            is_disordered(world, piece),
            Tag("Disordered", f"−{rules.disorder_ac} AC, no withdrawing, and 1 AP more to activate.", "bad"),
        ),
        (has_stance(world, piece, "ready"), Tag("Ready", "It strikes first at the next enemy from the front.", "good")),
        (
            has_stance(world, piece, "defending"),
            Tag("Defending", f"+{rules.defend_ac} AC to the front, +{rules.defend_shock} on shock.", "good"),
        ),
        (
            world.has(piece, AppearsAs),
            Tag("Hidden", "The enemy sees a wood, until it moves or acts or he comes next to it.", "good"),
        ),
        (world.has(piece, Exposed), Tag("Exposed", "It can be attacked until its next turn.", "bad")),
    )
    found = [tag for holds, tag in tags if holds]
    for effect in all_effects(world, piece):
        parts = [
            f"{name} {signed(value)}"
            for name, value in (("attack", effect.attack), ("morale", effect.morale), ("saves", effect.saves))
            if value
        ]
        parts += filter(None, (f"{effect.disabled} disabled" if effect.disabled else None, effect.state))
        lasts = "for the battle" if effect.last is None else f"to the end of round {effect.last}"
        helpful = effect.attack > 0 or effect.state == "flying"
        found.append(
            Tag(effect.spell, f"{', '.join(map(str, parts)).capitalize()}, {lasts}.", "good" if helpful else "bad")
        )
        if effect.state:
            found.append(Tag(effect.state.capitalize(), f"By {effect.spell}.", "good" if helpful else "bad"))
    return list({tag.label: tag for tag in found}.values())


def card(world: World, piece: Entity, statuses: list[Tag]) -> Card:
    own, hero, side = world.find(piece, Troops), world.find(piece, Hero), world.get(piece, Piece).side
    if own is None:
        return Card(name_of(world, side), (), (Tag("Cover", "Attacks on troops here are at −2. Riders cannot cross."),))
    fights = f"{counted(own.melee[0], 'attack')}, each hitting on {own.melee[1]} + the target's AC."
    fights += f" {own.charge} more on a charge." * bool(own.charge)
    saves = "Saves against paralysis {}, death {}, blast {} and spells {}.".format(*own.saves)
    figures = [
        Figure("blade", "Melee", f"{own.melee[0]}×{own.melee[1]}", fights),
        Figure("shield", "AC", str(own.ac), f"Armour class, added to what attacks on it need. {saves}"),
        Figure(
            "move",
            "Move",
            "/".join(map(str, movement.rates(world, piece) if world.has(piece, Position) else own.move)),
            "Hexes in a march, a hustle and a charge.",
        ),
    ]
    traits = [Tag("Spears", "A point more when ready against a charge.")] * own.spear
    if own.missile:
        about = f"{counted(own.missile[0], 'shot')} hitting on {own.missile[1]} + AC, out to {own.range} hexes."
        label = f"Shoots {own.missile[0]}×{own.missile[1]}, range {own.range}"
        traits.append(Tag(label, about + " It can shoot over units." * own.bow))
    if hero is None:
        officers = itemised(command.officers(world, piece)) if world.has(piece, Division) else ""
        figures.append(
            Figure(
                "flag",
                "Morale",
                "None" if own.undead else signed(own.morale),
                "The undead never roll."
                if own.undead
                else f"Added to shock and morale rolls. Officers: {officers or 'none'}.",
            )
        )
        under = f", under {name_of(world, command.commander_of(world, piece))}" if world.has(piece, Division) else ""
        form, means = FORMS[own.form]
        return Card(
            form + under, tuple(figures), (*statuses, *traits, Tag("Formation", f"{form} ({own.form}). {means}"))
        )
    rank = (
        "General" if world.get(side, Host).general == piece else "Commander" if world.has(piece, Commands) else "Hero"
    )
    command_help = (
        f"Leadership {hero.ld} (his AP), Strategy {signed(hero.st)} (initiative) and morale {signed(hero.mo)}."
    )
    figures.append(Figure("crown", "Ld/St/Mo", f"{hero.ld}/{hero.st}/{hero.mo}", command_help))
    traits += [Tag("Caster", "Casts only if he has not moved or been hurt this round.")] * bool(
        spells.known(world, piece)
    )
    attached = world.find(piece, Attached)
    subtitle = f"{rank}, {hero.calling} {hero.level}" + (f", with {name_of(world, attached.unit)}" if attached else "")
    return Card(subtitle, tuple(figures[3 * (not hero.fights) :]), (*statuses, *traits))


def look(world: World, piece: Entity) -> Look:
    if not world.has(piece, Troops):
        return Look()
    tags = conditions(world, piece) if world.has(piece, Position) else []
    shaken = is_disordered(world, piece) or world.has(piece, Fleeing)
    tag = next((tag for tag in tags if tag.label != "Exposed"), None)
    return Look(spent=activation(world, piece).done, tag=tag, shaken=shaken, aloft=flies(world, piece))


def _region_notes(region: Region) -> list[str]:
    notes = {
        "Troops cannot enter.": region.solid_under_hd,
        "It blocks sight.": region.opaque,
        "It stops missiles and spells.": region.stops_missiles,
        "No shooting or casting from it.": region.blinds,
        "No shooting in or out.": region.smothers or region.grounds,
        "It harms those who enter.": region.contact and not region.aura,
        "It claws at those who pass.": region.troops,
        "Moves are halved.": region.slows,
        f"Sight is {region.sight} hexes.": region.sight is not None,
    }
    return [note for note, holds in notes.items() if holds]


def ground(world: World, place: Place) -> Tag:
    found = ground_for(world, world.get(GAME, Turn).side)
    letter, notes = found.letter(place), [note for region in found.over(place) for note in _region_notes(region)]
    (foot, mounted), terrain = COSTS[letter], TERRAIN[letter]
    areas = [area.name for _, area in world.each(Area) if place in area.places]
    if foot is None:
        notes += ["Barred." + " It blocks sight." * terrain.opaque]
    elif foot == WHOLE_MOVE:
        notes += ["It takes the whole move; AC −2."]
    elif foot > 1:
        notes += [f"Rough: costs {foot}, {f'{mounted} mounted' if mounted else 'barred to riders'}."]
    notes += ["Blocks sight; missiles −2."] * (letter == "f") + ["Attacks on it −2."] * (letter == "t")
    notes += ["+1 in melee against lower ground."] * bool(terrain.height and foot)
    return Tag(
        ", ".join(areas) or ("Rubble" if world.has(feature_id(place), Feature) else terrain.name),
        " ".join(notes) or "No hindrance.",
        "bad" if foot != 1 or areas else "good" if terrain.height else "plain",
    )


def chain(world: World) -> Chain | None:
    now = world.find(GAME, Phase)
    if now is None or now.index >= len(now.order):
        return None
    commands = world.has(now.leader, Commands)
    waiting = [
        unit
        for unit in command.division(world, now.leader)
        if world.has(unit, Position) and not activation(world, unit).begun
    ]
    most, radius = (world.get(now.leader, Hero).ld, command.radius(world, now.leader)) if commands else (0, 0)
    return Chain(now.order, now.leader, now.points, most, radius, {unit: command.cost(world, unit) for unit in waiting})


def nerve(world: World, side: Entity) -> Nerve:
    began, lost, breaks = len(troops(world)[side]), morale.units_lost(world, side), morale.break_point(world, side)
    beaten = morale.share_of_army(world, side, house(world).defeat_share)
    text = f"{breaks - lost} to break" if lost < breaks else "Breaking"
    about = f"{lost} of {counted(began, 'unit')} lost. From {breaks}, every unit rolls morale each round"
    about += f"; at {beaten} the army is beaten."
    return Nerve(1 - lost / began, 1 - breaks / began, text, about)


def overlays(world: World, piece: Entity, name: str) -> list[Overlay]:
    if not (world.has(piece, Position) and world.has(piece, Troops)) or world.has(piece, Area):
        return []
    here, field, facing = place_of(world, piece), board(world), facing_of(world, piece)
    if name == "Arcs":
        arcs = {
            place: "front" if story_of(world, piece) else arc(here, facing, place)
            for place in field.within(here, max(ARC_REACH, stats(world, piece).range))
            if place != here
        }
        tones: tuple[tuple[str, Tone], ...] = ("front", "good"), ("flank", "plain"), ("rear", "bad")
        return [
            Overlay(side.capitalize(), tone, frozenset(at for at in arcs if arcs[at] == side)) for side, tone in tones
        ]
    if name == "Threatened hexes":
        return [
            Overlay(
                "Threatened", "bad", frozenset(place for place in enemy_of(world, piece).threatened if place in field)
            )
        ]
    seen = {
        place: sight(world, piece, here, place)
        for place in field.within(here, max(SIGHT_REACH, stats(world, piece).range))
    }
    return [
        Overlay("In sight", "good", frozenset(at for at in seen if seen[at] == "clear")),
        Overlay("Over units", "plain", frozenset(at for at in seen if seen[at] == "over-units")),
    ]
