"""The panels that take the player's orders."""

import string
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from game.client.art.palette import PANEL, TEXT
from game.client.command.intent import Aiming, Intent
from game.client.command.tabling import TableAiming
from game.client.hud import actions
from game.client.hud.actions import Button
from game.client.hud.canvas import Canvas, Control
from game.client.scenes import play_odds
from game.engine.agenda import awaits_dice
from game.engine.names import plural
from game.engine.rulebook import Action
from game.engine.state import Piece, Place, name_of, place_of, round_of, troops
from game.engine.world import Entity

if TYPE_CHECKING:
    from game.client.scenes.play import Play

DELEGATE_TIP = "Hand the selected pieces to the computer, or take them back. It moves them when you end your turn."
UNDO_TIP = "Take back the last order, as far as the last roll or revelation."
BOOK_KEYS = string.digits[1:] + string.ascii_lowercase


class Bar(NamedTuple):
    tiles: list[Button]
    tools: list[Button]
    abilities: list[Button]
    main: Button
    hint: str


def draw_actions(scene: "Play") -> None:
    hud, commanding, seating = scene.hud, scene.commanding, scene.record.seating
    own, waiting = commanding.own, (scene.director.caught_up, commanding.free)
    state = (
        commanding.aiming,
        scene.version,
        tuple(own),
        seating.delegated,
        len(seating.marches),
        waiting,
        scene.overlay,
        commanding.side,
    )
    if scene.bar is None or scene.bar[0] != state:
        scene.bar = state, Bar(_tiles(scene), _tools(scene), _abilities(scene), _main(scene), _hint(scene))
    bar = scene.bar[1]
    x, y, *_ = area = scene.middle_area(
        actions.WIDTH if bar.tiles or bar.tools else actions.END_WIDTH + 24, actions.HEIGHT
    )
    shown = own, [button.state for button in (*bar.tiles, *bar.tools, bar.main)]
    hud.show("actions", area, shown, partial(actions.paint_bar, tiles=bar.tiles, tools=bar.tools, main=bar.main))
    if bar.abilities:
        y -= actions.ABILITIES_HEIGHT + 8
        area = x, y, 16 + sum(actions.ability_widths(bar.abilities)), actions.ABILITIES_HEIGHT
        shown = own, [button.state for button in bar.abilities]
        hud.show("abilities", area, shown, partial(actions.paint_abilities, abilities=bar.abilities))
    scene.show_prompt(bar.hint, y)


def paint_prompt(canvas: Canvas, hint: str) -> None:
    canvas.slab((0, 0, min(canvas.width, canvas.measure(hint) + 24), 26), PANEL, 13)
    canvas.runs([(hint, TEXT, "body")], 12, 19, 16, canvas.width - 24)


def _button(scene: "Play", action: Action, key: str, idle: str | None = None) -> Button:
    commanding = scene.commanding
    reason = (idle or action.reason) if commanding.free else "Wait for your turn"
    control = Control(partial(commanding.choose, action), (key,) if key else (), action.help, reason)
    control = control._replace(rule=actions.topic(action.order))
    return Button(action.label, action.icon, control, action.order == commanding.chosen, action.group)


def _offered(scene: "Play") -> list[Action]:
    """The actions of the one piece in hand."""
    aiming, own = scene.commanding.aiming, scene.commanding.own
    return aiming.actions if aiming else scene.rules.actions(scene.world, own[0]) if len(own) == 1 else []


def _tiles(scene: "Play") -> list[Button]:
    """With no one piece in hand, some unit's actions keep the bar in place."""
    offered, idle = _offered(scene), None
    if len(scene.commanding.own) != 1:
        army = troops(scene.world).get(scene.commanding.side or "", [])
        sample = next((unit for unit in army if unit not in scene.session.able(scene.world)), army[0]) if army else None
        offered, idle = (
            scene.rules.actions(scene.world, sample) if sample else [],
            f"Select one {scene.rules.unit_word} first",
        )
    return [_button(scene, action, action.key, idle) for action in offered if action.role not in ("ability", "gear")]


def _abilities(scene: "Play") -> list[Button]:
    if awaits_dice(scene.battle.world):  # the digits are faces now
        return []
    special = [action for action in _offered(scene) if action.role in ("ability", "gear") and action.order.piece]
    buttons = [
        _button(scene, action, action.key or str(number % 10))
        for number, action in enumerate((each for each in special if not each.group), 1)
    ]
    if spells := [action for action in special if action.group]:
        chosen = next((spell.label for spell in spells if spell.order == scene.commanding.chosen), None)
        buttons.insert(
            0,
            Button(
                chosen or scene.rules.book_word,
                "book",
                Control(partial(_open_book, scene, spells), ("k",)),
                bool(chosen),
            ),
        )
    general = scene.rules.side_actions(scene.world) if scene.commanding.free else []
    buttons += [_button(scene, action, action.key) for action in general if not action.reason and action.aim == "none"]
    result = Button("Result", "dice", Control(partial(play_odds.enter_result, scene), (), play_odds.RESULT_TIP))
    return _keyed(buttons + [result] * bool(general and scene.rules.tallies(scene.world)))


