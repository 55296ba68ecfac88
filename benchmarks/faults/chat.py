"""A mock of a club's chat service, which keeps what is posted to it."""

import threading
from collections import defaultdict
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

Posts = defaultdict[str, list[bytes]]  # By the last part of the webhook's address.


class Chat(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.posts: Posts = defaultdict(list)
        threading.Thread(target=self.serve_forever, name="chat", daemon=True).start()


class _Handler(BaseHTTPRequestHandler):
    server: Chat

    def do_POST(self) -> None:
        if body := self.rfile.read(int(self.headers["Content-Length"])):
            self.server.posts[self.path.rpartition("/")[2]].append(body)
        self.send_response_only(HTTPStatus.NO_CONTENT)
        self.end_headers()
