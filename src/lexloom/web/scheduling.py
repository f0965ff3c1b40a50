"""Keeping small requests quick: they are answered together, and large ones go to another process."""

import asyncio
import multiprocessing
import os
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any

from lexloom.parallel import follow_parent
from lexloom.web import models
from lexloom.web.models import Model

SMALL_TEXT = 2000
_BATCH_CHARACTERS = 6000
_LULL, _LONGEST_WAIT = 0.001, 0.012


class Scheduler:
    def __init__(self) -> None:
        self._waiting: dict[Model, list[tuple[str, int, asyncio.Future[Any]]]] = defaultdict(list)
        self._workers: dict[str, ProcessPoolExecutor] = {}

    async def transliterate(self, model: Model, text: str, count: int) -> dict[str, Any]:
        if len(text) > SMALL_TEXT:
            return (await self.aside("large", models.transliterate, model, [text], [count]))[0]
        loop = asyncio.get_running_loop()
        if not self._waiting[model]:
            loop.call_later(_LULL, self._answer_in_a_lull, model, 1, loop.time() + _LONGEST_WAIT)
        result = loop.create_future()
        self._waiting[model].append((text, count, result))
        return await result

    def _answer_in_a_lull(self, model: Model, seen: int, deadline: float) -> None:
        """While requests keep coming, wait for them: one that just misses a batch would wait for two."""
        loop, count = asyncio.get_running_loop(), len(self._waiting[model])
        if count > seen and loop.time() < deadline:
            loop.call_later(_LULL, self._answer_in_a_lull, model, count, deadline)
        else:
            self._answer(model)

    def _answer(self, model: Model) -> None:
        """A call has a high fixed cost, which its lines share. A thread would only fight the loop for the GIL."""
        waiting, size = self._waiting[model], 0
        batch = []
        while waiting and size < _BATCH_CHARACTERS:
            batch.append(waiting.pop(0))
            size += len(batch[-1][0])
        if waiting:
            asyncio.get_running_loop().call_soon(self._answer, model)
        texts, counts, futures = map(list, zip(*batch, strict=True))
        try:
            results: list[Any] = models.transliterate(model, texts, counts)
        except Exception as error:
            results = [error] * len(futures)
        for future, result in zip(futures, results, strict=True):
            if not future.done():
                (future.set_exception if isinstance(result, Exception) else future.set_result)(result)

    async def aside(self, queue: str, function: Callable[..., Any], *arguments: Any) -> Any:
        """Run in the named queue's own process, which starts when it is first needed."""
        if queue not in self._workers:
            self._workers[queue] = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _start_worker)
        try:
            return await asyncio.get_running_loop().run_in_executor(self._workers[queue], function, *arguments)
        except BrokenExecutor:
            self._workers.pop(queue, None)  # The next request gets a new process.
            raise

    def close(self) -> None:
        for worker in self._workers.values():
            worker.shutdown(wait=False, cancel_futures=True)


def _start_worker() -> None:
    follow_parent()
    os.nice(10)