def _keyed(buttons: list[Button]) -> list[Button]:
    """Those without a key take the last digits, the last of them 0, so that none is beyond the keyboard."""
    taken = {key for each in buttons for key in each.control.keys}
    spare = (digit for digit in "0987654321" if digit not in taken)
    keyed = [
        each if each.control.keys else each._replace(control=each.control._replace(keys=tuple(next(spare, ""))))
        for each in reversed(buttons)
    ]
    return keyed[::-1]


def story_offers(scene: "Play", place: Place) -> dict[int, list[Button]]:
    if (aiming := scene.commanding.aiming) is None:
        return {}
    intents = aiming.pushes(place)
    for (at, story), plans in aiming.storied.items():
        if at == place:
            intents.setdefault(story, []).extend(map(aiming.on_story, plans))

    def button(intent: Intent) -> Button:
        control = Control(partial(scene.commanding.act, intent), name=intent.note, about=(aiming, lambda: intent))
        return Button(intent.action.label if intent.action else "", "", control)

    return {story: list(map(button, own)) for story, own in intents.items()}


def piece_control(scene: "Play", piece: Entity) -> Control:
    """A piece's name in a panel does what the piece itself would on the field."""
    aiming, name = scene.commanding.aiming, name_of(scene.world, piece)
    if aiming is None:
        return Control(partial(scene.commanding.select, piece), name=name)
    place = place_of(scene.world, piece)
    intent = partial(aiming.on_piece, piece, aiming.field.centre(place))
    return Control(lambda: scene.commanding.act(intent()._replace(inspect=place)), name=name, about=(aiming, intent))


def _open_book(scene: "Play", spells: list[Action]) -> None:
    def pick(spell: Action) -> None:
        scene.open(None)
        scene.commanding.choose(spell)

    buttons = [_button(scene, spell, BOOK_KEYS[index : index + 1]) for index, spell in enumerate(spells)]
    buttons = [
        each._replace(control=each.control._replace(press=partial(pick, spell)))
        for each, spell in zip(buttons, spells, strict=True)
    ]
    paint = partial(
        actions.paint_book,
        title=name_of(scene.world, spells[0].order.piece or ""),
        spells=buttons,
        close=scene.closing("escape"),
    )
    scene.open(partial(scene.hud.dialog, "book", actions.book_size(buttons), None, paint, dim=False))


def _tools(scene: "Play") -> list[Button]:
    commanding, word, own = scene.commanding, scene.rules.unit_word, scene.commanding.own
    if commanding.side is None:
        return []
    tools = []
    if round_of(scene.world):
        handed = bool(own) and set(own) <= set(scene.record.seating.delegated)
        control = Control(commanding.toggle_delegation, ("c",), DELEGATE_TIP, None if own else f"Select a {word} first")
        tools.append(Button("Delegate", "helm", control, handed))
    tools.append(Button("Next", "next", Control(commanding.select_next, ("tab",), f"The next {word} that can act.")))
    reason = scene.session.why_no_undo() if commanding.free else "Wait for your turn"
    tools.append(Button("Undo", "undo", Control(commanding.undo, ("z", "backspace"), UNDO_TIP, reason)))
    if names := scene.rules.overlay_names:
        tip = f"Shade the map for the piece on the card: {', then '.join(names).lower()}."
        tools.append(Button("Show", "eye", Control(scene.next_overlay, ("t",), tip), scene.overlay is not None))
    return tools


def _main(scene: "Play") -> Button:
    session, side = scene.session, scene.commanding.side
    if not scene.commanding.free or side is None:
        return Button(
            "Skip", "", Control(scene.skip, ("space",), "Show all that is waiting at once."), note="the animation"
        )
    left = len(session.unordered(scene.world, side))
    if round_of(scene.world) and scene.master.screen.behind_the_screen:  # a count would tell of hidden pieces
        return Button(scene.ending, "", Control(scene.end_turn, ("space",), reason=session.why_no_end()), True)
    if round_of(scene.world):
        rest = "all have orders" if session.able(scene.world) else "none can act"
        control = Control(scene.end_turn, ("space",), reason=session.why_no_end())
        if piece := scene.rules.closing(scene.world).piece:
            held = scene.rules.active(scene.world) or next(
                (each for each in scene.commanding.own if each in session.able(scene.world)), piece
            )
            return Button(scene.ending, "", control, True, f"of {name_of(scene.world, held)}")
        return Button(scene.ending, "", control, True, f"{left} can still act" if left else rest)
    if waiting := scene.rules.side_actions(scene.world):
        control = Control(session.end_turn, ("space",), "Let the game choose.")
        return Button(waiting[0].label, "", control, True, "the rest for me")
    tip = "Put the rest in a line." if left else "You can still move any piece first."
    return Button(
        "Deploy" if left else "Begin",
        "",
        Control(session.end_turn, ("space",), tip),
        True,
        f"{left} left to place" if left else "the battle",
    )


