"""Runs the examples of the manual, each by itself."""

import re
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1]
PAGES = [PACKAGE / "README.md", PACKAGE.parents[1] / "docs" / "python.md"]
EXAMPLES = [code for page in PAGES for code in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)]
(LEARNER,) = (code for code in EXAMPLES if "ratings" in code)


@pytest.mark.parametrize("index", [index for index, code in enumerate(EXAMPLES) if code != LEARNER])
def test_an_example_runs_and_prints_what_its_comments_say(index, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(EXAMPLES[index], {})  # noqa: S102
    printed = capsys.readouterr().out.splitlines()
    assert printed and set(re.findall(r"# prints (.*)", EXAMPLES[index])) <= set(printed)


def test_the_learner_gets_stronger():
    names = {}
    exec(LEARNER, names)  # noqa: S102
    first, *_, last = names["ratings"]
    assert last.interval[0] > first.interval[1] + 200
