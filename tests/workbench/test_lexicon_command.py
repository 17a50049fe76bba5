import openpyxl

import lexsem
from lexsem.nouns.corrections import read_corrections


def test_a_spreadsheet_holds_text_and_its_corrections_come_back(cli, project, tmp_path):
    path = tmp_path / "food.xlsx"
    export = ("lexicon", "--tables", project.out, "--class", "food", "--members", "--output", path)
    assert not cli(*export).code
    book = openpyxl.load_workbook(path)
    by_noun = {row[0].value: row for row in book.active.iter_rows(min_row=2)}
    assert set(by_noun) == project.members
    assert by_noun["bread"][-1].value.startswith("=SUM(A1) </script>")
    assert {cell.data_type for row in by_noun.values() for cell in row} == {"s", "n"}
    by_noun["bread"][3].value = "no"
    book.save(path)
    assert [label for label in read_corrections(path) if not label.member] == [
        ("bread", "FOOD", False)
    ]
    assert "may hold your corrections" in cli(*export).err


def test_the_lexicon_command_ranks_a_class(cli, project):
    options = ("--class", "FOOD", "--min-freq", 5, "--tsv")
    lines = cli("lexicon", "--tables", project.out, *options).out.splitlines()
    probabilities = [float(line.split("\t")[2]) for line in lines[1:]]
    assert len(probabilities) == len(lexsem.read_lexicon(project.out, min_freq=5))
    assert probabilities == sorted(probabilities, reverse=True)
    assert len(cli("lexicon", "--tables", project.out, "--top", 3).out.splitlines()) == 4
