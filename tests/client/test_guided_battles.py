import random

import pytest

from game.ai.levels import play_on
from game.ai.player import Situation
from game.ai.random_player import RandomPlayer
from game.api import open_record
from game.client.learning import guided
from game.client.learning.course import Course
from game.client.scenes import routes
from game.files import lessons, library
from game.files.records import load_record

BOOKS = "battalion", "platoon", "mass", "miniatures"


def wait_for_the_coach(hands):
    scene = hands.scene
    while not (scene.tutor.coach.cue or scene.battle.winner):
        scene.director.skip()
        hands.frames(1, 0.1)
    scene.director.skip()
    hands.frames(2, 0.1)


def where(hands):
    """The pixel that the coach's arrow is over."""
    hands.scene.camera.update(10)
    return tuple(map(round, hands.scene.camera.on_screen(hands.scene.tutor.coach.meant[0])))


def obey(hands):
    """Does what the coach says, at what it points to."""
    scene, coach = hands.scene, hands.scene.tutor.coach
    lesson = coach.cue.lesson
    if button := coach.button:
        centre = tuple(round(axis * hands.app.hud.scale) for axis in button.center)
        hands.app.now += 1  # a skip guards the same key for a moment
        hands.drag(centre, centre)
        if scene.dialog:
            hands.key("return")
    elif lesson.look_up:
        hands.point(where(hands))
        hands.key("f1")
        assert scene.tutor.reader.passage
        hands.key("escape")
    elif lesson.aim and coach.cue.piece in scene.selection:
        hands.point(where(hands))
        hands.frames(3, 0.5)
    elif coach.cue.order or lesson.select:
        x, y = where(hands)
        if lesson.title == "Ride for the flank" and coach.meant[1]:
            x, y = x - round(26 * scene.camera.zoom), y - round(12 * scene.camera.zoom)
        hands.drag((x, y), (x, y))
    else:
        hands.key("return")


def follow(hands, watch=lambda coach: None):
    """Gives the titles of all that was said."""
    coach, said = hands.scene.tutor.coach, []
    for _ in range(150):
        wait_for_the_coach(hands)
        if hands.scene.battle.winner:
            return said
        said.append(coach.cue.lesson.title)
        assert not coach.course.strayed, said
        watch(coach)
        obey(hands)
    pytest.fail(f"stuck at {said[-3:]}")


@pytest.mark.parametrize("book", BOOKS)
def test_doing_what_the_coach_points_at_teaches_every_lesson_and_wins(hands, book):
    guided.begin(hands.app, book)
    hands.frames(2)
    said = follow(hands)
    taught = [
        each for each in lessons.syllabus(book).lesson if not (each.question or each.again or each.order == "end")
    ]
    assert [each.title for each in taught if each.title not in said] == []
    assert hands.scene.battle.winner == "blue"
    hands.until(lambda: hands.app.messages)
    assert hands.app.messages[0][0] == "The end of the lesson"


@pytest.mark.parametrize("book", BOOKS)
def test_the_coach_has_something_legal_to_say_whatever_the_player_and_the_dice_do(book):
    for seed in 11, 12:
        battle, whims = lessons.new_record(book, seed).battle, random.Random(seed)
        course = Course(battle)
        for _ in range(400):
            play_on(battle, {"red": "recruit"})
            if battle.winner:
                break
            course.update()
            assert "<" not in course.words(course.cue)
            if battle.question or whims.random() < 0.3:
                battle.play(RandomPlayer().decide(Situation.of(battle)))
            elif course.cue.order:
                battle.play(course.cue.order)
            else:
                course.move_on()
        assert battle.winner


def test_another_order_is_noticed_and_undoing_it_brings_the_lesson_back(hands):
    guided.begin(hands.app, "battalion")
    coach = hands.scene.tutor.coach
    wait_for_the_coach(hands)
    while coach.cue.lesson.title != "Move":
        obey(hands)
    hands.click((6, 4))
    wait_for_the_coach(hands)
    assert coach.speech.title == "Look up a rule" and "Z would take it back" in coach.speech.aside
    hands.key("z")
    wait_for_the_coach(hands)
    assert (coach.speech.title, coach.speech.aside) == ("Move", "")
    hands.key("f8")
    assert coach.speech.title == "Look up a rule"
    hands.press("Stop coaching")
    assert hands.app.hud.area_of("coach") is None


def test_a_saved_guided_battle_is_taken_up_with_its_coach(hands):
    guided.begin(hands.app, "battalion")
    hands.scene.battle.play("guard move 7,5")
    routes.to_battle(hands.app, load_record(library.own_records()[0]))
    wait_for_the_coach(hands)
    coach, said = hands.scene.tutor.coach, []
    while coach.cue.lesson.title != "Bring up the spears":
        said.append(coach.cue.lesson.title)
        hands.key("f8")
    assert said and "Move" not in said


def test_it_is_offered_once_and_leads_back_to_the_battle_that_was_begun(hands):
    hands.app.settings.offer_guides = True
    routes.to_battle(hands.app, first := open_record("beacon-hill"))
    hands.frames()
    hands.press("Guided battle")
    assert hands.scene.tutor.coach
    hands.key("escape")
    hands.press("Back to my battle")
    assert hands.scene.record is first and not hands.scene.dialog and hands.app.origin is None

    routes.to_battle(hands.app, open_record("guards-and-goblins"))
    hands.frames()
    hands.press("No, thanks")
    routes.to_battle(hands.app, open_record("guards-and-goblins"))
    hands.frames()
    assert not hands.scene.dialog
    hands.key("f1")
    hands.press("Guided battle")
    assert hands.scene.record.header.name == "The Toll Bar"


def test_it_is_taken_from_the_battles_page(hands):
    routes.to_title(hands.app)
    hands.frames()
    hands.press("Battles")
    hands.press("Guided battle")
    assert hands.scene.tutor.coach and hands.scene.rules.name == "battalion"