def _hint(scene: "Play") -> str:
    aiming, word, side = scene.commanding.aiming, scene.rules.unit_word, scene.commanding.side
    if aiming is None or side is None:
        return ""
    if not round_of(scene.world) and (waiting := scene.rules.side_actions(scene.world)):
        return waiting[0].help
    if aiming.chosen and aiming.chosen.role == "move" and not aiming.storied:
        return "Click where it should go; or point there with Shift and the arrows, and press Enter."
    if isinstance(aiming, TableAiming):
        return _table_hint(aiming)
    if not round_of(scene.world) and not (aiming.chosen and aiming.chosen.role == "ability"):
        turns = aiming.options and scene.rules.facings(scene.world, aiming.options[0][1])
        facing = " A hex's corner sets its facing." * bool(turns and aiming.field.kind == "hex")
        placing = f"Click in the lit zone to place each piece.{facing} Tab picks another."
        return placing if aiming.piece else "Click one of your pieces, or press Tab."
    if not aiming.group:
        return f"Click one of your {plural(word)}, or press Tab." if scene.session.unordered(scene.world, side) else ""
    if aiming.piece is None:
        return "Click a place, and they all go there and form up as they stand."
    if aiming.chosen and aiming.chosen.aim == "shape" and aiming.field.kind == "square":
        forming = aiming.chosen.order.verb == "form"
        return f"{aiming.chosen.help if forming else 'Point where it should fall, to see who is caught.'} Then click."
    if aiming.chosen and aiming.chosen.aim == "shape":
        return "Click to aim it. A line turns, and a patch grows, toward the side of the hex you point at."
    if aiming.offered and scene.world.get(aiming.piece, Piece).kind == "structure":
        return "Click a lit hex to roll it there. It goes one hex a round."
    if aiming.chosen and aiming.chosen.role != "move":
        return "Click to aim it; or step through the choices with the full stop, and press Enter."
    if aiming.storied and not aiming.targets:
        return "Click a marked story, or click a structure to look inside it and choose there."
    if not aiming.offered and any(action.reason is None for action in aiming.actions):
        return f"Choose what it does now, or go on to another {word}."
    if not aiming.offered:
        return next((action.reason for action in aiming.actions if action.reason), "")
    if len(reaches := aiming.reaches) + aiming.ways_spent > 1:
        return _moving_hint(aiming, [action for action, _ in reaches])
    if aiming.targets:
        return "Point at a marked enemy for the odds, and click to attack." + " Ctrl-click rolls once." * any(
            each.splits for each in aiming.offered
        )
    return (
        f"Click a lit {aiming.field.word} to move{', or any further one to march there' * aiming.can_march}."
        if reaches
        else ""
    )


def _table_hint(aiming: TableAiming) -> str:
    if not round_of(aiming.world):
        return "Click in the lit zone to place each piece; Q and E turn it. Drag one to shift it."
    if aiming.piece is None:
        return (
            "Click where they should all go." if aiming.group else "Drag one of your units, or click it, or press Tab."
        )
    if aiming.chosen and aiming.chosen.aim == "shape":
        return aiming.chosen.help
    if aiming.chosen and aiming.chosen.role != "move":
        return "Click a marked piece; or step through them with the full stop, and press Enter."
    if all(action.reason for action in aiming.actions):
        return next((action.reason or "" for action in aiming.actions), "")
    if aiming.marked:
        verb = next((each.label for each in aiming.actions if each.role == "attack" and not each.reason), "attack")
        return f"Point at a marked enemy for the odds, and click to {verb.lower()}." + " Or drag the unit." * bool(
            aiming.mover
        )
    if aiming.mover:
        return "Drag it, or click where it should go. Drag the knob to turn it."
    return "Choose what it does now, or go on to another unit."


def _moving_hint(aiming: Aiming, ways: list[Action]) -> str:
    named = zip(("white", "blue")[aiming.ways_spent :], ways, strict=False)
    move = "Click within " + " or ".join(f"{colour} to {way.label.lower()}" for colour, way in named)
    facing = " Corners set facing." * (aiming.field.kind == "hex")
    if aiming.targets:
        return f"{move}, or on a marked enemy.{facing}"
    return f"{move}.{facing}" + "".join(f" Orange is a {way.label.lower()}." for way in ways[2:])
