"""Listening on this machine, until told to stop."""

import errno
import os
import socket
from collections.abc import Callable
from contextlib import closing
from types import FrameType

import uvicorn

from gridproof.core.errors import InputError
from gridproof.web.app import make_app
from gridproof.web.crew import WARM_WORKERS, Crew

HOST = "127.0.0.1"
QUICK_WORKERS = 2
SOLVING_WORKERS = 4
# Drawing and reading are not searches, so a short `--time-limit` must not cut them off.
_QUICK_SECONDS = 60


def serve(port: int, time_limit: float, on_ready: Callable[[str], None]) -> None:
    """Port 0 is any free one. `on_ready` gets the page's address."""
    with (
        _listen(port) as listener,
        closing(Crew(QUICK_WORKERS, _QUICK_SECONDS)) as quick,
        closing(Crew(SOLVING_WORKERS, time_limit)) as solving,
    ):

        class Server(uvicorn.Server):
            async def startup(self, sockets: list[socket.socket] | None = None) -> None:
                await super().startup(sockets)
                on_ready(f"http://{HOST}:{listener.getsockname()[1]}/")

            def handle_exit(self, sig: int, frame: FrameType | None) -> None:
                # uvicorn waits for every answer to end.
                quick.stop()
                solving.stop()
                super().handle_exit(sig, frame)

        quick.warm_up()
        for _ in range(WARM_WORKERS):
            solving.warm_up()
        config = uvicorn.Config(
            make_app(quick, solving),
            log_level="warning",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=3,
        )
        Server(config).run([listener])


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        why = "it is in use" if error.errno == errno.EADDRINUSE else os.strerror(error.errno or 0)
        raise InputError(
            f"cannot listen on port {port}: {why}. Choose another with --port, or 0 for any"
        ) from None
    # Connections inherit this. Without it, each line of an answer waits for the last one's ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
