"""Times ko-pii at finding personal data, and prints the CPU nanoseconds a message.

The figure is that of the fastest round, which other work on the machine disturbs least.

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
    times = []
    for _ in range(ROUNDS):
        start = time.process_time_ns()
        for text in texts:
            detect_all(text)
        times.append(time.process_time_ns() - start)
    print(min(times) // len(texts))


if __name__ == "__main__":
    main()
