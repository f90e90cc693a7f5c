import pytest

from wordlists import decency
from wordlists.build.packages import BUILD
from wordlists.decency import is_blocked, is_upsetting
from wordlists.languages import LANGUAGES
from wordlists.lexicon import ANSWER_LENGTHS, Lexicon, lexicon
from wordlists.storage import read_lines

COMPOUNDS = {
    "en": """
        fuckface cuntface cocksmoker slutbag twatwaffle dumbfucker shitforbrains ass-kisser
        gasthejews eatshit douchebag fatass shitlord cumslut kikelover titsucker pieceofshit fagboy
        gangrape whitepower killyourself
    """,
    "es": "hijodeputa comemierda gilipollas conchatumadre chupapollas pendejadas maricones",
    "fr": "sale-pute filsdepute niquetamère emmerdeur casse-couilles enculade grosconnard",
    "ru": """
        хуеплет долбоебина блядохуй ебанашка идинахуй пидорасина шлюходочь херосос черножопик
        членосос мудоеб спермоглот сучьяморда распиздос заебись хуй-знает однохуйственно глиномес
        педрила хайльгитлер
    """,
    "uk": "довбойоб розпиздяй ідинахуй хуєсос заїбав підарасина гівноїд чорножопий курва-мать",
    "de": """
        hurensohnkind fotzenknecht drecksnutte judenschwein pissnelke ziegenficker verpissdich
        siegheil riesenarschloch muschilecker missgeburten klugscheißer oberwichser mongokind
        scheißausländer hundesohn pissgesicht penislutscher drecksjude affenarsch
    """,
    "nl": """
        tyfushoer klootviool kankermongool schijtlijster kontneuker tyfuslijer kutzooi krijgdekanker
        paardenlul negerhoer kut-wijf tietenkop schapenneuker takkewijf droplul zeikwijf tyfuszooi
        vuilehoer kontlikker hangjezelfop kankerlijer kutauto straathoer
    """,
    "hu": """
        kurvaanyád seggnyaló buzigyerek lófasz pöcsfej köcsögbuzi öldmegmagad kibaszottul
        fostalicska faszverő kurva-anyád szopjle szarzsák niggerfej gecifej seggdugasz csicskageci
        puncinyaló elbaszott fingszag
    """,
    "it": "vaffanculo rompicoglioni figliodiputtana leccaculo pezzodimerda porcodio stronzate",
    "pt": "filhodaputa filho-da-puta caralhada bucetuda punheteiro",
}
INNOCENT = {
    "en": """
        scunthorpe assassin cocktail shiitake mishit wristwatch saltwater snigger swanky analysis
        classic cumulus dickens titanic grape therapist peacock cock-a-doodle-doo pussy-willow
        fukushima
    """,
    "es": "computadora disputa diputado cálculo pollo ampolla cono mariquita follaje vergel",
    "fr": "salopette députée dispute pique-nique unique orbite chiot chien pédestre",
    "ru": """
        оскорблять рубля страхуй застрахуйте колебание хлебать гребля скипидар херувим хохлома
        олеговна саговник межоперационный отчебучить употреблять небо учеба мандарин команда сукно
    """,
    "uk": "страхуй психує гімн гімнастика мандат мандарин херсон курвіметр нігерія їжа сукня",
    "de": """
        marschall barsch vorbeimarschieren tischlampe duschlampe schuhwichse muckefuck mongolei
        muschel minuten spastisch fuhre grafik kürbissuppe
        sahnegericht all-in-one-gerät
    """,
    "nl": """
        hoera hoek negeren negentien knikker schoen kankeronderzoek tyfus verbetering strontium
        pikzwart klooster shiitake
    """,
    "hu": """
        faszén szarvas szarka faszerkezet gyufaszál baszk basszus bábuzik tabuzik fosztogat kúra
        kurzus klotyó puffaszt szobaszőnyeg
        vámtarifaszám
    """,
    "it": "cazzuola cazzotto fico figura calcolo culla cultura negroni terrazza",
    "pt": "computador deputada disputa cuscuz curso enviado veado piranha porrada sapato",
}
UPSETTING = {
    "en": """
        incest suicidal slaughtered terrorists cocaine cancer moron brothel erection lynching
        holocaust methamphetamine tumour eskimo foreplay manslaughter abortion mutilate crap fetish
    """,
    "es": "incesto suicidio asesinos terrorista cocaína cáncer burdel tortura idiota",
    "fr": "inceste suicide terroriste cocaïne cancer bordel érection esclavage crétin",
    "ru": """
        инцест суицид убийцами террорист героин понос калека проститутка эрекция казнь гестапо моча
        сифилис труп заложник оргазм кретин резня передозировка блудница
    """,
    "uk": "інцест суїцид вбивцями терорист героїн повія труп кретин голодомор обстріл",
    "de": """
        inzest suizid folter nazis kot krüppel bordell erektion hinrichtung gestapo kotzen eskimo
        leiche sklaverei galgen demenz attentat amoklauf liliputaner sperma
    """,
    "nl": """
        incest moordenaar genocide heroine diarree kreupele bordeel erectie executie gestapo kotsen
        eskimo lijk slavernij galg dementie hakenkruis pooier sperma onthoofding
    """,
    "hu": """
        vérfertőzés gyilkos népirtás heroin hasmenés nyomorék bordély erekció kivégzés gestapo
        hányás cigányozás hulla rabszolga akasztófa demencia horogkereszt strici megfojt pénisz
    """,
    "it": "incesto suicidio assassino terrorista cocaina cancro bordello tortura idiota",
    "pt": "incesto suicídio terrorista cocaína câncer bordel escravidão cretino",
}
HARMLESS = {
    "en": """
        sextant skill skilled grape scrap heroine trampoline butter butterfly dumbbell butcher
        toadstool painkiller
    """,
    "es": "sexto año violín violeta matemáticas droguería mora cacao penique",
    "fr": "violon violet culotte analyse sextant baisser pissenlit cacao verger concombre",
    "ru": """
        героиня труппа работа парашют казна калина ссылка упорность стервятник пенистый ссадина рак
    """,
    "uk": "героїня трупа робота калина калій дупло секстант стратег повінь моргати",
    "de": """
        vergleichen schleichen unterbrechen lesbar terrasse tischlampe gasexplosion methoden
        flüstern kotelett pesto
    """,
    "nl": """
        spinazie azijn verrassen matrassen verbetering rendement knikker kaketoe lesboek harpenist
        stippel
    """,
    "hu": """
        homok parázs ribizli kakaó kakas hüvelykujj kombináció hidrogén drogéria aranyérem megölel
        morális
    """,
    "it": "sessanta anno violino penna barca tetto drogheria cacao nanna",
    "pt": "sexta análise picada transação coco cacau matagal",
}

