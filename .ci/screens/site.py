"""A stand-in for Lichess, which knows one player."""

from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

from .games_of_ada import GAMES


class Lichess(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        is_known = self.path.lower().startswith("/api/games/user/ada")
        body = GAMES.encode() if is_known else b""
        self.send_response(200 if is_known else 404)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object, **__: object) -> None:
        pass


@contextmanager
def stand_in() -> Iterator[str]:
    with HTTPServer(("127.0.0.1", 0), Lichess) as server:
        Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
