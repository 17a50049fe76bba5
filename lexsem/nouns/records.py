"""What lexsem says about classes and entries. Each record is a plain dict, and so is JSON."""

from typing import Any, Literal, NotRequired, TypedDict

# Where evidence comes from.
CORPUS, SPELLING, WORDNET, KNOWLEDGE, ENCODER = SOURCES = (
    *("corpus", "spelling", "wordnet"),
    *("knowledge", "encoder"),
)

# Where a label came from: the user's list, the user's later answer, or WordNet.
Origin = Literal["seed", "judged", "wordnet"]


class Queries(TypedDict):
    """A context or a relation, as it was counted."""

    name: str
    group: str
    queries: list[str]


class Missing(TypedDict):
    """A term that was typed and does not occur, with the entries that are spelt most like it."""

    term: str
    nearest: list[str]


class TaskSummary(TypedDict):
    nouns: int  # that have a label
    assumed_non_members: int
    missing: int
    missing_nouns: list[str]


class ClassScores(TaskSummary):
    """Precision, recall and F1 weigh members and non-members by their numbers."""

    accuracy: float
    precision: float
    recall: float
    f1: float
    members: dict[str, float]
    non_members: dict[str, float]
    false_negatives: float
    false_positives: float


class NounScores(TypedDict):
    """The content of metrics.json. The paper's method adds its analyses."""

    accuracy: float
    f1: float
    classes: dict[str, ClassScores]
    missing: int
    method: str
    marked_only: NotRequired[dict[str, Any]]
    gain: NotRequired[dict[str, Any]]
    gain_by_frequency: NotRequired[dict[str, Any]]
    borderline: NotRequired[dict[str, Any]]
    shared_cues: NotRequired[dict[str, float]]
    contexts: NotRequired[list[dict[str, Any]]]


class ClassSummary(TaskSummary):
    """Of a trained class."""

    members: int
    share: float  # of members among the frequent entries
    share_from: str


class ClassRecord(ClassSummary):
    """All that a model keeps of a class besides its weights and labels."""

    meaning: str
    lexfiles: list[str]
    roots: list[str]
    given_share: float | None
    not_found: list[Missing]
    held_out_ranks: list[int]


class Precision(TypedDict):
    """Of the members that the model found, by a random sample that the user judged."""

    estimate: float
    low: float
    high: float
    judged: int


class Trust(TypedDict):
    meaning: str
    labels_from: str
    entries: int
    members: int
    given: int
    found: int
    seeds: int
    judged_yes: int
    judged_no: int
    missing: list[Missing]
    held_out_ranks: list[int]
    median_rank: int | None
    precision: Precision | None
    summary: list[str]  # the same in sentences


class Change(TypedDict):
    came: list[str]
    went: list[str]
    members: int


class LexiconSummary(TypedDict):
    corpus: str
    model: str  # the identity of the model that made it
    nouns: int
    left_out: int
    classes: dict[str, dict[str, int]]  # entries by class and decision
    definitions: dict[str, dict[str, list[str]]]  # the lexfiles and roots of WordNet's classes
    trust: dict[str, Trust]
    changes: dict[str, Change]  # since the lexicon that this one replaced; the first few of each
    changed: dict[str, tuple[int, int]]  # how many came, and how many went


class StoredAnswer(TypedDict):
    probability: float
    decision: str
    labelled: bool
    cues: list[str]
    against: list[str]
    sources: dict[str, float]


class StoredEntry(TypedDict):
    """A row of a lexicon."""

    noun: str
    form: str
    freq: int
    classes: dict[str, StoredAnswer]


class Candidate(TypedDict):
    noun: str
    freq: int
    probability: float
    decision: str
    label: bool | None
    origin: Origin | Literal[""]


class Cue(TypedDict):
    cue: str
    gloss: str
    source: str
    weight: float  # in log-odds
    has_lines: bool


class Evidence(Candidate):
    supporting: list[Cue]
    opposing: list[Cue]
    sources: dict[str, float]  # what each adds to the log-odds, against an average entry
    shares: dict[str, float]  # the same without their signs, summing to 1


class Started(TypedDict):
    name: str
    used: list[str]
    missing: list[Missing]


class Judgement(TypedDict):
    time: str
    noun_class: str
    noun: str
    answer: str
