"""The six ability scores of a printed block: in a row, in a column, or in the 2024 table with its saves."""

import re

from game.rules.fifth.creature import ABILITIES
from game.rules.fifth.reading.draft import Draft

# Small capitals often copy with a space after the first letter.
_ABILITY = r"s ?tr(?:ength)?|d ?ex(?:terity)?|c ?on(?:stitution)?|i ?nt(?:elligence)?|w ?is(?:dom)?|c ?ha(?:risma)?"
_ONLY_SCORES = re.compile(rf"(?:{_ABILITY}|mod(?:ifier)?|saves?|scores?|ability|stats?|value|[-+\d().,;:/ ])++$", re.I)


def is_scores(text: str) -> bool:
    return len(text) < 400 and bool(_ONLY_SCORES.match(text))


def read_scores(text: str, draft: Draft) -> None:
    text = re.sub(r"\([^()]*\)", " ", text[:2000].lower().replace("+ ", "+").replace("- ", "-"))
    runs: list[tuple[list[str], list[str]]] = []
    for word in re.findall(rf"{_ABILITY}|[-+]?\d{{1,4}}", text):
        if word[0].isalpha():
            if not runs or runs[-1][1]:
                runs.append(([], []))
            runs[-1][0].append(word.replace(" ", "")[:3])
        elif runs:
            runs[-1][1].append(word)
    if not runs and len(bare := re.findall(r"(?<![-+\d])\d{1,4}", text)) == len(ABILITIES):
        runs = [(list(ABILITIES), bare)]
    for names, numbers in runs:
        count = len(names)
        scores, saves = [number for number in numbers if number.isdigit()], list[str]()
        if len(numbers) == 3 * count:
            by_rows = count > 1 and numbers[1].isdigit()
            scores, saves = (numbers[:count], numbers[2 * count :]) if by_rows else (numbers[::3], numbers[2::3])
            if count == 1 and numbers[1] == f"-{numbers[2]}":  # the save has lost its sign
                saves = [numbers[1]]
        elif len(numbers) == len(scores) == 2 * count:
            scores = scores[::2]
        if len(scores) < count:
            draft.errors.append(f"its ability scores have {count} names and {len(scores)} numbers")
            return
        draft.stats |= zip(names, scores, strict=False)
        draft.stats |= {f"{name} save": save for name, save in zip(names, saves, strict=False)}
