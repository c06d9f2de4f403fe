"""A plain file server for this machine only. It does nothing that a static web host would not."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any

# A browser refuses these under any other type, and Windows may have them registered wrongly.
_TYPES = {".js": "text/javascript", ".mjs": "text/javascript"}

OnReply = Callable[[str, int], object]  # is told the path and the size of each reply with a body


class _Files(SimpleHTTPRequestHandler):
    extensions_map = _TYPES

    def __init__(self, *request: Any, directory: Path, on_reply: OnReply) -> None:
        self.on_reply = on_reply
        super().__init__(*request, directory=directory)

    def send_header(self, keyword: str, value: str) -> None:
        if keyword == "Content-Length":
            self.on_reply(self.path, int(value))
        super().send_header(keyword, value)

    def handle(self) -> None:
        with suppress(ConnectionError):  # a tab was closed while it loaded
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """Say nothing: one visit makes hundreds of requests."""


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


@contextmanager
def serving(folder: Path, port: int = 0, on_reply: OnReply = lambda *_: None) -> Iterator[str]:
    """Serve a folder, and give its address. Port 0 is any that is free."""
    files = partial(_Files, directory=folder, on_reply=on_reply)
    with _Server(("127.0.0.1", port), files) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
