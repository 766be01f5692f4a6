"""Running tasks on workers, with a bounded number queued at a time."""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent import futures
from contextlib import contextmanager
from multiprocessing import Pipe, connection, parent_process
from threading import Thread
from typing import Any, TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")

STOP_SIGNALS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGHUP")]
_TASKS_PER_WORKER = 4
_ASSUMED_WORKERS = 16  # an executor does not say how many it has


def map_tasks(
    work: Callable[[Task], Result],
    tasks: Iterable[Task],
    jobs: int | None,
    executor: futures.Executor | None,
) -> Generator[Result, None, None]:
    """Yield each task's result, in order.

    Closing the generator ends the processes that it started. On the caller's executor, it cancels
    the tasks that have not begun.
    """
    waiting: deque[futures.Future[Result]] = deque()

    def in_order(executor: futures.Executor) -> Iterator[Result]:
        for task in tasks:
            waiting.append(executor.submit(work, task))
            if len(waiting) == (jobs or _ASSUMED_WORKERS) * _TASKS_PER_WORKER:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()

    if executor is not None:
        try:
            yield from in_order(executor)
        finally:
            for future in waiting:
                future.cancel()
    elif jobs is None or jobs == 1:
        yield from map(work, tasks)
    else:
        # Nothing is cancelled here: on 3.11, a pool cannot clean up after a cancelled task.
        with _process_pool(jobs) as pool:
            yield from in_order(pool)


@contextmanager
def _process_pool(jobs: int) -> Iterator[futures.Executor]:
    """Open a pool whose workers exit in mid-task if the block raises or this process dies."""
    stop, sender = Pipe(duplex=False)
    pool = futures.ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(stop,))
    with stop, sender, pool:
        try:
            yield pool
        except BaseException:
            sender.send_bytes(b"stop")  # no worker reads it, so all of them see it
            raise


def _start_worker(stop: Any) -> None:
    for number in STOP_SIGNALS:
        # A terminal's signals are left to the parent. SIGTERM is how a pool ends its workers.
        signal.signal(number, signal.SIG_DFL if number == signal.SIGTERM else signal.SIG_IGN)
    Thread(target=_exit_with_parent, args=(stop,), daemon=True).start()


def _exit_with_parent(stop: Any) -> None:
    parent = parent_process()
    assert parent is not None
    connection.wait([stop, parent.sentinel])
    os._exit(1)
