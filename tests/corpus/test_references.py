import io

from hypothesis import given
from hypothesis import strategies as st

from topicarta.corpus import Fields
from topicarta.corpus.formats.bibtex import read_bibtex
from topicarta.corpus.formats.ris import read_ris
from topicarta.errors import InputError

RIS = """Provider: a library

TY  - JOUR
T1  - Tides
A1  - Müller, Z.
A1  - Ode, A.
N2  - The sea rises
twice a day.
KW  - sea, salt
KW  - moon; sun
PY  - 2024/03/02/spring
UR  - https://example.org/tides
ER  -

TY  - BOOK
TI  - Owls
AB  - They hunt.
AB  - At night.
DA  - Feb 1
PY  - 2023
"""
BIBTEX = r"""@string{sea = "The sea"} @string{sea = "The sea"}
@article{tides,
  Title = {Tides of the {M}oon: semi\hyphen diurnal}, subtitle = {a \emph{note}},
  author = {M{\"u}ller, Z. and
            Ode, A.},
  abstract = {Up 40% in R&D, by $\alpha$ waves},
  keywords = {sea, moon}, year = 2024, month = mar, url = {https://example.org/~tides}
}
@book{broken, title = {Never closed,
@book{tides, title = sea, date = {2020-05/2021}}
"""


def described(reading):
    return [(d.title, d.text, d.author, d.tags, d.date, d.url) for d in reading.documents]


def test_ris_is_read_under_old_and_new_tags_to_its_last_unfinished_record(read):
    assert described(read("a.ris", RIS.replace("\n", "\r\n").encode("utf-8-sig"))) == [
        (
            *("Tides", "The sea rises twice a day.", "Müller, Z.; Ode, A."),
            *(("sea, salt", "moon", "sun"), "2024-03-02", "https://example.org/tides"),
        ),
        ("Owls", "They hunt.\n\nAt night.", "", (), "2023", ""),
    ]


def test_ris_that_was_pasted_from_a_page_is_read_alike(read):
    pasted = RIS.replace("  - ", "\xa0\xa0– ")
    assert described(read("a.ris", pasted)) == described(read("a.ris", RIS))


def test_bibtex_becomes_plain_text_and_a_broken_entry_is_the_only_loss(read):
    reading = read("a.bib", BIBTEX)
    assert described(reading) == [
        (
            *("Tides of the Moon: semi-diurnal: a note", "Up 40% in R&D, by α waves"),
            *("Müller, Z.; Ode, A.", ("sea", "moon"), "2024-03", "https://example.org/~tides"),
        ),
        ("The sea", "", "", (), "2020-05", ""),
    ]
    assert [skip.location for skip in reading.skipped] == ["a.bib, line 9"]


def test_references_without_abstracts_are_read_by_their_titles(read):
    assert read("a.ris", "TY  - JOUR\nTI  - Owls\nER  - ").documents[0].title == "Owls"
    assert read("a.bib", "@book{a, title={Owls}}").documents[0].title == "Owls"


LINES = st.sampled_from([*RIS.splitlines(), "ZZ  - odd", "UR  - a; b", "DA  - 2020", "  "])


@given(st.lists(LINES))
def test_any_ris_lines_give_one_outcome_for_each_reference(lines):
    content = "\n".join(["TY  - JOUR", *lines])
    found = list(read_ris(io.BytesIO(content.encode()), Fields()))
    assert len(found) == content.count("TY  - ")
    assert all(isinstance(record, dict | InputError) for _, record in found)


@given(st.lists(st.sampled_from([r"\frac", r"\href", r"\emph{a}", "$", "%", "~", r"\"", " ", "x"])))
def test_no_latex_loses_an_entry_or_the_words_before_it(pieces):
    content = f"@book{{a, title = {{Owls {''.join(pieces)} }}}}"
    [(_, record)] = read_bibtex(io.BytesIO(content.encode()), Fields())
    assert record["title"].startswith("Owls")
