"""Battalions and their leaders in the forms."""

from game.engine.drafting import Drafting, Hint, Hints, Kind, Purse, Stock, Ware, Written
from game.engine.names import counted, key
from game.engine.scenario import Scenario
from game.engine.state import Strength
from game.engine.world import Entity, World
from game.rules.battalion import fields

BONUSES = {"ac": "AC", "pro": "PRO", "tec": "TEC", "mag": "MAG", "speed": "speed"}
MODIFIER = "It is added to attacks, and to AC if it is positive."
HINTS: Hints = {
    fields.HouseRules: {
        "minimum_attacks": Hint("Fewest attacks", "With 1, a battalion of one or two units still fights.", "Options"),
        "results": Hint("Losses land", among={"end-of-round": "At the round's end", "at-once": "At once"}, span=2),
        "speed": Hint("Speed", "Hexes in one move.", "Battalions"),
        "most_units": Hint("Most units", "In one battalion."),
        "units_per_attack": Hint("Units to an attack", "A battalion attacks once for every so many units."),
        "modifier_limit": Hint("Modifier limit", "How far an army's PRO, TEC and MAG may be from 0."),
        "base_ac": Hint("Base AC", "Before modifiers."),
        "sight_range": Hint("Sight", "How many hexes away an ambusher is seen."),
        "levels_per_point": Hint("Levels to a point", "A leader has a point for abilities for every so many levels."),
        "cost_growth": Hint("Cost growth", "What each point of modifier multiplies a cost by.", step=0.01),
        "hit_loss": Hint("A hit", "Units that the target loses.", "Losses"),
        "critical_loss": Hint("A natural 20", "Units that the target loses."),
        "fumble_loss": Hint("A natural 1", "Units that the attacker loses."),
        "counter_miss_loss": Hint("Missed counter", "Units lost by a counterattack that misses."),
        "counter_fumble_loss": Hint("Fumbled counter", "Units lost by a counterattack that rolls a 1."),
        "wall_ac": Hint("AC from a wall", "Added in a wall's hex.", "Walls"),
        "low_wall_dc": Hint("Low wall DC", "To breach it."),
        "gate_dc": Hint("Gate DC", "To breach it."),
        "high_wall_dc": Hint("High wall DC", "To breach it."),
    },
    fields.SideFields: {
        "pro": Hint("PRO", MODIFIER, limits=(-3, 3)),
        "tec": Hint("TEC", f"{MODIFIER} It breaches walls too.", limits=(-3, 3)),
        "mag": Hint("MAG", MODIFIER, limits=(-3, 3)),
        "initiative": Hint("Initiative", "Added to the army's roll to go first."),
    },
    fields.UnitFields: {
        "units": Hint("Units", "Its strength. It attacks once for every three.", "Battalion", limits=(1, 10)),
        "leader": Hint("Leader", "He brings abilities, bought with points.", fresh={"level": 10}),
    },
    fields.LeaderFields: {
        "name": Hint("Leader's name"),
        "level": Hint("Level", "Every five levels give a point for abilities.", excludes="cr", step=5),
        "cr": Hint("or Challenge", "A monster's challenge rating counts as its level.", excludes="level", step=5),
        "abilities": Hint("Abilities", "Bought with the leader's points."),
    },
    fields.StructureFields: {
        "type": Hint("Kind"),
        "dc": Hint("Breach DC", "What d20 + TEC must reach to breach it.", blank="usual", fresh=12),
    },
}


def _about(ability: fields.Ability) -> str:
    bonuses = [f"{getattr(ability, name):+} {label}" for name, label in BONUSES.items() if getattr(ability, name)]
    return ability.help + f" ({', '.join(bonuses)})" * bool(bonuses)


class BattalionDrafting(Drafting):
    hints, hero_word = HINTS, "leader"

    def fresh(self, kind: Kind) -> Written:
        if kind == "unit":
            return {"figure": "spearmen", "units": 6}
        return {"figure": "swordsmen", "units": 9, "leader": {"name": "the captain", "level": 10}}

    def kind(self, table: Written) -> Kind:
        return "hero" if table.get("leader") else "unit"

    def escort(self) -> list[Written]:
        return [{"units": 1}]

    def stock(self, field: str, table: Written, setting: Scenario) -> Stock:
        known, each = setting.catalogues["ability"], setting.house_rules.levels_per_point
        spent = sum(known[name].cost for name in set(map(key, table.get(field, ()))) if name in known)
        most = int((table.get("level") or table.get("cr") or 0) // each)
        wares = [
            Ware(
                ability.name,
                _about(ability),
                counted(ability.cost, "point"),
                refusal=f"It would take level {(spent + ability.cost) * each}" if spent + ability.cost > most else None,
            )
            for ability in sorted(known.values(), key=lambda ability: (ability.cost, ability.name))
        ]
        return Stock(
            wares, [Purse("Points", spent, most)], advice=f"He has a point for every {counted(each, 'level')}."
        )

    def outlived(self, world: World, piece: Entity, table: Written) -> Written:
        """Recruits stay."""
        full = world.get(piece, Strength).full
        return {"units": full} if full > table["units"] else {}


DRAFTING = BattalionDrafting
