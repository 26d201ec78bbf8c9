"""The examples in the README, the docs and the model cards run, and print what they show."""

import re
import shlex

import pytest

from .support import EXAMPLES, ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("model_cards/*.md"))]


def blocks(page):
    return re.findall(r"^```(python|console)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name)
def test_examples_run(page, command, capsys, tmp_path, monkeypatch, request):
    if any(re.search(r"kg-en(?!-compact)|amr\b|check\(|catalogue", code) for _, code in blocks(page)):
        request.getfixturevalue("with_backbones")
    (tmp_path / "examples").symlink_to(EXAMPLES)
    monkeypatch.chdir(tmp_path)
    for language, code in blocks(page):
        if language == "python":
            exec(code, {})
            printed = capsys.readouterr().out
            assert printed and all(line in printed.splitlines() for line in re.findall(r"^# (?!::)(.*)", code, re.M))
        for line, shown in re.findall(r"^\$ (?:\./run )?hf-graph2text (.*)\n((?:(?!\$).*\n)*)", code, re.M):
            status, output, error = command(*shlex.split(line))
            assert status == 0, error
            assert output == shown or not shown


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M) if anchor else [""]
        assert target.exists() and anchor in [re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings]
