"""What happened while a source was read, apart from its documents."""

import logging
from dataclasses import dataclass, field

logger = logging.getLogger(__name__)

_SKIPS_SHOWN = 5


@dataclass(frozen=True)
class Skip:
    """A file or record that gave no document."""

    location: str
    cause: str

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

    def log(self, source: str, size: int) -> None:
        """Log the summary, then the first few skips and the notices as warnings."""
        fields = [role if role == name else f'{role} from "{name}"' for role, name in self.taken]
        logger.info(
            "Read %s from %s%s%s",
            counted(size, "document"),
            source,
            f" ({', '.join(fields)})" if fields else "",
            f"; skipped {len(self.skipped):,}" if self.skipped else "",
        )
        for skip in self.skipped[:_SKIPS_SHOWN]:
            logger.warning("Skipped %s", skip)
        if len(self.skipped) > _SKIPS_SHOWN:
            logger.warning("Skipped %s more in %s", f"{len(self.skipped) - _SKIPS_SHOWN:,}", source)
        for notice in self.notices:
            logger.warning("%s", notice)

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
