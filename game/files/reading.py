"""Reading the files that people write, within limits."""

import io
from pathlib import Path
from typing import Any, BinaryIO

import tomli

from game.engine.errors import BadInput

MEGABYTE = 1_000_000
LARGEST_TEXT = 5 * MEGABYTE


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if (size := path.stat().st_size) > limit:
            raise BadInput(f"the file is {size / MEGABYTE:.1f} MB; the limit is {limit // MEGABYTE} MB")
        with path.open("rb") as file:
            return read_stream(file, limit)
    except OSError as error:
        raise BadInput(f"cannot be read: {error.strerror}") from error


def read_stream(stream: BinaryIO, limit: int) -> bytes:
    """A pipe tells nothing of its size beforehand."""
    if len(content := stream.read(limit + 1)) > limit:
        raise BadInput(f"it is longer than the limit of {limit // MEGABYTE} MB")
    return content


def decode(content: bytes) -> str:
    try:
        return io.TextIOWrapper(io.BytesIO(content), "utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise BadInput(f"line {line} is not UTF-8 text; save the file with the encoding UTF-8") from error


def read_toml(path: Path) -> dict[str, Any]:
    if not (text := decode(read_bytes(path, LARGEST_TEXT))).strip():
        raise BadInput("the file is empty")
    return parse_toml(text)


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        line = text.split("\n")[error.lineno - 1].strip()
        raise BadInput(f"line {error.lineno}: {error.msg}{_hint(line)}: {line[:80]}") from error
    except (RecursionError, ValueError) as error:
        raise BadInput(f"is not valid TOML: {error}") from error


def _hint(line: str) -> str:
    if line.startswith("```"):
        return " (leave out the ``` lines that a chat or a web page puts round it)"
    for marks, hint in (
        ("“”‘’", "use straight quotes"),
        ("−–—", "use a plain hyphen as the minus sign"),
        ("\u00a0\u200b\u00ad", "the line has an invisible character; type it again"),
    ):
        if any(mark in line for mark in marks):
            return f" ({hint})"
    value = line.partition("=")[2].strip()
    return " (text goes in straight quotes)" if value[:1].isalpha() else ""
