"""Runs the examples of the manual that are in Python, after the commands that make their files."""

import re
import subprocess
from pathlib import Path

MANUAL = Path(__file__).parents[2] / "docs" / "statistics.md"


def test_the_lines_for_each_reader_work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    section = MANUAL.read_text().split("## Store and read millions of rows")[1]
    section = section.split("\n## ")[0]
    for command in re.findall(r"^\$ (.*)", section, re.MULTILINE):
        subprocess.run(command, shell=True, check=True, capture_output=True)
    names = {}
    exec(re.search(r"```python\n(.*?)```", section, re.DOTALL)[1], names)  # noqa: S102
    verdicts = list(names["frame"]["verdict"])
    assert len(verdicts) == 30000 and "unknown" in verdicts
    assert verdicts == names["table"]["verdict"].to_list()
    assert verdicts == [row[0] for row in names["rows"].select("verdict").fetchall()]
    assert len(names["polars"].read_parquet("big.parquet")) == 30000
    hardest = names["boardsift"].solve_files("hardest.csv", columns="nodes")
    assert len(hardest["nodes"]) == 10 and min(hardest["nodes"]) >= 1
