"""A job's answer as an HTTP response: JSON lines, each sent as soon as the worker has it."""

import asyncio
import json
import logging
import threading
from collections.abc import AsyncIterator

from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse

from gridproof.core.errors import GridproofError, InputError
from gridproof.core.stop import Stopped
from gridproof.web.crew import Busy, Crew, Order

_STATUSES = {InputError: 400, Busy: 429, Stopped: 503}
# Without this last line, the page could not tell a whole answer from one that was cut short.
_END = b'{"done":true}\n'


async def answer(request: Request, crew: Crew, job: str) -> Response:
    """An error before the first line sets the status. A later one is the last line."""
    body = await request.body()
    loop = asyncio.get_running_loop()
    news: asyncio.Queue[bytes | BaseException] = asyncio.Queue()
    unwanted = threading.Event()

    def tell(item: bytes | BaseException) -> None:
        if not unwanted.is_set():
            loop.call_soon_threadsafe(news.put_nowait, item)

    async def notice_leaving() -> None:
        await request.receive()  # After the body, only the end of the exchange can come.
        unwanted.set()
        work.cancel()  # If it is still waiting, its place in the queue is freed at once.
        news.put_nowait(_END)

    async def lines(item: bytes | BaseException) -> AsyncIterator[bytes]:
        try:
            while isinstance(item, bytes) and item is not _END:
                yield item
                item = await news.get()
            yield item if isinstance(item, bytes) else json.dumps(_told(item)).encode() + b"\n"
        finally:
            watcher.cancel()
            unwanted.set()

    try:
        work = crew.take(Order(job, body, tell, unwanted))
    except Busy as error:
        return _refusal(error)
    work.add_done_callback(lambda _: tell(_END if work.cancelled() else work.exception() or _END))
    watcher = asyncio.create_task(notice_leaving())
    first = await news.get()
    if isinstance(first, BaseException):
        watcher.cancel()
        return _refusal(first)
    return StreamingResponse(lines(first), media_type="application/x-ndjson")


def _refusal(error: BaseException) -> Response:
    status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 500)
    return JSONResponse(_told(error), status)


def _told(error: BaseException) -> dict[str, str]:
    if isinstance(error, GridproofError):
        return {"error": str(error)}
    logging.getLogger(__name__).error("A job failed.", exc_info=error)
    return {"error": "gridproof failed, which is a bug: the server's terminal has the details"}
