import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from topicarta.text import Languages, is_content, is_stop_word, split_words, term_of
from topicarta.text.alphabets import CODES
from topicarta.text.detection import detect
from topicarta.text.languages import UNKNOWN
from topicarta.text.segments import segment, unsegment
from topicarta.text.terms import language_named

ENGLISH = "The old soldier told his son that the war had brought nothing but pain to the town."
GERMAN = "Die Kinder spielten im Garten, und die Katze war den ganzen Tag auf dem Dach."
FRENCH = "Le boulanger vend son pain le matin, et les enfants jouent dans la cour de l'école."
SENTENCES = {
    "en": ENGLISH,
    "de": GERMAN,
    "fr": FRENCH,
    "es": "Los niños juegan en el jardín mientras sus padres preparan la cena para la familia.",
    "ru": "Дети играли в саду, а кошка весь день спала на крыше старого дома.",
    "uk": "Діти гралися в саду, а кішка цілий день спала на даху старого будинку.",
    "bg": "Децата играеха в градината, а котката спа цял ден на покрива на старата къща.",
    "ar": "يلعب الأطفال في الحديقة بينما تنام القطة على سطح البيت القديم طوال اليوم.",
    "hi": "बच्चे बगीचे में खेल रहे थे और बिल्ली पूरे दिन पुराने घर की छत पर सोती रही।",
    "zh": "孩子们在花园里玩耍，小猫整天在老房子的屋顶上睡觉。",
    "ja": "子供たちは庭で遊び、猫は一日中古い家の屋根で寝ていました。",
}


def codes_of(texts, sources=None, known=UNKNOWN):
    return detect(lambda row, length: texts[row][:length], sources or [""] * len(texts), known)[1]


def subjects(text, code):
    languages = Languages((code,))
    words = split_words(languages.segment(text))
    return [word for word in words if is_content(languages.reader(code)(word))]


def test_each_document_has_its_own_language():
    assert codes_of(list(SENTENCES.values())) == list(SENTENCES)


def test_a_text_too_short_to_tell_follows_its_source():
    texts, sources = [ENGLISH, "Hotel", GERMAN, "Hotel", ""], ["a", "a", "b", "b", "b"]
    assert codes_of(texts, sources) == ["en", "en", "de", "de", "de"]


def test_a_short_text_goes_to_the_language_that_has_its_words():
    assert codes_of([ENGLISH, ENGLISH, GERMAN, "die Katze", "war and pain"])[3:] == ["de", "en"]


def test_a_source_of_short_texts_is_read_as_one():
    assert set(codes_of(["die Katze", "der Garten", "auf dem Dach", "und Kinder"])) == {"de"}


def test_a_half_translated_text_has_the_stop_words_of_both_languages():
    [*_, code] = codes_of([ENGLISH, GERMAN, f"{ENGLISH} " * 4 + f"{GERMAN} " * 3])
    assert code == "en+de"
    read = Languages(("en", "de")).reader(code)
    assert all(is_stop_word(read(word)) for word in ("the", "und", "die"))
    assert [read("soldiers"), read("Kindern")] == ["soldier", "kind"]


def test_a_set_language_is_not_questioned():
    assert codes_of([ENGLISH, FRENCH], known=Languages(("de",), is_closed=True)) == ["de", "de"]


def test_a_large_source_of_one_language_is_only_sampled():
    read = []
    detect(lambda row, _: read.append(row) or ENGLISH, [""] * 20_000, UNKNOWN)
    assert len(read) <= 2000


def test_an_english_collection_loads_nothing_for_other_languages():
    program = f"""
import sys
from topicarta.corpus import Document
from topicarta.corpus.collection import Collection
from topicarta.text.dictionaries import lemmatizer
Collection.of([Document.of({ENGLISH + " Gödel's café has ΛCDM and αβγδ."!r})])
assert not lemmatizer.cache_info().currsize
assert not {{"pymorphy3", "rjieba", "tinysegmenter"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True, timeout=120)


@pytest.mark.parametrize(
    ("code", "forms"),
    [
        ("de", "Haus Häuser Häusern häuser"),
        ("fr", "cheval chevaux"),
        ("fr", "eau l'eau d’eau eaux"),
        ("es", "ciudad ciudades"),
        ("it", "acqua dell'acqua"),
        ("uk", "місто містах містами"),
        ("bg", "книга книгите"),
        ("el", "βιβλίο βιβλίου"),
        ("hi", "किताब किताबों"),
        ("ar", "مدرسة المدرسة بالمدرسة مَدْرَسَة"),
    ],
)
def test_forms_of_a_word_share_a_term(code, forms):
    assert len({term_of(word, (code,)) for word in split_words(forms)}) == 1


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("en", "the war and his son die in pain", "war son die pain"),
        ("de", "Die Not der Welt war auf dem See", "Not Welt See"),
        ("fr", "Son but est de trouver l'or du monde", "but trouver l'or monde"),
        ("de", "der Computer of the Forschung", "Computer Forschung"),
        ("uk", "це світ та комп'ютер для computers", "світ комп'ютер computers"),
        ("en", "the слово и the книги", "слово книги"),
        ("hi", "भारत की राजधानी में किताबें हैं।", "भारत राजधानी किताबें"),
        ("ar", "وفي العالم هذا الحاسوب من البحث", "العالم الحاسوب البحث"),
        ("zh", "我们在北京研究人工智能和猫。", "北京 研究 人工智能 猫"),
        ("ja", "私は東京でコンピュータの研究をしています。", "東京 コンピュータ 研究"),
    ],
)
def test_stop_words_are_those_of_the_texts_own_language(code, text, expected):
    assert subjects(text, code) == expected.split()


@pytest.mark.parametrize("code", CODES)
def test_no_stop_list_has_a_subject(code):
    assert language_named(code).function_words.isdisjoint({"computer", "world", "research", "data"})


def test_names_hold_no_stop_word_of_any_language_present():
    languages = Languages(("en", "de", "fr", "zh"))
    assert not any(map(languages.is_nameable, ["und", "les", "die", "Haus und Hof", "我们的猫"]))
    assert all(map(languages.is_nameable, ["Häuser", "base de données", "人工智能", "US"]))


@pytest.mark.parametrize(
    ("forms", "spelling"),
    [(["l'école", "écoles"], "école"), (["Häusern", "Haus"], "Haus"), (["містами"], "містами")],
)
def test_names_keep_their_spelling(forms, spelling):
    languages = Languages(("ru", "uk", "fr", "de"))
    code = {"école": "fr", "Haus": "de", "містами": "uk"}[spelling]
    assert languages.spell(term_of(forms[0], (code,)), forms) == spelling


@given(st.text("機械学習の猫カメラー。a1"), st.booleans())
def test_segmenting_only_adds_spaces(text, is_japanese):
    assert segment(text, is_japanese).replace(" ", "") == text
    assert unsegment(segment(text, is_japanese)).replace(" ", "") == text


@given(
    st.text() | st.text("aİß'’ʼl-1/ \xadЇو ـَहि्ー猫の"),
    st.sampled_from(["de", "fr", "uk", "ar", "ja"]),
)
def test_any_text_is_read_in_any_language(text, code):
    languages = Languages((code, "en"))
    assert len(codes_of([text, ENGLISH, GERMAN])) == 3
    for word in split_words(languages.segment(text)):
        term = languages.reader(f"{code}+en")(word)
        assert term.split() == [term]
        assert is_content(term) in (True, False)
        assert languages.is_nameable(languages.spell(term, [word])) in (True, False)
