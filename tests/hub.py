"""A stand-in for the Hugging Face Hub on the loopback device, with the calls that pushing and loading make."""

import base64
import hashlib
import json
import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

TOKEN = "hf_test"
_COMMIT = "c" * 40


class Hub(ThreadingHTTPServer):
    """`repos` has each repository's files. A commit to an owner named `broken` is cut off."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.repos = {}
        self.url = f"http://127.0.0.1:{self.server_port}"


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *unused):
        pass

    def answer(self, content, status=200, **headers):
        body = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(body), "X-Repo-Commit": _COMMIT, **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(b"" if self.command == "HEAD" else body)

    def do_GET(self):
        path, repos = unquote(urlsplit(self.path).path), self.server.repos
        if file := re.fullmatch(r"/([^/]+/[^/]+)/resolve/[^/]+/(.+)", path):
            if (content := repos.get(file[1], {}).get(file[2])) is not None:
                return self.answer(content, ETag=f'"{hashlib.sha1(content).hexdigest()}"')
        elif (model := re.fullmatch(r"/api/models/([^/]+/[^/]+)(/revision/[^/]+|/tree/[^/]+)?", path)) and model[
            1
        ] in repos:
            files = repos[model[1]]
            if (model[2] or "").startswith("/tree"):
                return self.answer([{"type": "file", "path": n, "size": len(c), "oid": "0"} for n, c in files.items()])
            return self.answer({"id": model[1], "sha": _COMMIT, "siblings": [{"rfilename": name} for name in files]})
        return self.answer({"error": "not found"}, 404, **{"X-Error-Code": "EntryNotFound"})

    do_HEAD = do_GET

    def do_POST(self):
        path, body = urlsplit(self.path).path, self.rfile.read(int(self.headers["Content-Length"]))
        if path == "/api/validate-yaml":
            return self.answer({})
        if self.headers["Authorization"] != f"Bearer {TOKEN}":
            return self.answer({"error": "This token may not write"}, 403)
        if path == "/api/repos/create":
            repo = "{}/{}".format(json.loads(body).get("organization") or "me", json.loads(body)["name"])
            self.server.repos.setdefault(repo, {})
            return self.answer({"url": f"{self.server.url}/{repo}"})
        repo, action = re.fullmatch(r"/api/models/([^/]+/[^/]+)/(preupload|commit)/main", path).groups()
        if action == "preupload":
            files = json.loads(body)["files"]
            return self.answer({"files": [{**f, "uploadMode": "regular", "shouldIgnore": False} for f in files]})
        if repo.startswith("broken/"):
            return None
        files = [line["value"] for line in map(json.loads, body.splitlines()) if line["key"] == "file"]
        self.server.repos[repo] |= {file["path"]: base64.b64decode(file["content"]) for file in files}
        return self.answer({"commitUrl": f"{self.server.url}/{repo}/commit/{_COMMIT}", "commitOid": _COMMIT})
