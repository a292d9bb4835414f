"""What a user may decide about a build, from a TOML file or from Python."""

import difflib
import re
import tomllib
from collections.abc import Iterator, Mapping
from itertools import pairwise
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import msgspec

from topicarta.artm.recipe import PRESETS, Growth, Recipe
from topicarta.artm.regularizers import BuiltIn, Regularizer
from topicarta.errors import InputError
from topicarta.hlta import TreeRecipe
from topicarta.text.alphabets import CODES
from topicarta.text.collocations import Collocations
from topicarta.text.languages import UNKNOWN, Languages

MOST_TOPICS = 1000
Config = str | PathLike[str] | Mapping[str, Any] | None

_OF_EVERY_MODEL = {"scheduler", "seed", "stop_words", "vocabulary_size", "strategy"}
_DETECTED = "auto"
_OWN_CLASS = "python"
"""The kind under which a user's own regularizer is remembered, since code is never stored."""


class Settings(Recipe, frozen=True, kw_only=True):
    model: Literal["artm", "lda", "plsa", "hlta"] = "artm"
    topics: tuple[int, ...] | None = None
    """Visible topics on each level, top first; by default they follow the collection's size."""
    tree: TreeRecipe = TreeRecipe()
    collocations: Literal["tfidf", "ttest", "none"] = "tfidf"
    collocation_rounds: Annotated[int, msgspec.Meta(ge=0, le=4)] = 2
    language: str = _DETECTED
    """Of all documents, as a two-letter code; by default each one's is detected."""
    trained: tuple[Any, ...] = ()
    """The levels of a model to serve in place of training one. An index does not remember them."""

    def __post_init__(self) -> None:
        if self.language not in (_DETECTED, *CODES):
            raise InputError(
                f'unknown language "{self.language}"; give "{_DETECTED}" or one of these codes: '
                + ", ".join(CODES)
            )
        if self.topics is None:
            return
        if not self.topics or not all(1 <= count <= MOST_TOPICS for count in self.topics):
            raise InputError(f"each level must have from 1 to {MOST_TOPICS} topics")
        if any(below <= above for above, below in pairwise(self.topics)):
            raise InputError("each level must have more topics than the one above, as in 20,60")

    @property
    def phraser(self) -> Collocations:
        return Collocations(self.collocations, self.collocation_rounds, self.vocabulary_size)

    @property
    def languages(self) -> Languages:
        return UNKNOWN if self.language == _DETECTED else Languages((self.language,), True)

    @classmethod
    def of(cls, given: Mapping[str, Any], stored: Mapping[str, Any] | None = None) -> "Settings":
        """Validate what was `given`, on top of its model's preset and of the `stored` settings."""
        preset = PRESETS.get(str(given.get("model")), {})
        values = {**(stored or {}), **preset, **given}
        if (trained := values.pop("trained", None)) is not None:
            if stored is not None:
                raise InputError("a trained model makes a new map; use build instead of add")
            return cls._around(trained, values)
        listed = values.pop("regularizers", Recipe().regularizers)
        if not isinstance(listed, list | tuple):
            raise InputError("regularizers must be a list; in TOML, write [[regularizers]]")
        values = msgspec.to_builtins(values, enc_hook=_plain)
        if isinstance(values.get("topics"), int):
            values["topics"] = [values["topics"]]
        regularizers = tuple(_regularizer(each, n) for n, each in enumerate(listed))
        settings: Settings = _convert(values, cls, "")
        if settings.model == "hlta":
            _refuse_artm_settings(given)
        return msgspec.structs.replace(settings, regularizers=regularizers)

    @classmethod
    def _around(cls, trained: object, values: Mapping[str, Any]) -> "Settings":
        from topicarta.artm.bigartm.trained import read_levels

        if values.get("model") == "hlta":
            raise InputError("a trained model is ARTM, not hlta; leave one of the two out")
        if "topics" in values:
            raise InputError("a trained model has its own topics; leave that setting out")
        levels = read_levels(trained)
        counts = [level.hidden.count(False) for level in levels]
        try:
            cls(topics=tuple(counts))
        except InputError as error:
            found = ", ".join(map(str, counts))
            raise InputError(f"the trained levels have {found} topics, but {error}") from error
        habits = {
            "weighting": "counts",
            "background": any(levels[0].hidden),
            "collocations": "none",
        }
        settings = cls.of({**habits, **values, "topics": counts})
        return msgspec.structs.replace(settings, trained=levels)

    def stored(self) -> dict[str, Any]:
        """As plain values, which `of` reads back."""
        regularizers = [
            each if type(each) in get_args(BuiltIn) else {"kind": _OWN_CLASS, "name": each.name}
            for each in self.regularizers
        ]
        fields = {**msgspec.structs.asdict(self), "regularizers": regularizers}
        del fields["trained"], fields["scheduler"]
        values: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(fields))
        return values


def gather(config: Config, options: Mapping[str, Any]) -> dict[str, Any]:
    """The settings of a file or mapping, overridden by those options that are not None."""
    if isinstance(config, str | PathLike):
        try:
            config = tomllib.loads(Path(config).read_text(encoding="utf-8-sig"))
        except (OSError, ValueError) as error:
            raise InputError(f"{config}: {getattr(error, 'strerror', error)}") from error
    return {**(config or {}), **{key: value for key, value in options.items() if value is not None}}


def _refuse_artm_settings(given: Mapping[str, Any]) -> None:
    usual = Recipe()
    for name in sorted(set(Recipe.__struct_fields__) - _OF_EVERY_MODEL):
        if given.get(name, getattr(usual, name)) != getattr(usual, name):
            raise InputError(f"{name} is a setting of ARTM; hlta has its own, under [tree]")


def _regularizer(value: object, number: int) -> Regularizer:
    if isinstance(value, Regularizer):
        return value
    if isinstance(value, Mapping) and value.get("kind") == _OWN_CLASS:
        raise InputError(
            f"this index was trained with your own regularizer, {value.get('name')}; "
            "give the regularizers again"
        )
    regularizer: Regularizer = _convert(value, BuiltIn, f".regularizers[{number}]")
    return regularizer


def _convert(values: object, kind: Any, place: str) -> Any:
    try:
        return msgspec.convert(values, kind)
    except msgspec.ValidationError as error:
        problem, _, path = str(error).partition(" - at `$")
        where = (place + path.rstrip("`")).lstrip(".")
        if wrong := re.search(r"(?:unknown field `|value ')(.*)[`']", problem):
            close = difflib.get_close_matches(wrong[1], list(_known_words()), 1)
            problem = f'unknown {"key" if "field" in problem else "value"} "{wrong[1]}"'
            problem += f'; did you mean "{close[0]}"?' if close and close != [wrong[1]] else ""
        raise InputError(f"settings{f', {where}' if where else ''}: {problem}") from error


def _known_words() -> Iterator[str]:
    structs: list[type[msgspec.Struct]] = [Settings, Growth, TreeRecipe, *get_args(BuiltIn)]
    for struct in structs:
        yield str(struct.__struct_config__.tag or "")
        for field in msgspec.structs.fields(struct):
            yield field.name
            yield from (choice for choice in get_args(field.type) if isinstance(choice, str))


def _plain(value: Any) -> object:
    """Accept NumPy's numbers and arrays, and ranges."""
    if isinstance(value, range):
        return list(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise InputError(f"settings: a {type(value).__name__} is not a valid value")
