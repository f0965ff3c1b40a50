"""Choosing a device and a precision, and keeping two jobs off one GPU."""

import ctypes
import logging
import os
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import torch
from filelock import FileLock, Timeout

from lexloom.errors import LexloomError

log = logging.getLogger(__name__)


def working_gpus() -> dict[int, str]:
    """Each visible GPU's index and the identity that other processes know it by."""
    if not torch.cuda.is_available():
        return {}
    return {index: str(torch.cuda.get_device_properties(index).uuid) for index in range(torch.cuda.device_count())}


def require_gpu() -> None:
    if not working_gpus():
        raise LexloomError(f"`device: cuda`, but torch {torch.__version__} finds no working GPU; use `auto` or `cpu`")


@contextmanager
def claim_device(choice: str, threads: int) -> Iterator[torch.device]:
    """Hold a device for the block, waiting until a GPU is free of other lexloom jobs."""
    torch.set_num_threads(threads)
    if choice == "cuda":
        require_gpu()
    gpus = {} if choice == "cpu" else working_gpus()
    if not gpus:
        _keep_freed_memory()
        log.info("device: cpu, %d thread(s)", threads)
        yield torch.device("cpu")
        return
    with _first_free(list(gpus.values())) as place:
        index = list(gpus)[place]
        torch.cuda.set_device(index)
        log.info("device: cuda:%d, %s", index, torch.cuda.get_device_name(index))
        yield torch.device("cuda", index)


@contextmanager
def _first_free(identities: Sequence[str]) -> Iterator[int]:
    # Not the job's own TMPDIR, which a scheduler may make private.
    folder = Path("/tmp" if Path("/tmp").is_dir() else tempfile.gettempdir())
    locks = [FileLock(folder / f"lexloom-{os.getuid()}-gpu-{identity}.lock") for identity in identities]
    announced = False
    while True:
        for place, lock in enumerate(locks):
            try:
                lock.acquire(blocking=False)
            except Timeout:
                continue
            try:
                yield place
            finally:
                lock.release()
            return
        if not announced:
            log.info("waiting for a free GPU")
            announced = True
        time.sleep(1)


def has_fast_bfloat16(device: torch.device) -> bool:
    """Emulated bfloat16 is many times slower than float32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.cpu._is_avx512_bf16_supported()


def _keep_freed_memory() -> None:
    """Stop glibc from handing each large tensor back to the kernel, only to fault it in again next step."""
    trim_threshold, mmap_threshold = -1, -3
    if sys.platform == "linux":
        with suppress(AttributeError):
            mallopt = ctypes.CDLL(None).mallopt
            mallopt(trim_threshold, 1 << 30)
            mallopt(mmap_threshold, 1 << 25)
