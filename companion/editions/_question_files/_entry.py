"""One question as its file gives it, before it is held to what a card can be."""

import html
import re
import unicodedata
from dataclasses import dataclass
from itertools import takewhile
from typing import Self

from companion._alphabet import undrawable
from companion._i18n import N_
from companion._reading import Flaw, fold, mend, quoted
from companion.editions._cells import scripted
from companion.editions._formula_guard import unguard
from companion.editions._workbooks import truth_words

_TRUTHS = {
    **dict.fromkeys(("verdadero", "verdadera", "cierto", "verdad", "true", "v", "t"), True),
    **dict.fromkeys(("falso", "falsa", "false", "f"), False),
}
# The dot and the star of a formula, a saltillo, Word's bullet and two style selectors.
_TWINS = {"\u22c5": "·", "\u2217": "*", "\ua78c": "\u02bc", "\uf0b7": "•", "\ufe0e": "", "\ufe0f": ""}
_SCRIPT = re.compile(r"<(sup|sub)>([^<>]{1,40})</\1>", re.IGNORECASE)
_BLOCKS = (
    r"p|br|hr|div|li|ul|ol|tr|td|th|tbody|h[1-6]|pre|blockquote|center|details|summary|section|article|d[ldt]"
)
_INLINE = (
    r"a|b|i|u|em|strong|span|font|code|tt|mark|small|big|sup|sub|ins|label|kbd|q|abbr|acronym|cite|var|samp|dfn"
    r"|wbr|nobr|meta|figure|figcaption|html|body|[ow]:\w+"
)
# «a<b y c>d» is no tag: one of a single letter needs a value, or a closing tag after it.
_TAG = re.compile(
    rf"</?(?:({_BLOCKS})|{_INLINE})(?:\s+[\w:-]+\s*=[^<>]*+|\s*/?|(?<=\w\w)\s[^<>]*+"
    r"|\s[^<>]*+(?=>(?s:.{0,500}?)</[abiupq]>))>|<!--(?s:(?!-->|<!--).)*+-->|<style\b[^<>]*+>[^<]*+</style>",
    re.IGNORECASE,
)
_PARAGRAPH = re.compile(
    r"\s*<(p|div|span|b|strong)\b[^<>]*>.+</\1>(?:\s|&nbsp;|<br ?/?>)*", re.IGNORECASE | re.DOTALL
)
_ABOUT_TAGS = re.compile(
    r"\b(?:x?html5?|xml|css|etiquetas?|tags?|markdown|backticks?|template (?:literal|string)s?)\b"
    r"|[ `'\"«]<\w+>[ ?,.`'\"»](?!.*</)",
    re.IGNORECASE,
)
# Code, bold type, italics and a link. Within code nothing else is formatting, and `__init__` is a name.
_MARKDOWN = re.compile(
    r"`(?P<code>[^`]{1,500})`|\\(_)|(?<![\w*\\])(?!_+(?:[a-z\d]+|[A-Z\d]+)_)"
    r"(?:(\*\*|__)([^\s*_](?:[^*]|\*(?!\*)){0,500}?)\3"
    r"|\*(?=[^\s*])([^*]{1,500})(?<! )\*|_(?=[^\W_])([^_]{1,500})(?<! )_)(?![\w*])"
    r"|(?<!!)\[([^][]{1,200})\]\(https?:[^ )]{1,500}\)"
)
_HINT = r"[^\w\s]{0,2} ?(?:pistas?|hints?|tip|ayuda|feedback|retroalimentaci[oó]n)(?: \d)? ?:"
HINT_BESIDE = re.compile(
    rf"(?<=\S) ?(?:[(\[]{_HINT}(?:[^][()]|\([^()]*+\))*+[)\]]?|(?<= )(?:[-–—]|//) {_HINT}.*)",
    re.IGNORECASE,
)
_MEDIA = re.compile(
    r"<(?:img|audio|video|iframe|table|math|svg)\b|@@PLUGINFILE@@|!\[[^\]]{0,200}\]\(|\[sound:", re.IGNORECASE
)
WHY = (
    r"explica[ct]i[oó]n|explanation|justifica[ct]i[oó]n|retroalimentaci[oó]n|feedback|rationale|raz[oó]n|reason"
    r"|fundament(?:o|aci[oó]n)|sustento|argumentaci[oó]n|por ?qu[eé]|why"
)
# A line that is about a question and no part of it.
EXTRA = re.compile(
    rf"[^\w¿]{{0,4}}(?:(?P<why>{WHY})(?: (?:general|breve|\w+ica|legal|de la respuesta))?"
    r"|pistas?|hints?|tips?|ayuda|(?:sub)?tema|topic|categor[ií]a|category"
    r"|unidad|materia|nivel|level|dificultad|difficulty|points?|puntos?|puntaje|tiempo|time|fuente|source|evidencia"
    r"|referencias?|references?|bibliograf[ií]a|notas?|notes?|comentarios?"
    r"|tags|tipo(?: de pregunta)?|type|id|autor)(?: \d)? ?(?:: ?|(?(why)$|(?!)))"
    r"|[(\[](?:valor:? )?[\d.,]+ ?(?:puntos?|pts?\.?|points?|marks?)[)\]]$",
    re.IGNORECASE,
)


