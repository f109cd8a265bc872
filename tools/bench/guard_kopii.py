"""Times ko-pii at finding personal data, and prints the CPU nanoseconds a message.

python guard_kopii.py MESSAGES.jsonl
"""

import importlib
import json
import sys
import time
from pathlib import Path

ROUNDS = 10


def main() -> None:
    detect_all = importlib.import_module("ko_pii").detect_all
    with Path(sys.argv[1]).open(encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in lines]
    for text in texts:  # loads its dictionaries
        detect_all(text)
    start = time.process_time_ns()
    for text in texts * ROUNDS:
        detect_all(text)
    print((time.process_time_ns() - start) // (ROUNDS * len(texts)))


if __name__ == "__main__":
    main()
