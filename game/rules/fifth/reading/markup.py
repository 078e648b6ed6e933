"""Takes the markdown, Homebrewery and HTML marks off a text, keeping what they say about its shape."""

import html
import re
from typing import NamedTuple

from game.rules.fifth.reading.draft import typed


class Line(NamedTuple):
    text: str
    bold: str = ""  # the words in bold that it opens with
    heading: bool = False
    gap: bool = False  # an empty line or a rule comes before it
    outside: bool = False  # a quotation or a frame has ended since the last line


_BREAK = re.compile(r"<(?:br|/?p|/?div|/?li|/tr|/h\d|hr)\b[^<>]{0,300}>", re.I)
_BOLD_TAG = re.compile(r"</?(?:b|strong)>", re.I)
_HIDDEN = re.compile(r"<!--[^<>]{0,2000}-->|<style[^<>]{0,99}>[^<]*</style>|!\[[^\[\]]{0,300}\]\([^()]{0,500}\)", re.I)
_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,300}>")
_LINK = re.compile(r"\[([^\[\]]{0,200})\]\([^()]{0,500}\)|\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]|]{0,200})\]\]")
_FRAME = re.compile(r"\{\{[^\s{}]*|\}\}|\{[^{}\s]{0,200}\}|\\(?:page|column)\w*|```\w*")
_BOLD = re.compile(r"[*_]?(?:\*\*|__)[*_ ]{0,3}([^*_]{1,120})[*_]")
_ADDED = re.compile(r"[-+] \d+(?:\)|d\d| [a-z]|$)")  # the end of some dice, and not a list's item
_MARKED = re.compile(r"[*_|\\#>{}`•]|::|--|^[-+:=]")
_FOOTER = re.compile(r"(?:\d+ )?system reference document [\d. ]+$|not for resale\b|.{0,60}personal use only\.", re.I)
_MARKS = str.maketrans({"*": None, "_": None, "\\": None, "`": None, "|": " "})


def lines(text: str) -> list[Line]:
    text = text.replace("\t\n \u00a0", " ")  # how some PDFs space their words
    if "<" in text or "![" in text:
        text = _TAG.sub("", _BOLD_TAG.sub("**", _BREAK.sub("\n", _HIDDEN.sub("", text))).replace("</td>", " "))
    if "[" in text:
        text = _LINK.sub(lambda link: link[1] or link[2] or "", text)
    found: list[Line] = []
    gap, outside, quoted, depth = True, False, False, 0
    for raw in typed(html.unescape(re.sub(r"&#\d{8,}", "", text))).split("\n"):
        words = " ".join(raw.split())
        if not words:
            gap = True
            continue
        outside |= quoted and gap and words[0] != ">" and words[0] != "\\"
        quoted = words[0] == ">" or (quoted and (not gap or words[0] == "\\"))
        bold, heading, closes = "", False, False
        if _MARKED.search(words):
            depth = max(0, depth + words.count("{{") - words.count("}}"))
            closes = not depth and words == "}}"
            words, bold, heading = _bare(words)
        if not words:
            gap = True
        elif not _FOOTER.match(words):
            found.append(Line(words, bold, heading, gap, outside))
            gap = outside = False
        outside |= closes
    return found


def _bare(words: str) -> tuple[str, str, bool]:
    words = _FRAME.sub("", words).lstrip("> ")
    heading = words.startswith("#")
    words = words.strip("# ")
    if words[:2] in ("- ", "* ", "+ ", "• ") and not _ADDED.match(words):
        words = words[2:]
    bold = _BOLD.match(words)
    words = " ".join(re.sub("--+", "-", words.replace("::", " ").translate(_MARKS)).split())
    return words if words.strip("-:= ") else "", " ".join(bold[1].split()) if bold else "", heading
