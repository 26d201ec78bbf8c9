"""The page of `--html`, in a browser."""

import json

import pytest
from playwright.sync_api import expect

from hf_graph2text import Graph
from hf_graph2text.faithfulness.report import Report
from hf_graph2text.kinds import kind_named
from hf_graph2text.language.lexicon import Lexicon

from .support import EXAMPLES

MARKUP = "</script><script>window.ran=1</script><img src=x onerror=window.ran=1><!--"


@pytest.fixture
def show(browser):
    page, troubles = browser.new_page(offline=True), []
    page.on("pageerror", lambda error: troubles.append(error))
    page.on("request", lambda request: request.is_navigation_request() or troubles.append(request.url))
    yield lambda path: page.goto(path.as_uri()) and page
    page.close()
    assert troubles == []


def test_the_worst_comes_first_and_a_node_lights_its_words(command, show, tmp_path):
    rows = [{"id": "good", "triples": [["Ida 😀 Reed", "birthPlace", "Oslo"]]}, {"id": "broken", "triples": []}]
    rows += [{"id": MARKUP, "triples": [[MARKUP, MARKUP, "Wales"], ["Wales", "capital", "Cardiff"]]}]
    (tmp_path / "g.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (tmp_path / "h.txt").write_text(
        f"Ida 😀 Reed was born in Oslo.\n\n{MARKUP} is in Wales, by Bath.\n", encoding="utf-8"
    )
    options = ["--hypotheses", tmp_path / "h.txt", "--html", tmp_path / "r.html", "--on-error", "skip"]
    assert command("check", tmp_path / "g.jsonl", *options)[0] == 0
    page = show(tmp_path / "r.html")
    expect(page.locator("h2 span:first-child")).to_have_text(["broken", MARKUP, "good"])
    expect(page.locator(".node.missing text")).to_have_text(["Cardiff"])
    expect(page.locator(".text").first).to_have_text(f"{MARKUP} is in Wales, by Bath.")
    expect(page.locator(".text mark").last).to_have_text("Bath")
    expect(page.locator("#summary")).to_contain_text("1with missing nodes")
    page.locator(".node", has_text="Oslo").hover()
    expect(page.locator(".mention.lit")).to_have_text(["Oslo"])
    assert page.evaluate("window.ran") is None


def test_generate_writes_the_page_beside_its_texts(command, show, tmp_path):
    status, output, _ = command("generate", EXAMPLES / "triples.jsonl", "--html", tmp_path / "r.html")
    assert status == 0
    assert sorted(show(tmp_path / "r.html").locator(".text").all_text_contents()) == sorted(output.splitlines())


def test_of_2000_graphs_only_those_in_sight_are_drawn(show, tmp_path):
    report, verdict = Report(), {"missing": [], "doubtful": [], "unsupported": []}
    for number in range(2000):
        graph = Graph.from_triples([("Pier", "length", number), ("Pier", "twin", "Pier")])
        report.add(
            graph, f"Pier is {number} long.", verdict | {"score": number / 2000}, kind_named("triples"), Lexicon()
        )
    report.write(tmp_path / "r.html")
    page = show(tmp_path / "r.html")
    expect(page.locator("article")).to_have_count(2000)
    page.locator("article").last.scroll_into_view_if_needed()
    expect(page.locator("article").last.locator(".node text")).to_have_text(["Pier", "1999"])
    assert page.locator(".drawing svg").count() < 60
