"""Run the parsers' property tests on fresh random input for some minutes each: `fuzz.py MINUTES`."""

import os
import subprocess
import sys
import time
from itertools import count

PARSERS = {
    "corpus readers": "tests/corpus/test_readers.py",
    "exports": "tests/exports",
    "language files": "tests/translit/test_language.py",
    "word finding and decoding": "tests/translit/test_shipped.py",
    "tokens and pieces": "tests/translate/test_text.py",
}


def main(minutes: float) -> None:
    for name, tests in PARSERS.items():
        deadline = time.monotonic() + 60 * minutes
        for rounds in count(1):
            command = [sys.executable, "-m", "pytest", "-qq", "-m", "hypothesis", tests]
            subprocess.run(command, env=os.environ | {"HYPOTHESIS_PROFILE": "fuzz"}, check=True)
            if time.monotonic() > deadline:
                print(f"{name}: no fault in {rounds} rounds")
                break


if __name__ == "__main__":
    main(float(sys.argv[1]))
