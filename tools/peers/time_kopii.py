"""Times ko-pii for tools/bench, and prints the nanoseconds of the fastest round.

python time_kopii.py MESSAGES.jsonl
"""

import importlib
import json
import sys
import time
from pathlib import Path

ROUNDS = 10


def main() -> None:
    # Only the benchmark installs ko-pii, so the type checker must not look for it.
    detect_all = importlib.import_module("ko_pii").detect_all
    with Path(sys.argv[1]).open(encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in lines]
    times = []
    for _ in range(ROUNDS):
        start = time.perf_counter_ns()
        for text in texts:
            detect_all(text)
        times.append(time.perf_counter_ns() - start)
    print(min(times))


if __name__ == "__main__":
    main()
