"""Units and heroes in the forms."""

from typing import Annotated

from msgspec import Meta

from game.engine.drafting import Drafting, Hint, Hints, Kind, Spelling, Written
from game.engine.scenario import Fields
from game.rules.fifth.hints import PARTS, STAT_BLOCK
from game.rules.fifth.statblock import Bonus, Target, Words
from game.rules.miniatures import fields
from game.rules.miniatures.cards import SPECIALS
from game.rules.miniatures.statline import EXAMPLE, LIMITS, Line, read_line

USUAL_STANDS = {"large": 4, "huge": 2, "gargantuan": 1}
FLAGS = {name.lower().replace(" ", "_"): name for name in SPECIALS}


class StatLine(Fields, frozen=True):
    ab: Bonus
    ac: Target
    hd: Annotated[int, Meta(ge=LIMITS["hd"][0], le=LIMITS["hd"][1])]
    mv: Annotated[int, Meta(ge=LIMITS["mv"][0], le=LIMITS["mv"][1])]
    ml: Bonus
    nimble_escape: bool = False
    reach: bool = False
    fearsome: bool = False
    notes: Words = ""


def _read(text: str) -> Written:
    line = read_line(text)
    flags = {flag: name in line.specials for flag, name in FLAGS.items()}
    return {name: getattr(line, name) for name in LIMITS} | flags | {"notes": "; ".join(line.notes)}


def _write(parts: Written) -> str:
    specials = tuple(name for flag, name in FLAGS.items() if parts.get(flag))
    notes = tuple(filter(None, [parts.get("notes")]))
    return str(Line(**{name: parts[name] for name in LIMITS}, specials=specials, notes=notes))


FIREBALL = {"name": "Fireball", "template": "circle", "size": 7, "range": 80, "dc": 14, "hits": 1}
HINTS: Hints = {
    fields.HouseRules: {
        "ties_hit": Hint("Ties hit", "A total equal to AC hits on the table."),
        "carry_hits": Hint("Hits carry over", "Hits left over count toward the next stand."),
        "rally_range": Hint("Rally range", "In points, 5 to the inch.", step=5),
        "morale_dc": Hint("Morale DC", "What a morale save must reach."),
        "rally_dc": Hint("Rally DC", "What a hero's check must reach, before the turns that have passed."),
        "cover_bonus": Hint("Cover", "Added to AC by a wall."),
        "gate_ac": Hint("Gate's AC", "What an attack on a gate must beat."),
        "gate_hits": Hint("Gate's Hits", "The Hits that break a gate."),
        "clash_rounds": Hint("Rounds in a clash", "After these, a fight between heroes is a draw."),
    },
    fields.UnitFields: {
        "hero": Hint("A hero", "One figure, who rallies, casts and fights other heroes.", excludes="stands files"),
        "general": Hint(
            "The general", "His Charisma is added to initiative. An army may have one.", only="hero", sole=True
        ),
        "stands": Hint("Stands", "Its strength.", only="unit", fresh=10),
        "files": Hint("Files", "How many stands wide it is.", blank="usual", only="unit", fresh=4),
        "attached": Hint("Goes with", "The unit that he leads.", blank="Nobody", only="hero", refers="unit"),
        "range": Hint("Shooting range", "In points, 5 to the inch. At 0 it does not shoot.", step=10),
        "save": Hint("Save", "Added to each stand's roll against a spell."),
        "facing": Hint("Facing", "In degrees, clockwise from north.", blank="inward", local=True, step=15),
        "intimidation": Hint("Intimidation", "He rallies with this or Persuasion.", blank="derived", only="hero"),
        "persuasion": Hint("Persuasion", "He rallies with this or Intimidation.", blank="derived", only="hero"),
        "stats": Hint(
            "Stat line",
            "How it fights on the table. Without one, it is converted from the stat block.",
            fresh=EXAMPLE,
            spelling=Spelling(StatLine, _read, _write),
        ),
        "spells": Hint("Spell", "Cast on the table, with a template.", only="hero", fresh=FIREBALL),
        **STAT_BLOCK,
        "ac": STAT_BLOCK["ac"]._replace(group="Stat block, for clashes", blank="derived"),
        "hp": STAT_BLOCK["hp"]._replace(blank="derived"),
    },
    StatLine: {
        "ab": Hint("Attack bonus", "AB: added to each stand's d20."),
        "ac": Hint("AC", "What an attack must beat."),
        "hd": Hint("Hit dice", "HD: the Hits that slay one stand."),
        "mv": Hint("Move", "MV: in points, 5 to the inch.", step=5),
        "ml": Hint("Morale", "ML: added to a morale save."),
        **{flag: Hint(name, SPECIALS[name]) for flag, name in FLAGS.items()},
        "notes": Hint("Other rules", "Kept for the game master, and not played by the game."),
    },
    fields.Spell: {
        "name": Hint("Name"),
        "template": Hint("Template", "Cones and lines start at the caster."),
        "size": Hint("Size", "A circle's radius, or a cone's or line's length, in points."),
        "range": Hint("Range", "To the middle of a circle, in points.", step=10),
        "uses": Hint("Uses", "In one battle."),
        "dc": Hint("DC", "What each stand's save must reach.", fresh=13),
        "hits": Hint("Hits", "To each stand that fails its save.", excludes="morale"),
        "morale": Hint("Frightens", "It calls for a morale save, instead of dealing Hits.", excludes="hits"),
    },
    fields.StructureFields: {"type": Hint("Kind")},
    **PARTS,
}


class TableDrafting(Drafting):
    hints = HINTS

    def fresh(self, kind: Kind) -> Written:
        if kind == "unit":
            return {"figure": "swordsmen", "stands": 10, "stats": EXAMPLE}
        return {"hero": True, "stats": "AB +6; AC 17; HD 6; MV 30; ML +3"}

    def kind(self, table: Written) -> Kind:
        return "hero" if table.get("hero") or table.get("general") else "unit"

    def enrol(self, table: Written) -> Written:
        given = self.kind(table) == "hero" or "stands" in table
        return {} if given else {"stands": USUAL_STANDS.get(table.get("size", ""), 8)}

    def escort(self) -> list[Written]:
        return [{"stands": 1, "stats": EXAMPLE}]


DRAFTING = TableDrafting
