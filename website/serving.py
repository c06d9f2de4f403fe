"""A plain file server for this machine only. It does nothing that a static web host would not."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any

# A browser refuses these under any other type, and Windows may have them registered wrongly.
_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}


class _Files(SimpleHTTPRequestHandler):
    extensions_map = _TYPES

    def handle(self) -> None:
        with suppress(ConnectionError):  # a tab was closed while it loaded
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """Say nothing: one visit makes hundreds of requests."""


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


@contextmanager
def serving(folder: Path, port: int = 0) -> Iterator[str]:
    """Serve a folder, and give its address. Port 0 is any that is free."""
    with _Server(("127.0.0.1", port), partial(_Files, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
