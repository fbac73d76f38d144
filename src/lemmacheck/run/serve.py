"""The loop inside a worker process."""

import faulthandler
import gc
import os
import pickle
import signal
import sys
import threading
from importlib import import_module
from typing import Any, BinaryIO

from lemmacheck.errors import InputError

MEMORY = 3 << 30
STACK = 128 << 20


def _send(channel: BinaryIO, kind: str, payload: Any = None) -> None:
    channel.write(pickle.dumps((kind, payload)))
    channel.flush()


def collect_rarely() -> None:
    """A search makes many small objects, and most are freed without the collector."""
    gc.freeze()
    gc.set_threshold(100_000, 20, 20)
    gc.enable()


def _serve(requests: BinaryIO, channel: BinaryIO, role: str) -> None:
    try:
        import_module("lemmacheck.run.errands" if role == "kernel" else "lemmacheck.run.trials")
    except Exception as error:
        return _send(channel, "failed", repr(error))
    collect_rarely()
    _send(channel, "ready")
    while requests.peek(1):  # type: ignore[attr-defined]
        task, args, seconds = pickle.load(requests)
        # If the parent is gone it cannot enforce the deadline; this watchdog works even inside a C library.
        faulthandler.dump_traceback_later(seconds + 1, exit=True)
        try:
            module, _, name = task.partition(":")
            for answer in getattr(import_module(module), name)(*args):
                _send(channel, "answer", answer)
            _send(channel, "done")
        except InputError as error:
            _send(channel, "input", str(error))
        except MemoryError, RecursionError:
            _send(channel, "failed", "the search ran out of memory")
        except Exception as error:
            _send(channel, "failed", f"an internal error, which is worth reporting: {error!r}")
        faulthandler.cancel_dump_traceback_later()


def main(role: str) -> None:
    gc.disable()
    parent = os.getppid()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    requests, channel = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    if sys.platform == "linux" and role == "kernel":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY if soft < 0 else min(soft, MEMORY), hard))
    sys.setrecursionlimit(20_000)
    sys.set_int_max_str_digits(0)
    threading.stack_size(STACK)
    thread = threading.Thread(target=_serve, args=(requests, channel, role))
    thread.start()
    while thread.is_alive() and os.getppid() == parent:
        thread.join(0.2)
    os._exit(0)
