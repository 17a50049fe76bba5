"""How far to trust a class, in figures and in sentences."""

from collections.abc import Sequence

import numpy as np

from lexsem.nouns.labels import ClassLabels, describe_missing
from lexsem.nouns.questions import MIN_SAMPLE, SAMPLE_EVERY, ClassState
from lexsem.nouns.records import Trust


def trust(state: ClassState, members: int, held_out_ranks: Sequence[int], ranked: int) -> Trust:
    """`held_out_ranks` are the seeds', among the `ranked` most frequent entries."""
    labels, given = state.labels, int(np.sum(state.own == 1))
    said_yes = sum(labels.judged.values())
    record = Trust(
        meaning=_meaning(labels),
        labels_from=_labels_from(labels),
        entries=len(state.freq),
        members=members,
        given=given,
        found=members - given,
        seeds=sum(labels.seeds.values()),
        judged_yes=said_yes,
        judged_no=len(labels.judged) - said_yes,
        missing=labels.missing,
        held_out_ranks=list(held_out_ranks),
        median_rank=int(np.median(held_out_ranks)) if len(held_out_ranks) > 1 else None,
        precision=state.precision(),
        summary=[],
    )
    record["summary"] = _sentences(record, ranked, int(state.member[:ranked].sum()))
    return record


def _meaning(labels: ClassLabels) -> str:
    definition = labels.definition
    if definition.meaning:
        return definition.meaning
    if definition.in_wordnet:
        return f"what WordNet has under {', '.join(definition.lexfiles + definition.roots)}"
    seeds = [noun for noun, member in labels.seeds.items() if member]
    return f"things like {', '.join(seeds[:5])}"


def _labels_from(labels: ClassLabels) -> str:
    parts = {
        f"{len(labels.drawn):,} nouns drawn from WordNet, for training only": labels.drawn,
        f"{len(labels.seeds):,} terms that you listed": labels.seeds,
        f"{len(labels.judged):,} of your answers": labels.judged,
    }
    return "; ".join(text for text, found in parts.items() if found)


def _sentences(record: Trust, ranked: int, frequent_members: int) -> list[str]:
    sentences = [
        f"Of {record['members']:,} members, {record['given']:,} were given and"
        f" {record['found']:,} found."
    ]
    if record["median_rank"]:
        ranks = record["held_out_ranks"]
        inside = sum(rank <= frequent_members for rank in ranks)
        sentences.append(
            f"Each left out in turn, the seeds have a median rank of {record['median_rank']:,}"
            f" among the {ranked:,} most frequent entries, and {inside} of {len(ranks)} rank within"
            " the class."
        )
    if found := record["precision"]:
        sentences.append(
            f"You judged a random sample of {found['judged']} found members, and"
            f" {found['estimate']:.0%} were right (95% interval: {found['low']:.0%} to"
            f" {found['high']:.0%})."
        )
    elif record["found"] >= MIN_SAMPLE:
        sentences.append(
            f"One question in {SAMPLE_EVERY} is about a random member. Precision is given once"
            f" {MIN_SAMPLE} members of that sample are judged."
        )
    if record["missing"]:
        sentences.append(f"The corpus lacks {describe_missing(record['missing'])}.")
    return sentences
