"""Catching the browser's return from an OAuth sign-in."""

import queue
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Self, TextIO
from urllib.parse import parse_qsl


class Redirect:
    """Listens on loopback. A host whose browser is on another machine pastes the address."""

    def __init__(self) -> None:
        self._answers: queue.SimpleQueue[dict[str, str]] = queue.SimpleQueue()
        offer = self._offer

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                self.send_response(200)
                self.send_header("Content-Type", "text/plain")
                self.end_headers()
                self.wfile.write(b"You can close this page, and go back to the terminal.\n")
                offer(self.path)

            def log_message(self, format: str, *args: object) -> None:
                """The request line holds the code."""

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.port = self._server.server_port

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()

    def _offer(self, address: str) -> None:
        query = dict(parse_qsl(address.strip().partition("?")[2].partition("#")[0]))
        if "state" in query:  # a browser also asks for an icon
            self._answers.put(query)

    def answer(self, pasted: TextIO) -> dict[str, str]:
        """Wait for the query, by whichever way it comes."""

        def read() -> None:
            # Unbuffered, since Python cannot exit while a thread holds the lock of sys.stdin.
            with open(pasted.fileno(), "rb", buffering=0, closefd=False) as lines:
                for line in lines:
                    self._offer(line.decode(errors="replace"))

        threading.Thread(target=read, daemon=True).start()
        return self._answers.get()
