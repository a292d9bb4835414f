import pytest

from topicarta.errors import InputError
from topicarta.index import Index

TEXTS = {
    "war": "Many soldiers die in a war, and the general's son came home from the battle in pain.",
    "virus": "The US studies AIDS and COVID-19 with programs that are written in C++ by doctors.",
    "gene": "The BRCA1 gene was studied on Apollo 11, and it aids us in our work on covid19.",
    "haus": "Die Häuser in der Stadt sind alt, und die Katze war den ganzen Tag auf dem Dach.",
    "cheval": "Les chevaux boivent l'eau de la rivière, et le fermier mange son repas dans le pré.",
    "місто": "У великих містах України діти щодня їздять до школи трамваєм або автобусом.",
    "книга": "Децата четат книгите в градината, а учителката им разказва за старата къща.",
    "сеть": "Учёные обучают нейронные сети на больших компьютерах, которые стоят в институте.",
    "किताब": "बच्चे पुस्तकालय में किताबों को पढ़ते हैं और शिक्षक उनकी मदद करते हैं।",
    "مدرسة": "يذهب الأطفال إلى المدرسة في الصباح ويلعبون في الحديقة بعد الدروس.",
    "zh": "我们在北京大学研究人工智能，小猫整天在屋顶上睡觉。",
    "ja": "私は東京で機械学習を研究していて、昨日は寿司を食べました。",
}
COPIES = 4


def records(texts):
    return [
        {"id": f"{name}-{n}", "title": str(n), "text": text}
        for name, text in texts.items()
        for n in range(COPIES)
    ]


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    with Index.build([records(TEXTS)], tmp_path_factory.mktemp("babel") / "index") as built:
        yield built


def found(index, query):
    return {hit.id.partition("-")[0] for hit in index.search(query).hits}


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        *[(name, name) for name in ("haus", "cheval", "місто", "книга", "сеть", "किताब", "مدرسة")],
        ("soldier ", "war"),
        ("war ", "war"),
        ("son ", "war"),
        ("soldiers die ", "war"),
        ("die Katzen ", "haus"),
        ("eau ", "cheval"),
        ('"die Katze war"', "haus"),
        ("Katze -war", "haus"),
        ("人工智能", "zh"),
        ("北京", "zh"),
        ("猫", "zh"),
        ('"研究人工智能"', "zh"),
        ("機械学習", "ja"),
        ("「機械学習」", "ja"),
        ("寿司を食べる", "ja"),
        ("US ", "virus"),
        ("AIDS ", "virus"),
        ("C++", "virus"),
        *[(typed, "virus gene") for typed in ("COVID-19", "covid19", "covid ", "covid 19 ")],
        *[(typed, "gene") for typed in ("Apollo-11", "apollo11", "BRCA1", "brca ")],
    ],
)
def test_a_short_query_finds_its_forms_in_every_language(index, query, expected):
    assert found(index, query) == set(expected.split())


@pytest.mark.parametrize(
    ("query", "marked"),
    [
        ("haus ", "Häuser"),
        ("人工智能", "人工智能"),
        ("猫", "猫"),
        ("機械学習", "機械学習"),
        ("किताब ", "किताबों"),
        ("C++", "C++"),
    ],
)
def test_snippets_mark_the_word_as_it_is_written(index, query, marked):
    snippet = index.search(query).hits[0].fragments
    assert "".join(run.text for run in snippet if run.match) == marked


def test_typos_are_corrected_in_any_language(index):
    assert index.search("chevuax ").suggestion.strip() == "chevaux"
    assert not index.search("Häusern ").suggestion


def test_names_are_words_of_the_texts_and_no_stop_words(index):
    parts = {part for topic in index.topics() for part in topic.name.split(", ")}
    idle = {"the", "die", "der", "und", "les", "son", "до", "на", "في", "में", "हैं", "我们", "の"}
    assert parts.isdisjoint(idle)
    assert max(map(len, parts)) <= 24


@pytest.mark.parametrize("name", ["haus", "місто", "ja"])
def test_an_upload_is_read_as_the_collection_was(index, name):
    analysis = index.analyze(TEXTS[name])
    assert analysis.similar[0].id.startswith(name)
    assert analysis.suggested_tags
    assert all(tag in TEXTS[name] for tag in analysis.suggested_tags if name == "ja")


def test_an_added_source_brings_its_language(tmp_path):
    english, german = (
        {name: TEXTS[name] for name in names} for names in (["war", "virus"], ["haus"])
    )
    with Index.build({"english": records(english)}, tmp_path / "index") as index:
        index.add({"german": records(german)})
        assert (found(index, "Haus "), found(index, "war ")) == ({"haus"}, {"war"})


def test_a_set_language_stays_with_the_index(tmp_path):
    with Index.build(
        {"a": records({"a": "Häuser", "b": "Bäume"})}, tmp_path / "i", language="de"
    ) as index:
        index.add({"b": records({"c": "Kindern"})})
        assert (found(index, "Baum "), found(index, "Kinder ")) == ({"b"}, {"c"})
        with pytest.raises(InputError, match="language is fixed"):
            index.add({"c": ["chevaux"]}, language="fr")


def test_a_wrong_language_is_named_beside_the_right_ones(tmp_path):
    with pytest.raises(InputError, match=r'unknown language "german".* de, '):
        Index.build([records(TEXTS)], tmp_path / "index", language="german")
