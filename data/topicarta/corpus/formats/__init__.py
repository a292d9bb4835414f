"""The file formats, by suffix. A reader raises `InputError` with the cause of a failure."""

from topicarta.corpus.formats.table import FORMATS, Bags, Format, Records, Single, format_of

__all__ = ["FORMATS", "Bags", "Format", "Records", "Single", "format_of"]
