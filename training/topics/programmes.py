"""Makes up documents of many kinds from the two sources, with known boundaries."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from captionseg.document import Document
from training.topics.captioning import Captioner, perform
from training.topics.sources import Sources, Topic
from training.topics.voice import Voice

_MOST_SENTENCES = 170


def _excerpt(topic: Topic, typical: float, headless: float, random: Random) -> Topic:
    """Its first sentences or, so that a topic need not open like an article, later ones."""
    sentences = topic.sentences
    length = max(1, round(typical * random.lognormvariate(0, 0.45)))
    if len(sentences) > 2 and random.random() < headless:
        first = random.randint(1, max(len(sentences) - length, min(len(sentences) - 2, 2)))
        # Sometimes the opening comes later, as when a speaker leads up to the point.
        sentences = sentences[first:] + (sentences[:first] if random.random() < 0.3 else [])
    return Topic(sentences[:length], topic.nouns)


def _headless(random: Random) -> float:
    return random.choice([0, 0, 0, 0.3, 0.6, 1])


def _topic_count(random: Random) -> int:
    return random.randint(2, 5) if random.random() < 0.3 else random.randint(6, 30)


def bulletin(sources: Sources, random: Random) -> list[Topic]:
    typical, headless = random.choice([2.5, 4, 4, 5, 6, 9, 30]), _headless(random)
    stories = random.sample(sources.stories, _topic_count(random))
    return [_excerpt(story, typical, headless, random) for story in stories]


def themed_bulletin(sources: Sources, random: Random) -> list[Topic]:
    """Stories from one field, which share much of their vocabulary."""
    typical, headless = random.choice([4, 6, 9, 30, 30]), _headless(random)
    similar = random.choice(sources.similar_stories.tolist())
    chosen = random.sample(similar, min(_topic_count(random), 12, len(similar)))
    return [_excerpt(sources.stories[index], typical, headless, random) for index in chosen]


def article(sources: Sources, random: Random) -> list[Topic]:
    sections = random.choice(sources.articles)
    return sections[1:] if random.random() < 0.15 else sections


def rearranged_article(sources: Sources, random: Random) -> list[Topic]:
    """Sections and sentences meet new neighbours, so that no real join is learnt by heart."""
    lead, *sections = random.choice(sources.articles)
    if random.random() < 0.5:
        random.shuffle(sections)
    kept = random.uniform(0.6, 1)
    topics = []
    for section in (lead, *sections):
        first, *rest = section.sentences
        rest = [sentence for sentence in rest if random.random() < kept]
        topics.append(Topic([first, *rest], section.nouns))
    return topics


def lecture(sources: Sources, random: Random) -> list[Topic]:
    """Sections of related articles, often long ones."""
    similar = sources.similar_articles[random.randrange(len(sources.articles))].tolist()
    chosen = random.sample(similar, min(_topic_count(random), 12, len(similar)))
    power, headless = random.choice([0, 1, 2, 3]), _headless(random)
    topics = []
    for index in chosen:
        sections = sources.articles[index][1:]
        section = random.choices(sections, [len(s.sentences) ** power for s in sections])[0]
        topics.append(_excerpt(section, 60, headless, random))
    return topics


def series(sources: Sources, random: Random) -> list[Topic]:
    """Each topic runs over several sections, whose shifts are small beside those between topics."""
    similar = sources.similar_articles[random.randrange(len(sources.articles))].tolist()
    pool = similar if random.random() < 0.75 else range(len(sources.articles))
    typical, headless = random.choice([10, 16, 25, 40]), random.choice([0.5, 1, 1])
    topics = []
    for index in random.sample(pool, min(random.randint(3, 10), len(pool))):
        sections = sources.articles[index]
        sentences = [sentence for section in sections for sentence in section.sentences]
        topics.append(_excerpt(Topic(sentences, sections[0].nouns), typical, headless, random))
    return topics


def agenda(sources: Sources, random: Random) -> list[Topic]:
    """Each item makes several related points, and only the items are topics."""
    typical, headless = random.choice([3, 5, 8, 12]), _headless(random)
    news = random.random() < 0.6
    topics = []
    for _ in range(random.randint(3, 10)):
        count = random.randint(1, 4)
        if news:
            story = random.randrange(len(sources.stories))
            related = [story, *sources.similar_stories[story].tolist()]
            points = [sources.stories[index] for index in related[:count]]
        else:
            points = random.choice(sources.articles)[-count:]
        first, *further = (_excerpt(point, typical, headless, random) for point in points)
        topics += [first, *(replace(point, continues=True) for point in further)]
    return topics


def long_reports(sources: Sources, random: Random) -> list[Topic]:
    """Long topics of both sources, on unrelated subjects."""
    return [single_topic(sources, random)[0] for _ in range(random.randint(2, 8))]


def single_topic(sources: Sources, random: Random) -> list[Topic]:
    topics = sources.stories if random.random() < 0.6 else random.choice(sources.articles)
    candidates = random.choices(topics, k=random.choice([1, 3, 10]))
    return [max(candidates, key=lambda topic: len(topic.sentences))]


KINDS: dict[Callable[[Sources, Random], list[Topic]], float] = {
    bulletin: 21,
    themed_bulletin: 8,
    article: 36,
    rearranged_article: 24,
    lecture: 7,
    series: 8,
    agenda: 15,
    long_reports: 4,
    single_topic: 28,
}


def make_document(sources: Sources, random: Random) -> Document:
    kind = random.choices(list(KINDS), list(KINDS.values()))[0]
    topics = kind(sources, random)
    while len(topics) > 1 and sum(len(topic.sentences) for topic in topics) > _MOST_SENTENCES:
        topics = topics[:-1]
    noise = [noun for story in random.choices(sources.stories, k=10) for noun in story.nouns]
    signposted = random.random() < (0.75 if kind is agenda else 0.05)
    told = Voice.at_random(random, signposted=signposted).tell(topics, random)
    return perform(Captioner.at_random(random).caption(told, noise, random), random)