class Styled(str):
    """A text with the `looks` that most of it has: bold type, a colour and the like."""

    looks: frozenset[str]

    def __new__(cls, text: str, looks: frozenset[str] = frozenset()) -> Self:
        styled = super().__new__(cls, text)
        styled.looks = looks
        return styled


@dataclass
class Entry:
    """`right` holds positions in `options`. With no options, `solution` is the answer.

    `unordered` options came with the right one apart, so their order means nothing. `looks` are those of
    each option. One with a flaw and no question is a stray line, or else the file's title.
    """

    row: int
    question: str
    options: tuple[str, ...] = ()
    right: tuple[int, ...] = ()
    solution: str = ""
    flaw: Flaw | None = None
    note: Flaw | None = None
    unordered: bool = False
    why: str = ""
    looks: tuple[frozenset[str], ...] = ()
    is_title: bool = False


def truth(text: str) -> bool | None:
    return _TRUTHS.get(text.casefold().strip(" ."))


def true_or_false(row: int, question: str, word: str, language: str) -> Entry:
    """In the language of `word`, if it has one."""
    if len(word := fold(word)) > 1 or word == "v":
        language = "en" if word in ("true", "false") else "es"
    return Entry(row, question, truth_words(language), (0 if truth(word) else 1,))


def is_markup(question: str) -> bool:
    """Whether tags in it and in its options are formatting, and not what it asks about."""
    return bool(_PARAGRAPH.fullmatch(question := question[:5000])) or not _ABOUT_TAGS.search(
        _TAG.sub(lambda tag: tag[0] * ("=" not in tag[0]), question)
    )


def untagged(text: str, *, keep: bool = True) -> str:
    """With `keep`, a text that is nothing but a tag stays as it is."""
    text = _SCRIPT.sub(
        lambda tag: scripted(html.unescape(tag[2]), "sub" if tag[1].lower() == "sub" else "super"), text
    )
    bare = _TAG.sub(lambda tag: " " * bool(tag[1]), text)
    return (
        text if keep and not re.sub(r"^\w[.)]", "", bare).strip() and len(_TAG.findall(text)) == 1 else bare
    )


def unformatted(text: str) -> str:
    if len(text) > 2000:  # Too long for a card, and slow to search.
        return text
    return _MARKDOWN.sub(lambda found: found["code"] or unformatted(found[found.lastindex or 0]), text)


def without_extras(cell: str) -> str:
    """Without a «Pista:» or the like on a later line."""
    first, *others = cell.split("\n")
    return "\n".join([first, *takewhile(lambda line: not EXTRA.match(line), others)]) if others else cell


def needs_a_picture() -> Flaw:
    return Flaw(N_("It needs a picture, a table or a sound, which a card cannot show; put it in words."))


def media_flaw(markup: str) -> Flaw | None:
    if re.search("<del>|</s(?:trike)?>|~~[^~ ][^~]*~~", markup):
        return Flaw(N_("Some of its words are struck out; delete them, or remove the line through them."))
    return needs_a_picture() if _MEDIA.search(markup) else None


def clean(text: str, *, markup: bool = False) -> str:
    text = HINT_BESIDE.sub("", mend(untagged(text) if markup else text))
    return text.translate({ord(sign): _likeness(sign) for sign in undrawable(text)})


def cell_text(cell: str, *, markup: bool = False) -> str:
    text = clean(without_extras(cell), markup=markup and "<" not in "".join(cell.split("`")[1::2]))
    return unguard(unformatted(text) if markup else text)


def _likeness(sign: str) -> str:
    """«°C» for «℃» and «m²» for «㎡»: what Unicode itself calls the same."""
    kind, *codes = unicodedata.decomposition(sign).split() or [""]
    if kind in ("<compat>", "<square>", "<wide>", "<noBreak>") or (kind == "<font>" and sign >= "\U0001d400"):
        return "".join(chr(int(code, 16)) for code in codes)
    return _TWINS.get(sign, sign)


def no_answer() -> Flaw:
    return Flaw(N_("No answer is marked as right; mark one."))


def none_of_them(answer: str) -> Flaw:
    sentence = N_("The answer {text} is none of its options; give the right one's letter or its text.")
    return Flaw(sentence, text=quoted(answer))


def two_minds(answer: str) -> Flaw:
    sentence = N_("The letter and the words of the answer {text} do not agree; correct one of the two.")
    return Flaw(sentence, text=quoted(answer))


def joined(line: str) -> Flaw:
    sentence = N_("The line {text} was joined to the answer above it; see that it belongs there.")
    return Flaw(sentence, text=quoted(line))


def no_options(answer: str) -> Flaw:
    sentence = N_("The answer {text} points to an option, but there are none; add them.")
    return Flaw(sentence, text=quoted(answer))
