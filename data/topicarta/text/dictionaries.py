"""simplemma's dictionaries. Each is unpacked once, and kept in the user's cache directory."""

import os
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

import msgspec
from platformdirs import user_cache_path

if TYPE_CHECKING:
    from simplemma.strategies import DefaultStrategy, RulesStrategy


@cache
def lemmatizer() -> "DefaultStrategy":
    """On tries: as dicts, the larger languages take seconds and hundreds of megabytes to load."""
    from simplemma.strategies import DefaultStrategy
    from simplemma.strategies.dictionaries import TrieDictionaryFactory

    return DefaultStrategy(dictionary_factory=TrieDictionaryFactory(cache_max_size=64))


@cache
def rules() -> "RulesStrategy":
    """Endings, for the words that a dictionary lacks."""
    from simplemma.strategies import RulesStrategy

    return RulesStrategy()


def has_dictionary(name: str) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return name in SUPPORTED_LANGUAGES


@cache
def english_lemmas() -> dict[str, str]:
    """In lower case. English is small enough for a dict, which is the quickest to look up."""
    from importlib.metadata import version

    path = user_cache_path("topicarta") / f"english-{version('simplemma')}.msgpack"
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.msgpack.decode(path.read_bytes(), type=dict[str, str])
    from simplemma.strategies import DefaultDictionaryFactory

    entries = list(DefaultDictionaryFactory().get_dictionary("en").items())
    lemmas = {form.lower(): lemma.lower() for form, lemma in entries if form == form.capitalize()}
    lemmas |= {form: lemma.lower() for form, lemma in entries if form.islower()}
    with suppress(OSError):  # A cache that cannot be written only costs time.
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(f".{os.getpid()}")
        draft.write_bytes(msgspec.msgpack.encode(lemmas))
        draft.replace(path)
    return lemmas
