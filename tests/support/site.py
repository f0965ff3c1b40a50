"""A loopback server with the layouts of Wikimedia's and OPUS's sites, which can be told to misbehave."""

import hashlib
import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Site:
    def __init__(self):
        self.files, self.faults, self.requests = {}, {}, []
        site = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                site.answer(self)

            def log_message(self, *arguments):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server.server_port}"

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.server.shutdown()
        self.server.server_close()

    def answer(self, request):
        self.requests.append((request.path, dict(request.headers)))
        fault = self.faults[request.path].pop(0) if self.faults.get(request.path) else None
        body, status, headers = self.files.get(request.path), 200, {}
        if body is None or isinstance(fault, int):
            body, status, headers = b"<html>No.</html>", fault or 404, {"Retry-After": "1"} if fault == 429 else {}
        else:
            headers["ETag"] = f'"{hashlib.md5(body).hexdigest()}"'
            if "Range" in request.headers and request.headers.get("If-Range") == headers["ETag"]:
                body, status = body[int(request.headers["Range"][6:-1]) :], 206
        request.send_response(status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            request.send_header(name, str(value))
        request.end_headers()
        request.wfile.write(body[: len(body) // 2] if fault == "cut" else body)

    def add_wiki(self, wiki, date, shards, whole=True):
        """Gives the path of the first shard."""
        root = f"/other/mediawiki_content_current/{wiki}/"
        self.files[root] = self.files.get(root, b'<a href="../">../</a>') + f'\n<a href="{date}/">{date}/</a>'.encode()
        named = {f"{wiki}-{date}-p{index}0p{index}9.xml.bz2": shard for index, shard in enumerate(shards, 1)}
        folder = f"{root}{date}/xml/bzip2/"
        self.files |= {folder + name: shard for name, shard in named.items()}
        if whole:
            sums = "".join(f"{hashlib.sha256(shard).hexdigest()}  {name}\n" for name, shard in named.items())
            self.files[folder + "SHA256SUMS"] = sums.encode()
        return folder + next(iter(named))

    def add_opus(self, corpus, pair, rows):
        archive = io.BytesIO()
        with zipfile.ZipFile(archive, "w") as files:
            files.writestr("README", "A corpus.")
            for side, language in enumerate(pair.split("-")):
                files.writestr(f"{corpus}.{pair}.{language}", "".join(row[side] + " \n" for row in rows))
        self.files[f"/OPUS-{corpus}/v1/moses/{pair}.txt.zip"] = archive.getvalue()
