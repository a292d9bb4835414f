"""A small made-up library with a planted hierarchy: four subjects of three themes each."""

import json
import random

import pytest

SUBJECTS = {
    "astronomy": (
        "telescope sky astronomer observatory light universe",
        {
            "planets": "planet orbit moon crater atmosphere volcano ring probe",
            "stars": "star supernova fusion helium dwarf neutron luminosity giant",
            "galaxies": "galaxy spiral cluster redshift quasar halo nebula expansion",
        },
    ),
    "cooking": (
        "recipe kitchen cook flavour dish salt",
        {
            "baking": "flour dough oven yeast bread butter pastry sugar",
            "soups": "soup broth onion carrot ladle lentil pepper celery",
            "grilling": "grill charcoal steak marinade skewer smoke sauce sausage",
        },
    ),
    "music": (
        "melody musician concert rhythm song audience",
        {
            "orchestras": "orchestra violin conductor symphony cello oboe overture baton",
            "jazz": "jazz saxophone trumpet improvisation swing quartet club blues",
            "opera": "opera soprano tenor aria libretto chorus costume baritone",
        },
    ),
    "government": (
        "government citizen policy minister nation law",
        {
            "elections": "election ballot voter candidate campaign poll party turnout",
            "courts": "court judge jury verdict appeal lawyer witness trial",
            "taxes": "tax budget revenue deficit income treasury debt pension",
        },
    ),
}
FILLER = "the of and with a in is about for this".split()  # noqa: SIM905


def make_library(per_theme=30, seed=0):
    """Records whose `id` is subject/theme/number, so that tests know the truth."""
    rng = random.Random(seed)
    records = []
    for subject, (shared, themes) in SUBJECTS.items():
        for theme, own in themes.items():
            words = own.split() * 2 + shared.split() * 2 + FILLER
            for number in range(per_theme):
                sentences = [" ".join(rng.choices(words, k=9)).capitalize() for _ in range(6)]
                records.append(
                    {
                        "id": f"{subject}/{theme}/{number}",
                        "title": " ".join(rng.sample(own.split(), 3)).capitalize(),
                        "text": ". ".join(sentences) + ".",
                        "tags": [subject, theme],
                        "author": f"The {subject} desk",
                        "url": f"https://example.org/{theme}/{number}",
                    }
                )
    return records


def write_jsonl(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def library_file(tmp_path_factory):
    return write_jsonl(tmp_path_factory.mktemp("sources") / "library.jsonl", make_library())


@pytest.fixture(scope="session")
def library_path(tmp_path_factory, library_file):
    """The folder of an index of the library, with 4 topics and 12 subtopics. Do not change it."""
    from topicarta.index import Index

    path = tmp_path_factory.mktemp("indexes") / "library"
    Index.build([library_file], path, topics=(4, 12)).close()
    return path


@pytest.fixture(scope="session")
def library(library_path):
    from topicarta.index import Index

    with Index.open(library_path) as index:
        yield index
