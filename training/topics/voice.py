"""Retells written topics as a newsreader, a lecturer or a blogger might.

The sources are all formal prose. A network that saw only that would take any other wording for a
boundary, or for none.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from training.topics import phrases
from training.topics.sources import Sentence, Topic

FILLERS = ["えー", "えーと", "あの", "あのー", "まあ", "その", "なんか", "ちょっと", "やっぱり"]

_POLITE = [
    (re.compile(f"{plain}$"), polite)
    for plain, polite in [
        ("(であった|だった)", "でした"),
        ("(である|(?<![んい])だ)", "です"),
        ("なかった", "ませんでした"),
        ("(?<=[いれき])ない", "ません"),
        ("(?<=[はがも])ない", "ありません"),
        ("(?<=[あなまかわよ])った", "りました"),
        ("行った", "行いました"),
        ("(?<=[しれめえけせげべてきみ])た", "ました"),
        ("(?<=[てで]い)た", "ました"),
        ("する", "します"),
        ("(?<=[いれめえけせげべてき])る", "ます"),
        ("る", "ります"),
        ("(?<=[い言行])う", "います"),
        ("(?<=[一-鿿ァ-ー])", "です"),
    ]
]
_CLAUSE_ENDS = [
    (re.compile(f"{joining}、$"), final)
    for joining, final in [
        ("(?<=[たるいだ])(が|ため|ので|ものの|ところ|ほか)", ""),
        ("おり", "いる"),
        ("(?<=あ|な)り", "る"),
        ("(?<=[しれめえけ])て?", "た"),
        ("って", "った"),
        ("で", "だ"),
    ]
]
_POLITE_TAILS = [
    "んです",
    "んですね",
    "わけです",
    "そうです",
    "ということです",
    "と思います",
    "のです",
]
_CASUAL_TAILS = [
    "んだ",
    "よね",
    "らしい",
    "んだよ",
    "みたい",
    "って",
    "かな",
    "と思う",
    "のだ",
    "んだけど",
]
_DATE = re.compile(r"(午[前後])?[0-9０-９]+[年月日時分]")


@dataclass(frozen=True)
class Voice:
    """One document's habits. Each number is the chance of it at each opportunity."""

    dateless: bool = False
    polite: bool = False
    tails: float = 0
    questions: float = 0
    openings: float = 0
    habit: float = 0
    """Of opening a topic in the same words as the others."""
    point_openings: float = 0
    """Of announcing a further point as if it were a topic."""
    false_openings: float = 0
    closings: float = 0
    greetings: float = 0
    links: float = 0
    asides: float = 0
    fillers: float = 0
    full_stops: float = 0
    """Of ending the sentence at a comma: spoken sentences are short."""
    omissions: float = 0
    ellipsis: float = 0
    """Of leaving out a phrase whose word has been said already, as speech does."""

    @classmethod
    def at_random(cls, random: Random, *, signposted: bool) -> "Voice":
        """A signposted voice announces nearly every topic."""
        dateless = random.random() < 0.45
        if not signposted and random.random() < 0.48:
            return cls(dateless)

        def sometimes(share: float, most: float) -> float:
            return random.uniform(0, most) if random.random() < share else 0

        brief = random.random() < 0.5
        return cls(
            dateless,
            polite=random.random() < 0.8,
            tails=sometimes(0.6, 0.6),
            questions=sometimes(0.4, 0.25),
            openings=random.uniform(0.85, 1.1) if signposted else sometimes(0.55, 1),
            point_openings=sometimes(0.6, 0.8),
            habit=random.uniform(0, 1.2),
            false_openings=sometimes(0.3, 0.04),
            closings=sometimes(0.35, 0.6),
            greetings=sometimes(0.6, 1),
            links=sometimes(0.7, 0.45),
            asides=sometimes(0.5, 0.4),
            fillers=sometimes(0.25, 0.12),
            full_stops=brief * sometimes(0.9, 0.9),
            omissions=brief * sometimes(0.8, 0.5),
            ellipsis=brief * sometimes(0.8, 0.9),
        )

    def tell(self, topics: list[Topic], random: Random) -> list[list[Sentence]]:
        usual = _opening(random)
        told: list[list[Sentence]] = []
        for topic in topics:
            if not topic.continues:
                told.append([])
            told[-1] += self._tell(topic, usual, random)
        while random.random() < 0.6 * self.greetings:
            told[0].insert(0, _say(phrases.GREETINGS, topics[0].nouns[:8], random))
        if random.random() < self.greetings:
            told[-1].append(_say(phrases.FAREWELLS, topics[-1].nouns, random))
        return told

    def _tell(self, topic: Topic, usual: str, random: Random) -> list[Sentence]:
        told: list[Sentence] = []
        openings = self.openings * (self.point_openings if topic.continues else 1)
        for sentence in self._shorten(topic.sentences, random):
            sentence = self._reword(sentence, random)
            if random.random() < (self.false_openings if told else openings):
                form = usual if not told and random.random() < self.habit else _opening(random)
                opening = _say([form], topic.nouns if told else topic.nouns[:10], random)
                told += [opening + sentence] if form.endswith("、") else [opening, sentence]
            elif told and random.random() < self.links:
                told.append(_say(phrases.LINKS, topic.nouns, random) + sentence)
            else:
                told.append(sentence)
            while random.random() < self.asides:
                told.append(_say(phrases.ASIDES, topic.nouns, random))
        if random.random() < self.closings:
            told.append(_say(phrases.CLOSINGS, topic.nouns[:8], random))
        return told

    def _shorten(self, sentences: list[Sentence], random: Random) -> Iterator[Sentence]:
        said: set[str] = set()
        for *body, last in sentences:
            kept: Sentence = []
            for phrase in body:
                repeated = len(phrase[0]) > 1 and phrase[0] in said
                said.add(phrase[0])
                if self.dateless and _DATE.search("".join(phrase)):
                    continue
                stops = kept and phrase[-1] == "、" and random.random() < self.full_stops
                if stops and (ended := _rewrite("".join(phrase), _CLAUSE_ENDS)):
                    yield [*kept, (ended, "。")]
                    kept = []
                elif random.random() >= (self.ellipsis if repeated else self.omissions):
                    kept.append(phrase)
            yield [*kept, last]

    def _reword(self, sentence: Sentence, random: Random) -> Sentence:
        *body, last = sentence
        if self.fillers:
            body = [
                (random.choice(FILLERS), *phrase) if random.random() < self.fillers else phrase
                for phrase in body
            ]
        if last[-1] != "。":
            return [*body, last]
        ending = "".join(last[:-1])
        if random.random() < self.tails and ending.endswith(("た", "る", "い", "う")):
            ending += random.choice(_POLITE_TAILS if self.polite else _CASUAL_TAILS)
        elif self.polite:
            ending = _rewrite(ending, _POLITE) or ending
        asks = random.random() < self.questions
        return [
            *body,
            (ending, random.choice(["か。", "か?", "?", "ね。", "よ!"]) if asks else "。"),
        ]


def _say(choices: list[str], nouns: list[str], random: Random) -> Sentence:
    subject = random.choice(nouns)
    for noun in random.choices(nouns, k=random.choice([0, 0, 1, 1, 2, 3])):
        subject += random.choice(["", *phrases.JOINTS]) + noun
    text = random.choice(choices).format(subject)
    return [(part,) for part in re.split("(?<=、)", text) if part]


def _opening(random: Random) -> str:
    turn = random.choice(phrases.TURNS) if random.random() < 0.82 else ""
    if turn.endswith("。") or (turn.endswith("、") and random.random() < 0.45):
        return turn
    return turn + random.choice(phrases.ANNOUNCEMENTS)


def _rewrite(text: str, endings: list[tuple[re.Pattern[str], str]]) -> str | None:
    return next((old.sub(new, text) for old, new in endings if old.search(text)), None)
