"""Units and uniques in the forms."""

from game.engine.drafting import Drafting, Hint, Hints, Kind, Written
from game.rules.fifth.hints import PARTS, STAT_BLOCK, SWORD
from game.rules.mass import fields

USUAL_TROOPS = {"large": 24, "huge": 10, "gargantuan": 6}  # about as many squares as a hundred men
COMPASS = {"n": "North", "e": "East", "s": "South", "w": "West"}
HINTS: Hints = {
    fields.HouseRules: {
        "density": Hint(
            "Troops to a square",
            "How many squares a unit fills.",
            among={"table": "By the table", "25-per-square": "25"},
        ),
        "miss_damage": Hint("Damage of a miss", "What troops deal when their roll misses."),
        "collective": Hint("Troops' roll", "What troops are taken to roll for initiative, saves and Stealth."),
        "cover_bonus": Hint("Cover", "Added to AC and Dexterity saves by high ground, forest and walls."),
        "gate_ac": Hint("Gate's AC", "What an attack on a gate must reach."),
        "gate_hp": Hint("Gate's hit points", "The damage that breaks a gate.", step=50),
    },
    fields.UnitFields: {
        "unique": Hint("A unique", "One creature, who rolls for himself and loses hit points.", excludes="troops"),
        "troops": Hint("Troops", "How many creatures it has.", only="unit", step=10, fresh=100),
        "formation": Hint("Formation", "A line is one square deep, and a column one wide.", only="unit"),
        "attached": Hint("Goes with", "The unit that shelters him.", blank="Nobody", only="hero", refers="unit"),
        "facing": Hint("Facing", blank="Inward", among=COMPASS, local=True),
        "altitude": Hint("Altitude", "In squares, for a flyer.", local=True),
        "hidden": Hint("Hidden", "It starts in hiding, if it has forest or is out of sight.", local=True),
        **STAT_BLOCK,
    },
    fields.StructureFields: {"type": Hint("Kind")},
    **PARTS,
}


class MassDrafting(Drafting):
    hints = HINTS

    def fresh(self, kind: Kind) -> Written:
        if kind == "unit":
            return {"troops": 100, "ac": 14, "hp": 11, "attacks": [dict(SWORD)]}
        sword = SWORD | {"bonus": 6, "damage": "1d8+4 slashing"}
        return {"unique": True, "figure": "fighter", "ac": 18, "hp": 52, "attacks": [sword]}

    def kind(self, table: Written) -> Kind:
        return "hero" if table.get("unique") else "unit"

    def enrol(self, table: Written) -> Written:
        """One with a breath or spells comes alone."""
        if table.get("unique") or "troops" in table:
            return {}
        return {"unique": True} if table.get("areas") else {"troops": USUAL_TROOPS.get(table.get("size", ""), 100)}

    def escort(self) -> list[Written]:
        return [{"troops": 1, "ac": 10, "hp": 1}]


DRAFTING = MassDrafting
