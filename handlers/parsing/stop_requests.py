"""Whether a sentence speaks both of texts and of ending them, however it is put.

Each language is tried apart, since one's word for "stop" is another's for "already".
"""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

_NEAR = 6  # words
_MOST_WORDS = 80


class _Words(NamedTuple):
    """Lists with spaces between, in which a star stands for any ending. Accents don't matter."""

    ceasing: str
    unsubscribing: str
    writing: str
    messages: str
    negations: str
    forbidding: str  # the negations that can open an order: "don't write"
    wishing: str
    any_more: str
    mishaps: str  # of a complaint that texts don't come, or an excuse for sending none
    game: str  # what else a player may want stopped


_LANGUAGES = (
    _Words(
        "stop stopping quit cease enough discontinue disable",
        "unsubscrib*",
        "text texting txt message messaging contact contacting send sending write writing",
        "texts texted txts messages messaged msgs notifications contacted",
        "no not dont never",
        "dont never",
        "want wish need rather prefer mind please",
        "more anymore again longer further",
        "get getting got receiving received arriv* coming see understand cant cannot didnt why",
        "card cards guess* ranking laugh*",
    ),
    _Words(
        "deja dejar deje dejen dejes parar paren basta detener deten detengan cancela cancelar cancelen",
        "desuscrib*",
        "escrib* mandes mande manden mandar* envies envie envien enviar* contactes",
        "mensaje* textos",
        "no nunca",
        "no nunca",
        "quiero deseo prefiero favor",
        "más",
        "llega* llegó recibo recibí entiendo puedo",
        "carta cartas reír*",
    ),
    _Words(
        "pare parem parar chega cancela cancelar cancele",
        "descadastr*",
        "escrev* mande mandem manda mandar envie enviem envia enviar",
        "mensagem mensagens torpedos",
        "não nunca",
        "não nunca",
        "quero desejo prefiro favor",
        "mais",
        "chegou chegam chegando recebo recebi recebendo entendi consigo posso",
        "carta cartas rir",
    ),
    _Words(
        "aufhör* aufhoer* hör hört hören stopp* schluss abstellen einstellen",
        "abmelden abbestellen",
        "schreib* anschreiben schick* sende* kontaktier*",
        "nachricht*",
        "nicht kein* nie",
        "nicht",
        "will möchte bitte",
        "mehr",
        "bekomme bekommen kommt kommen angekommen verstehe kann warum",
        "karte karten lachen",
    ),
    _Words(
        "arrêt* cesse* stoppe* assez",
        "désabonn* désinscri*",
        "écri* envoie envoy* contacte*",
        "message messages texto textos",
        "ne n pas",
        "ne n",
        "veux voudrais souhaite merci plaît svp stp",
        "plus",
        "reçois reçu comprends peux pourquoi",
        "carte cartes rire",
    ),
    _Words(
        "smett* basta interromp*",
        "disiscriv*",
        "scriv* mandar* mandate* inviar* inviate* contatta*",
        "messaggio messaggi",
        "non niente",
        "non",
        "voglio vorrei desidero favore",
        "più",
        "ricevo ricevuto arriva* capisco riesco so perché",
        "carta carte ridere",
    ),
    _Words(
        "хватит перестан* прекрат* останов* отключ*",
        "отписат* отпишите",
        "пиши* писать присыла* отправля* шли шлите слать",
        "смс* сообщени* рассылк*",
        "не никаких",
        "не",
        "хочу надо нужно пожалуйста",
        "больше",
        "приход* пришл* получаю понимаю знаю могу почему",
        "карт* смеят*",
    ),
    _Words(
        "досить годі перестан* припин* зупин* вимкн*",
        "відписат* відпишіть",
        "пиши пишіть писати надсила* відправля*",
        "смс* повідомлен* розсилк*",
        "не жодних",
        "не",
        "хочу треба потрібно ласка",
        "більше",
        "надход* приход* прийшл* отримую розумію знаю можу чому",
        "карт* смія*",
    ),
    _Words(
        "berhenti hentikan setop",
        "unreg",
        "kirim* mengirim* hubungi menghubungi",
        "pesan",
        "jangan tidak tak nggak gak",
        "jangan",
        "mau ingin usah tolong mohon",
        "lagi",
        "masuk dapat bisa mengerti kenapa",
        "kartu tertawa ketawa",
    ),
)


def speaks_of_ending_texts(sentence: str) -> bool:
    # An opening "No," answers something else, and the French "m'écrire" is two words.
    plain = re.sub(r"^\W*\w{2,3}\s*,", "", _plain(sentence))
    said = re.findall(r"\w+", re.sub(r"(?<=\w\w)['’ʼ]", "", plain))[:_MOST_WORDS]
    return any(_does_in(language, said) for language in _LANGUAGES)


def _does_in(words: _Words, said: list[str]) -> bool:
    def places(*lists: str) -> list[int]:
        return [at for at, word in enumerate(said) if _pattern(" ".join(lists)).fullmatch(word)]

    texts = places(words.writing, words.messages, words.unsubscribing, "sms")
    if not texts or places(words.game):
        return False
    negations, mishaps = places(words.negations), places(words.mishaps)
    if ceasing := places(words.ceasing, words.unsubscribing):
        # Not "don't stop", "I can't stop" or "why did the texts stop".
        meant = [at for at in ceasing if not _follows([at], negations, 2) and not _follows([at], mishaps, _NEAR)]
        return any(abs(at - text) <= _NEAR for at in meant for text in texts)
    if not (_follows(texts, negations, _NEAR) or _follows(negations, texts, _NEAR)):
        return False
    if wishes := places(words.wishing):
        return not mishaps or _follows(wishes, negations, 2) or _follows(negations, wishes, 3)
    return not mishaps and bool(places(words.any_more) or _follows(places(words.writing), places(words.forbidding), 2))


def _follows(later: list[int], earlier: list[int], within: int) -> bool:
    return any(0 < one - other <= within for one in later for other in earlier)


@cache
def _pattern(listed: str) -> re.Pattern[str]:
    return re.compile("|".join(_plain(listed).replace("*", r"\w*").split()))


def _plain(text: str) -> str:
    """Without case or accents. Scripts stay apart, or the Russian for "not" would be the English "he"."""
    return "".join(char for char in unicodedata.normalize("NFKD", text.lower()) if not unicodedata.combining(char))
