from concurrent.futures import ThreadPoolExecutor

import pytest

from lexsem.errors import LexsemError
from lexsem.nouns.judgements import JudgementFile


def standing(file):
    return [(row["noun_class"], row["noun"], row["answer"]) for row in file.standing()]


def test_later_rows_overrule_earlier_ones_and_each_action_can_be_undone(tmp_path):
    file = JudgementFile(tmp_path)
    assert (file.standing(), file.undo()) == ([], None)
    states = [[]]
    for action in [
        ("FOOD", ["rice", "sour cream"], "seed"),
        ("FOOD", ["stone"], "yes"),
        ("TOOL", ["stone"], "yes"),
        ("FOOD", ["stone"], "no"),
        ("TOOL", ["stone"], "withdrawn"),
        ("FOOD", [""], "removed"),
    ]:
        file.add(*action)
        states.append(standing(file))
    seeds = [("FOOD", "rice", "seed"), ("FOOD", "sour cream", "seed")]
    assert states[4] == [*seeds, ("TOOL", "stone", "yes"), ("FOOD", "stone", "no")]
    assert states[5:] == [[*seeds, ("FOOD", "stone", "no")], []]
    for expected in reversed(states[:-1]):
        before = file.path.read_bytes()
        assert file.undo()
        assert standing(file) == expected and file.path.read_bytes().startswith(before)


def test_undo_in_one_class_leaves_the_others(tmp_path):
    file = JudgementFile(tmp_path)
    file.add("FOOD", ["rice"], "yes")
    file.add("TOOL", ["axe"], "yes")
    assert file.undo("FOOD")["noun"] == "rice"
    assert standing(file) == [("TOOL", "axe", "yes")]


def test_a_writer_that_is_killed_at_any_byte_loses_no_earlier_answer(tmp_path):
    file = JudgementFile(tmp_path)
    file.add("FOOD", ["rice"], "yes")
    first = len(file.path.read_bytes())
    file.add("FOOD", ["crème"], "no")
    whole = file.path.read_bytes()
    for size in range(len(whole) + 1):
        file.path.write_bytes(whole[:size])
        kept = [("FOOD", "rice", "yes")] if size >= first - 1 else []
        kept += [("FOOD", "crème", "no")] if size >= len(whole) - 1 else []
        assert standing(file) == kept
        file.add("FOOD", ["nut"], "yes")
        assert standing(file) == [*kept, ("FOOD", "nut", "yes")]


def test_two_writers_lose_nothing(tmp_path):
    def write(name):
        for at in range(25):
            JudgementFile(tmp_path).add(name, [f"noun{at}"], "yes")

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(write, ["A", "B"]))
    assert len(JudgementFile(tmp_path).standing()) == 50


def test_a_file_that_an_editor_saved(tmp_path):
    file = JudgementFile(tmp_path)
    file.path.write_bytes("\ufeffTime\tClass\tNoun\tAnswer\r\n\r\nx\tfood\trice\tYes".encode())
    assert standing(file) == [("FOOD", "rice", "yes")]
    file.path.write_text("x\tFOOD\trice\tyes\nx\tFOOD\tnut\tperhaps\n")
    with pytest.raises(LexsemError, match="line 2: a row is"):
        file.standing()
