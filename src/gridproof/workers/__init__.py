"""Killable processes, for racing, batches and the page.

    def search(send, puzzle):       # at the top of a module, so that the worker can import it
        send("found one")           # any number of messages, from any thread
        return "done"

    with Worker() as worker:        # leaving the block kills it
        worker.call(search, puzzle)
        while not (message := worker.receive()).last:
            print(message.value)

`wait(workers)` gives those that have something to receive. Any thread may start, use or kill one.
"""

from gridproof.workers.worker import Message, Send, Worker, WorkerDied, usable_cores, wait

__all__ = ["Message", "Send", "Worker", "WorkerDied", "usable_cores", "wait"]
