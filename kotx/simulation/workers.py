"""Sharing tasks out among workers, with only a few in hand at a time."""

import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent import futures
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")

_TASKS_PER_WORKER = 4
_UNTOLD_WORKERS = 16  # an executor does not say how many it has


def spread(
    work: Callable[[Task], Result],
    tasks: Iterable[Task],
    jobs: int | None,
    executor: futures.Executor | None,
) -> Generator[Result, None, None]:
    """Each task's result, in order. Closing it cancels the tasks that have not begun."""
    if executor is not None:
        yield from _in_order(work, tasks, executor, (jobs or _UNTOLD_WORKERS) * _TASKS_PER_WORKER)
    elif jobs is None or jobs == 1:
        yield from map(work, tasks)
    else:
        with futures.ProcessPoolExecutor(jobs, initializer=_leave_ctrl_c_to_the_parent) as pool:
            yield from spread(work, tasks, jobs, pool)


def _in_order(
    work: Callable[[Task], Result], tasks: Iterable[Task], executor: futures.Executor, window: int
) -> Generator[Result, None, None]:
    waiting: deque[futures.Future[Result]] = deque()
    try:
        for task in tasks:
            waiting.append(executor.submit(work, task))
            if len(waiting) == window:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()


def _leave_ctrl_c_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
