"""Work for workers, which must be able to import it."""

import ctypes
import os
import signal
import time
from pathlib import Path


def echo(send, *messages):
    for message in messages:
        send(message)
    print("a solver's chatter")
    return len(messages)


def fail(send, error):
    raise error


def crash(send=None):
    os.kill(os.getpid(), signal.SIGKILL)


def hold_the_gil(send):
    send("holding")
    ctypes.PyDLL(None).sleep(600)


def obey(item, cores):
    """Do what the item says, and tell where and on how many cores."""
    match item:
        case "crash":
            crash()
        case "hang":
            hold_the_gil(lambda _: None)
        case "raise":
            raise KeyError("as asked")
        case ("crash once", flag) if not os.path.exists(flag):
            Path(flag).touch()
            crash()
        case ("sleep", seconds):
            time.sleep(seconds)
        case ("touch", flag):
            Path(flag).touch()
        case ("await", flag):
            Path(f"{flag}.{os.getpid()}.waits").touch()
            while not os.path.exists(flag):
                time.sleep(0.01)
    return item, os.getpid(), cores
