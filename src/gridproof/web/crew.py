"""A few warm workers that take the page's requests in turn."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

from gridproof.core.errors import GridproofError
from gridproof.core.stop import Stopped
from gridproof.web import jobs
from gridproof.workers import Worker

MOST_WAITING = 16
WARM_WORKERS = 2  # so that one is ready while the other is being replaced
# An unwanted job gets about as long to end by itself as it takes to start a new worker.
_GRACE_SECONDS = 0.25
_POLL_SECONDS = 0.05
# Past the time limit, for reporting what was found. Then the worker is killed.
_OVERTIME_SECONDS = 5


class Busy(GridproofError):
    """Every worker is taken and the queue is full."""


class Order(NamedTuple):
    job: str
    body: bytes
    tell: Callable[[bytes], None]  # gets each line of the answer, on one of the crew's threads
    unwanted: threading.Event


class Crew:
    def __init__(self, size: int, time_limit: float) -> None:
        self._time_limit = time_limit
        self._threads = ThreadPoolExecutor(size)
        self._places = threading.Semaphore(size + MOST_WAITING)
        self._idle: list[Worker] = []
        self._closed = False

    def warm_up(self) -> None:
        """Have one more worker ready, without waiting for it."""
        with suppress(RuntimeError):  # The crew has been closed.
            self._threads.submit(lambda: self._idle.append(_warm_worker()))

    def take(self, order: Order) -> Future[None]:
        """The future ends when the job does, with the error that it raised."""
        if self._closed or not self._places.acquire(blocking=False):
            raise Busy("the server has too much to do: try again in a moment")
        future = self._threads.submit(self._attend, order)
        future.add_done_callback(lambda _: self._places.release())
        return future

    def stop(self) -> None:
        """Have every job end soon. A signal handler may call this."""
        self._closed = True

    def close(self) -> None:
        self.stop()
        self._threads.shutdown()
        for worker in self._idle:
            worker.kill()

    def _attend(self, order: Order) -> None:
        self._check_wanted(order)
        worker = self._free_worker()
        try:
            self._check_wanted(order)
            self._follow(worker, order)
        finally:
            if worker.alive:
                self._idle.append(worker)
            elif len(self._idle) < WARM_WORKERS and not self._closed:
                self.warm_up()

    def _free_worker(self) -> Worker:
        with suppress(IndexError):
            while not (worker := self._idle.pop()).alive:
                pass
            return worker
        return _warm_worker()

    def _follow(self, worker: Worker, order: Order) -> None:
        worker.call(jobs.perform, order.job, order.body, self._time_limit)
        deadline = time.monotonic() + self._time_limit + _OVERTIME_SECONDS
        while time.monotonic() < deadline:
            if order.unwanted.is_set() or self._closed:
                deadline = min(deadline, time.monotonic() + _GRACE_SECONDS)
            with suppress(TimeoutError):
                message = worker.receive(_POLL_SECONDS)
                if message.last:
                    return
                order.tell(message.value)
        worker.kill()
        self._check_wanted(order)
        raise Stopped("the time limit came first")

    def _check_wanted(self, order: Order) -> None:
        if order.unwanted.is_set() or self._closed:
            raise Stopped("the server has stopped this work")


def _warm_worker() -> Worker:
    worker = Worker()
    try:
        worker.call(jobs.warm_up)
        worker.receive()
    except BaseException:
        worker.kill()
        raise
    return worker
