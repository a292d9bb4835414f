"""Markdown, as the text that a reader of the rendered page would see."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from topicarta.corpus.formats.flow import table_row
from topicarta.corpus.formats.text import decode
from topicarta.corpus.values import clean

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_FRONT_MATTER = re.compile(r"---[ \t]*\n(?=[\w#-]+[: ])(.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.S)
_TOML_MATTER = re.compile(r"\+\+\+[ \t]*\n(.*?\n)\+\+\+[ \t]*(?:\n|\Z)", re.S)
_STATED = ("title", "author", "date", "tags")
_SETTING = re.compile(rf"^({'|'.join(_STATED)}):(.*(?:\n *- .*)*)", re.M | re.I)
_HTML = re.compile(r"<(script|style)\b.*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)|<[^<>]*>", re.S | re.I)
_ATTRIBUTES = re.compile(r"\{[:#][^{}]*\}")


def read_markdown(content: bytes) -> dict[str, object]:
    """Take the title from the front matter, or else from the first heading."""
    from markdown_it import MarkdownIt

    values, text = _front_matter(clean(decode(content)))
    parser = MarkdownIt().enable(["table", "strikethrough"])
    tokens = parser.parse(text)
    headings = [
        _inline_text(tokens[at + 1]) for at, t in enumerate(tokens) if t.type == "heading_open"
    ]
    title = values.get("title") or next(iter(headings), "")
    blocks = [block for block in _blocks(tokens, parser) if block.strip()]
    if blocks and blocks[0] == title:
        del blocks[0]
    known = set(headings)
    outline = {at: block for at, block in enumerate(blocks) if block in known}
    return values | {"title": title, "text": blocks, "outline": outline}


def _front_matter(text: str) -> tuple[dict[str, object], str]:
    """Return the settings in YAML or TOML that a text starts with, and the rest of it."""
    if front := _FRONT_MATTER.match(text):
        settings = _SETTING.findall(front[1])
        return {name.lower(): _setting(value) for name, value in settings}, text[front.end() :]
    if front := _TOML_MATTER.match(text):
        with suppress(tomllib.TOMLDecodeError):
            table = tomllib.loads(front[1])
            return {name: table.get(name) for name in _STATED}, text[front.end() :]
    return {}, text


def _setting(value: str) -> str | list[str]:
    """Read a plain value, a [bracketed, list] or a list of dashed lines."""
    value = value.strip()
    if value.startswith("[") and value.endswith("]"):
        return [_unquoted(item) for item in value[1:-1].split(",")]
    if value.startswith("- "):
        return [_unquoted(line.strip()[2:]) for line in value.splitlines()]
    return "" if value in (">", "|", ">-", "|-") else _unquoted(value)


def _unquoted(value: str) -> str:
    return re.sub(r"""^(["'])(.*)\1$""", r"\2", value.strip())


def _blocks(tokens: Sequence["Token"], parser: "MarkdownIt") -> Iterator[str]:
    """Yield paragraphs, list items and table rows."""
    parts: list[str] = []
    bullet = ""
    for token in tokens:
        match token.type:
            case "list_item_open":
                bullet = f"{token.info}. " if token.info else "• "
            case "inline":
                parts.append(_inline_text(token))
            case "paragraph_close" | "heading_close" | "tr_close":
                yield bullet + table_row(parts)
                parts, bullet = [], ""
            case "fence" | "code_block":
                yield token.content.rstrip()
            case "html_block":
                # Many sites render the Markdown inside such a block too.
                yield from map(_inline_text, parser.parseInline(_HTML.sub(" ", token.content)))


def _inline_text(token: "Token") -> str:
    pieces = []
    for child in token.children or ():
        if child.type == "text":
            pieces.append(_ATTRIBUTES.sub("", child.content))
        elif child.type == "code_inline":
            pieces.append(child.content)
        elif child.type.endswith("break") or child.content.startswith("<br"):
            pieces.append(" ")
    return " ".join("".join(pieces).split())
