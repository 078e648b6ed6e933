"""Units, heroes, spell slots and the chain of command in the forms."""

from collections import Counter
from collections.abc import Sequence

from game.engine.drafting import Drafting, Kind, Purse, Stock, Ware, Written
from game.engine.names import counted, key
from game.engine.scenario import Scenario
from game.engine.world import Entity, World
from game.rules.platoon.components import Book
from game.rules.platoon.condition import house
from game.rules.platoon.fields import Spell
from game.rules.platoon.hints import HINTS
from game.rules.platoon.muster import OFFICERS
from game.rules.platoon.siege import kits

GUARD = {"id": "escort", "ac": 3, "hd": 1, "headcount": 120, "damage": "1d6"}
GENERAL = {"id": "escort-general", "hero": True, "general": True, "level": 100, "ac": 3}
COMMANDER_LEVEL = OFFICERS["platoon"]["commander"][0]


def _spells(table: Written, known: dict[str, Spell]) -> Stock:
    slots, divine = table.get("slots", ()), table.get("calling") == "cleric"
    levels = {name: spell.divine if divine else spell.arcane for name, spell in known.items() if spell.kind == "spell"}
    taken, wares = Counter(levels.get(key(name)) for name in table.get("spells", ())), []
    for level, name in sorted((level, name) for name, level in levels.items() if level):
        room = slots[level - 1] if level <= len(slots) else 0
        refusal = f"His level {level} slots are full" if room else f"He has no level {level} slot"
        price = counted(known[name].cost, "point") if known[name].cost else ""
        wares.append(
            Ware(known[name].name, known[name].help, price, f"Level {level}", refusal if taken[level] >= room else None)
        )
    purses = [
        Purse(f"Level {level}", taken[level], room) for level, room in enumerate(slots, 1) if room or taken[level]
    ]
    advice = f"{'Divine' if divine else 'Arcane'} spells. Each fills a slot, and is cast once."
    return Stock(wares, purses, True, advice if any(slots) else "Give him slots first, such as 2/2/1.")


class PlatoonDrafting(Drafting):
    hints = HINTS

    def fresh(self, kind: Kind) -> Written:
        if kind == "unit":
            return {"figure": "heavy-infantry", "form": "FF", "headcount": 120, "hd": 1, "ac": 4, "damage": "1d8"}
        return {"hero": True, "figure": "knight", "level": 7, "ac": 6, "damage": "1d8+2"}

    def kind(self, table: Written) -> Kind:
        return "hero" if table.get("hero") else "unit"

    def escort(self) -> list[Written]:
        return [GUARD, GENERAL]

    def around(self, table: Written) -> list[Written]:
        if not table.get("hero"):
            return [table, GENERAL]
        guard = GUARD | {"race": table.get("race", "orc")}
        return [table | {"attached": GUARD["id"]}, guard, *[GENERAL] * (not table.get("general"))]

    def organise(self, tables: Sequence[Written]) -> dict[Entity, Written]:
        """The best hero is the general if nobody is, and one too junior to go alone joins a unit."""
        heroes, changes = [table for table in tables if table.get("hero")], dict[Entity, Written]()
        fit = [hero for hero in heroes if hero.get("level", 0) >= COMMANDER_LEVEL]
        if fit and not any(hero.get("general") for hero in heroes):
            changes[max(fit, key=lambda hero: (hero.get("ld", 0), hero["level"]))["id"]] = {"general": True}
        led = Counter(key(hero.get("attached", "")) for hero in heroes)
        units = [table["id"] for table in tables if not table.get("hero")]
        for hero in heroes if units else ():
            if hero not in fit and not (hero.get("attached") or hero.get("slots") or hero.get("role") == "pc"):
                host = min(units, key=lambda unit: led[key(unit)])
                changes[hero["id"]] = {"attached": host}
                led[key(host)] += 1
        return changes

    def stock(self, field: str, table: Written, setting: Scenario) -> Stock:
        spells = dict(setting.catalogues["spell"])
        if field == "spells":
            return _spells(table, spells)
        if field == "items":
            items = (each for each in spells.values() if each.kind in ("item", "worn"))
            return Stock([Ware(item.name, item.help, counted(item.cost, "point")) for item in items], repeats=True)
        wares = [Ware(kit.name, kit.help, counted(kit.pts, "point")) for kit in setting.catalogues["kit"].values()]
        return Stock(wares, advice=HINTS[self.rules.schema.unit]["kit"].help)

    def outlived(self, world: World, piece: Entity, table: Written) -> Written:
        """Spells come back, but not an item that was used or a kit that was dropped."""
        changes: Written = {}
        if table.get("items") and house(world).scale == "platoon" and house(world).officers == "heroes":
            changes["items"] = [each.name for each in world.get(piece, Book).spells if each.kind in ("item", "worn")]
        if table.get("kit"):
            changes["kit"] = [kit.name for kit in kits.carried(world, piece).values()]
        return changes


DRAFTING = PlatoonDrafting
