import pytest

from support.cli import invoke, run
from support.sudokus import sudoku, verdicts


def test_files_folders_text_and_a_pipe_make_one_stream(tmp_path):
    (tmp_path / "week" / "extra").mkdir(parents=True)
    for name in ("one", "week/day10", "week/day2", "week/extra/sunday", "week/.hidden"):
        (tmp_path / name).write_text(sudoku("unique", id=name))
    (tmp_path / "week" / "README.md").write_text("The puzzles of the week.")
    ran = run(
        "check", "one", "week", sudoku("none"), "-", "--json", input=sudoku("none"), cwd=tmp_path
    )
    names = [record["id"] for record in ran.records]
    assert names == ["one", "week/day2", "week/day10", "week/extra/sunday", 5, 6]


@pytest.mark.parametrize(
    "name",
    [
        "puzzle.txt",
        "puzzles",
        "2024/12/25.json",
        "my puzzles.sdk",
        "17",
        r"C:\puzzles\2024\7.txt",
        "[new] puzzles.txt",
        "long/" * 20 + "a.txt",
    ],
)
def test_a_mistyped_name_is_no_such_file_before_any_work(name):
    ran = invoke("check", sudoku("unique"), name)
    assert ran == (2, "", f"Error: {name}: no such file or folder\n")


@pytest.mark.parametrize("text", ['{"kind": "sudoku"', "1.3." * 20, "1 2\n3", "https://a.example/"])
def test_a_faulty_puzzle_is_not_taken_for_a_name(text):
    ran = invoke("check", text)
    assert ran.status == 2
    assert "the text" in ran.err
    assert "no such file" not in ran.err


def test_empty_input_is_refused(tmp_path):
    (tmp_path / "empty").touch()
    (tmp_path / "folder").mkdir()
    for ran in (
        invoke("check", tmp_path / "empty"),
        invoke("check", tmp_path / "folder"),
        invoke("check", ""),
        run("check", "-"),
    ):
        assert (ran.status, ran.out) == (2, "")
        assert ran.err.startswith("Error")


def test_a_bad_entry_is_placed_and_the_others_still_run(tmp_path):
    (tmp_path / "a").write_text("\n".join(map(sudoku, ["unique", "invalid", "none"])))
    (tmp_path / "b").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\xff")
    (tmp_path / "c").write_text(sudoku("unique"))
    ran = invoke("check", tmp_path, "--json")
    assert verdicts(ran.records) == list(
        enumerate(["unique", "invalid", "none", "invalid", "unique"], 1)
    )
    assert ran.status == 2
    assert "a, line 2" in ran.err


def test_among_several_files_a_puzzle_without_an_id_is_known_by_its_place(tmp_path):
    for name in ("monday", "tuesday"):
        (tmp_path / name).write_text(sudoku("unique"))
    assert f"{tmp_path / 'tuesday'}, line 1: unique" in invoke("check", tmp_path).out
    record = invoke("check", tmp_path, "--json").records[1]
    assert (record["id"], record["place"]) == (2, f"{tmp_path / 'tuesday'}, line 1")
