"""The made-up library, as BigARTM's users would have it."""

import csv

from tests.support.library import SUBJECTS


def write_vowpal(path, records):
    def line(record):
        words = record["text"].lower().replace(".", "")
        author = record["author"].replace(" ", "_")
        return (
            f"{record['id']} |@text {words} |@author {author} |@tags {record['tags'][1].title()}\n"
        )

    path.write_text("".join(map(line, records)), encoding="utf-8")
    return path


def write_csv(path, table, label=lambda token: [token]):
    """A table of Φ, as `get_phi().to_csv()` writes it."""
    tokens = sorted({token for weights in table.values() for token in weights})
    rows = [[*label(t), *(weights.get(t, 0) for weights in table.values())] for t in tokens]
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([[*[""] * len(label("")), *table], *rows])
    return path


def planted_tables():
    """Φ of the subjects and of the themes, each as {topic: {token: weight}}."""
    subjects, themes = {}, {}
    for subject, (shared, own) in SUBJECTS.items():
        subjects[subject] = dict.fromkeys(" ".join([shared, *own.values()]).split(), 1)
        themes |= {name: dict.fromkeys(f"{shared} {own[name]}".split(), 1) for name in own}
    return subjects, themes
