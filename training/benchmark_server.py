"""Load a server with one client, and then with many whose requests are good and bad, as docs/serving.md reports.

python training/benchmark_server.py --seconds 120
"""

import argparse
import random
import re
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from statistics import quantiles

import httpx2
import psutil
from written_corpus import DEV, examples

GRAPHS = [example.triples for example in examples(DEV)]
BAD = [b"{", b'{"inputs": [{"triples": []}]}', b'{"inputs": ["(a / b"]}', b" " * 1_100_000]


def ask(address: str, seconds: float, bad_share: float, seed: int) -> list[tuple[int, float, int, str]]:
    """Each reply's status and time, with the number of its graph and its text."""
    rng, end, replies = random.Random(seed), time.monotonic() + seconds, []
    with httpx2.Client(base_url=address, trust_env=False, timeout=300) as client:
        while (started := time.monotonic()) < end:
            number = rng.randrange(len(GRAPHS))
            body = {"content": rng.choice(BAD)} if rng.random() < bad_share else {"json": {"inputs": [GRAPHS[number]]}}
            reply = client.post("/generate", headers={"content-type": "application/json"}, **body)
            text = reply.json()[0]["generated_text"] if reply.is_success else ""
            replies.append((reply.status_code, time.monotonic() - started, number, text))
    return replies


def load(address: str, clients: int, seconds: float, bad_share: float) -> set[tuple[int, str]]:
    started = time.monotonic()
    with ThreadPoolExecutor(clients) as threads:
        replies = [r for own in threads.map(lambda n: ask(address, seconds, bad_share, n), range(clients)) for r in own]
    good = [reply for reply in replies if reply[0] == 200]
    times, rate = quantiles([reply[1] for reply in good], n=20), len(good) / (time.monotonic() - started)
    statuses = dict(Counter(reply[0] for reply in replies))
    print(f"{clients} clients: {rate:.2f} graphs/s, median {times[9]:.2f} s, 95% within {times[-1]:.2f} s, {statuses}")
    return {reply[2:] for reply in good}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--model", default="kg-en")
    parser.add_argument("--seconds", type=float, default=120)
    arguments = parser.parse_args()
    words = [sys.executable, "-m", "hf_graph2text", "serve", "--model", arguments.model, "--port", "0"]
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = next(found[0] for line in server.stderr if (found := re.search(r"http://127.0.0.1:\d+", line)))
            ask(address, 1, 0, 0)
            texts = load(address, 1, arguments.seconds / 4, 0) | load(address, 32, arguments.seconds, 0.2)
            memory = psutil.Process(server.pid).memory_info().rss / 1e9
            print(f"{len(texts) - len(dict(texts))} graphs got a second text; {memory:.2f} GB at the end")
        finally:
            server.terminate()
