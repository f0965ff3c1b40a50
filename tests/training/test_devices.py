import threading
import uuid

import pytest
import torch

from lexloom.errors import LexloomError
from lexloom.training import devices


@pytest.fixture
def two_gpus(monkeypatch):
    fakes = {index: f"test-{uuid.uuid4()}" for index in range(2)}
    monkeypatch.setattr(devices, "working_gpus", lambda: fakes)
    monkeypatch.setattr(torch.cuda, "set_device", lambda index: None)
    monkeypatch.setattr(torch.cuda, "get_device_name", lambda index: "Fake")


def test_two_jobs_get_different_gpus_and_a_third_waits(two_gpus):
    third = []

    def claim():
        with devices.claim_device("auto", 1) as device:
            third.append(device)

    waiting = threading.Thread(target=claim)
    with devices.claim_device("auto", 1) as first:
        with devices.claim_device("cuda", 1) as second:
            waiting.start()
            waiting.join(0.3)
            assert (first.index, second.index, third) == (0, 1, [])
        waiting.join()
    assert third == [second]


def test_cpu_ignores_gpus(two_gpus):
    with devices.claim_device("cpu", 1) as device:
        assert device.type == "cpu"


def test_cuda_without_a_gpu_fails(monkeypatch):
    monkeypatch.setattr(devices, "working_gpus", dict)
    with pytest.raises(LexloomError, match="no working GPU"), devices.claim_device("cuda", 1):
        pass


def test_emulated_bfloat16_is_not_used(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda including_emulation=True: including_emulation)
    assert not devices.has_fast_bfloat16(torch.device("cuda"))
