"""The titles that files state for themselves."""

import re

# What programs put in the title when the author gave none.
_NO_TITLE = re.compile(
    r"untitled.*|unknown|microsoft (word|powerpoint) - .*|word document|powerpoint presentation"
    r"|презентация powerpoint|slide 1|.*\.(docx?|pptx?|rtf|dvi|tex|pdf|odt|indd)",
    re.IGNORECASE,
)


def own_title(*candidates: str) -> str:
    """Return the first that an author chose."""
    titles = filter(None, map(str.strip, candidates))
    return next((title for title in titles if not _NO_TITLE.fullmatch(title)), "")
