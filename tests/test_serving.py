"""The server, as a process on this machine's own address, and its page in a browser."""

import asyncio
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
from playwright.sync_api import expect
from transformers import pipeline

from hf_graph2text.serving.batching import Batcher, QueueFull

from .support import EXAMPLES

PIER = [["Elder Pier", "location", "Oslo"]]
MARKUP = "<img src=x onerror=window.ran=1>"


@pytest.fixture
def no_network():
    """These tests connect to the server that they start."""


@pytest.fixture
def server():
    words = [sys.executable, "-m", "hf_graph2text", "serve", "--model", "kg-en-compact", "--port", "0"]
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(found[0] for line in process.stderr if (found := re.search(r"http://127.0.0.1:\d+", line)))
            with httpx2.Client(base_url=address, trust_env=False, timeout=120) as client:
                yield client, process
        finally:
            process.kill()


def test_requests_that_wait_are_one_round_and_a_full_queue_refuses():
    rounds, batcher = [], Batcher(most_items=5)

    def double(items):
        rounds.append(list(items))
        return [2 * item for item in items]

    async def ask():
        requests = [("a", double, [1, 2]), ("b", lambda items: 1 / 0, [3]), ("a", double, [4]), ("a", double, [5, 6])]
        return await asyncio.gather(*(batcher(*request) for request in requests), return_exceptions=True)

    # In a thread, since a browser's loop may be running in this one.
    with ThreadPoolExecutor() as threads:
        first, failed, third, refused = threads.submit(asyncio.run, ask()).result()
    assert (first, third, rounds, batcher.items) == ([2, 4], [8], [[1, 2, 4]], 0)
    assert isinstance(failed, ZeroDivisionError) and isinstance(refused, QueueFull)


def test_clients_get_the_pipelines_results_or_a_cause_and_sigterm_waits_for_them(server, toy_graphs):
    client, process = server
    graphs = [graph.triples for graph in toy_graphs[::6]]

    def generate(*inputs, **parameters):
        return client.post("/generate", json={"inputs": inputs, "parameters": parameters})

    with ThreadPoolExecutor(16) as threads:
        assert [reply.json()[0] for reply in threads.map(generate, graphs)] == pipeline("graph-to-text")(graphs)
    verdicts = client.post(
        "/check", json={"inputs": [PIER, PIER], "texts": ["Elder Pier is in Oslo.", "It is."]}
    ).json()
    assert [verdict["faithful"] for verdict in verdicts] == [True, False]
    assert "error" in generate(PIER, {"triples": []}, on_error="skip").json()[1]
    assert "/generate" in client.get("/openapi.json").json()["paths"]

    refusals = [
        (generate(PIER, {"triples": []}), 422, "input 2"),
        (generate("(a / b"), 422, "input 1"),
        (generate(PIER, templates=str(EXAMPLES / "templates.yaml")), 422, "templates"),
        (generate(PIER, do_sample=True), 422, "do_sample"),
        (generate(PIER, max_new_tokens=9999), 422, "limit"),
        (generate([["a", "p", str(n)] for n in range(2001)]), 422, "limit"),
        (client.post("/generate", content=b"{", headers={"content-type": "application/json"}), 422, "JSON"),
        (client.post("/check", json={"inputs": [PIER], "texts": []}), 422, "one text per graph"),
        (client.post("/generate", content=b" " * 1_000_001), 413, ""),
    ]
    assert [
        (r.status_code, r.text) for r, status, cause in refusals if r.status_code != status or cause not in r.text
    ] == []

    with ThreadPoolExecutor(1) as threads:
        long = threads.submit(generate, *[graph.triples for graph in toy_graphs] * 2)
        while not long.done() and not client.get("/health").json()["waiting"]:
            pass
        process.send_signal(signal.SIGTERM)
        assert len(long.result().json()) == 2 * len(toy_graphs)
    assert "Traceback" not in process.stderr.read()


def test_the_page_describes_a_file_and_checks_an_edit(server, browser):
    page, troubles, address = browser.new_page(), [], str(server[0].base_url)
    page.on("pageerror", lambda error: troubles.append(error))
    page.on("request", lambda request: request.url.startswith(address) or troubles.append(request.url))
    page.goto(address)
    page.fill("#source", f"subject,predicate,object\nElder Pier,location,Oslo\nElder Pier,motto,{MARKUP}")
    page.get_by_role("button", name="Write").click()
    expect(page.locator(".text")).to_contain_text(MARKUP, timeout=60_000)
    page.get_by_text("Sentences and their facts").click()
    expect(page.locator(".edge")).to_have_count(2)
    page.locator(".segment", has_text="Oslo").hover()
    expect(page.locator(".edge.lit", has_text="location")).to_have_count(1)

    page.get_by_text("Edit the text").click()
    page.get_by_label("Text", exact=True).fill("Elder Pier is in Bergen.")
    page.get_by_role("button", name="Check").click()
    expect(page.locator(".text mark")).to_have_text("Bergen", timeout=60_000)
    expect(page.locator("li.missing").first).to_have_text("Missing: Oslo")

    page.set_input_files("#file", EXAMPLES / "catalogue.csv")
    expect(page.locator("article .error")).to_contain_text("catalogue.csv, line 1", timeout=60_000)
    page.fill("#subject", "name"), page.fill("#drop", "supplier_cost, sku")
    page.get_by_role("button", name="Write").click()
    expect(page.locator("article")).to_have_count(2, timeout=60_000)
    assert "supplier" not in page.inner_text("main") and page.evaluate("window.ran") is None and troubles == []
    page.close()
