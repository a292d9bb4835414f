"""What happened while a source was read, apart from its documents."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

logger = logging.getLogger(__name__)

_SKIPS_SHOWN = 5
_FILES_NAMED = 50
"""For each cause."""


@dataclass(frozen=True)
class Skip:
    """A file or record that gave no document."""

    location: str
    cause: str
    is_file: bool = field(default=False, compare=False)

    def __str__(self) -> str:
        return f"{self.location}: {self.cause}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


@dataclass
class Report:
    """Gathers what people should hear about a source."""

    skipped: list[Skip] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    taken: dict[tuple[str, str], None] = field(default_factory=dict)
    """Pairs of a role and the field that was read for it, in order of appearance."""

    def absorb(self, other: "Report") -> None:
        self.skipped += other.skipped
        self.notices += other.notices
        self.taken |= other.taken

    def log(self, source: str, size: int) -> None:
        """Log the summary, then what was skipped and the notices as warnings."""
        fields = list(self._fields_taken())
        logger.info(
            "Read %s from %s%s%s",
            counted(size, "document"),
            source,
            f" ({', '.join(fields)})" if fields else "",
            f"; skipped {len(self.skipped):,}" if self.skipped else "",
        )
        for line in self._skipped_files():
            logger.warning("Skipped %s", line)
        records = [skip for skip in self.skipped if not skip.is_file]
        for skip in records[:_SKIPS_SHOWN]:
            logger.warning("Skipped %s", skip)
        if len(records) > _SKIPS_SHOWN:
            logger.warning("Skipped %s more in %s", f"{len(records) - _SKIPS_SHOWN:,}", source)
        for notice in self.notices:
            logger.warning("%s", notice)

    def _fields_taken(self) -> Iterator[str]:
        names: dict[str, list[str]] = defaultdict(list)
        for role, name in self.taken:
            names[role].append(name)
        for role, own in names.items():
            yield role if own == [role] else f"{role} from " + " or ".join(f'"{x}"' for x in own)

    def _skipped_files(self) -> Iterator[str]:
        """Yield a line for each cause."""
        names: dict[str, list[str]] = defaultdict(list)
        for skip in self.skipped:
            if skip.is_file:
                names[skip.cause].append(skip.location)
        for cause, files in names.items():
            more = f" and {len(files) - _FILES_NAMED:,} more" if len(files) > _FILES_NAMED else ""
            yield f"{', '.join(files[:_FILES_NAMED])}{more}: {cause}"

    def why_empty(self, source: str) -> str:
        """Explain why a source gave no document at all."""
        if not self.skipped:
            return f"{source} has no documents: it is empty"
        if len(self.skipped) == 1:
            return str(self.skipped[0])
        lines = [str(skip) for skip in self.skipped[:_SKIPS_SHOWN]]
        if len(self.skipped) > _SKIPS_SHOWN:
            lines.append(f"and {len(self.skipped) - _SKIPS_SHOWN:,} more")
        return "\n  ".join([f"{source} has no readable documents:", *lines])