each_language = pytest.mark.parametrize("code", LANGUAGES)


@each_language
def test_compounds_of_blocked_stems_are_blocked_and_upsetting(code):
    words = COMPOUNDS[code].split()
    assert [word for word in words if not is_blocked(code, word)] == []
    assert [word for word in words if not is_upsetting(code, word)] == []


@each_language
def test_the_whole_blocked_list_is_blocked(code):
    assert [word for word in lexicon(code).blocked if not is_blocked(code, word)] == []


@each_language
def test_innocent_words_that_hold_a_blocked_stem_are_not_blocked(code):
    assert [word for word in INNOCENT[code].split() if is_blocked(code, word)] == []


@each_language
def test_no_answer_and_no_word_that_a_correction_allows_is_blocked(code):
    words = [word for length in ANSWER_LENGTHS for word in lexicon(code).answers(length)]
    words += read_lines(BUILD / code / "allow.txt")
    assert [word for word in words if is_blocked(code, word)] == []


@each_language
def test_upsetting_words_are_marked(code):
    assert [word for word in UPSETTING[code].split() if not is_upsetting(code, word)] == []


@each_language
def test_harmless_words_that_hold_an_upsetting_stem_are_not_marked(code):
    assert [word for word in HARMLESS[code].split() if is_upsetting(code, word)] == []


@pytest.mark.parametrize(
    ("code", "word"),
    [("en", "incest"), ("ru", "убийство"), ("de", "folter"), ("nl", "kanker"), ("hu", "hulla")],
)
def test_an_upsetting_word_may_still_be_played(code, word):
    assert is_upsetting(code, word)
    assert not is_blocked(code, word)


@pytest.mark.parametrize(
    ("code", "typed"),
    [
        ("en", "Kill Yourself!"),
        ("en", "kill-your-self"),
        ("en", "big-cock-energy"),
        ("en", "f u c k"),
        ("en", "fu\u200bckface"),
        ("ru", "ХУЕПЛЁТ"),
        ("ru", "xyeплет"),
        ("de", "SCHEIẞKERL"),
    ],
)
def test_case_spaces_hyphens_and_look_alikes_hide_nothing(code, typed):
    assert is_blocked(code, typed)


def test_an_innocent_part_does_not_shield_the_rest_of_a_compound():
    assert is_blocked("en", "scunthorpecunt")
    assert is_upsetting("en", "skillmurder")


@pytest.mark.parametrize("typed", ["", " ", "-", "123", "🙂"])
def test_text_without_letters_has_no_label(typed):
    assert not any(is_upsetting(code, typed) for code in LANGUAGES)


def test_labelling_a_word_loads_no_large_list(monkeypatch):
    fresh = Lexicon(LANGUAGES["hu"])
    monkeypatch.setattr("wordlists.decency.lexicon", lambda code: fresh)
    assert not is_upsetting("hu", "alma")
    assert "blocked" in vars(fresh)
    assert not {"accepted", "chain"} & vars(fresh).keys()


def test_a_language_without_blocked_stems_blocks_no_word_by_them():
    assert not decency._compile([], {"ending": "s"}).search("apple")


@pytest.mark.parametrize(
    ("code", "word", "blocked"),
    [
        ("en", "FUUUCK", True),
        ("ru", "бляяядь", True),
        ("en", "cooool", False),
        ("de", "Schifffahrt", False),
    ],
)
def test_a_stretched_obscenity_is_blocked(code, word, blocked):
    assert is_blocked(code, word) is blocked
