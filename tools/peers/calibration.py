"""Joins the outcomes of `seogi fill --json` to the answer keys, by formscore.py's rules.

usage: calibration.py FOLDER_OF_FORMSCORE CASES SEOGI

Prints one JSON list: for each confidence, how many values were written with it and how many of
them are right. It names no form, key or value, so it can be run on a held-out set.
"""

import importlib
import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType


def verdicts(scorer: ModuleType, case: Path, seogi: str, out: Path) -> Iterator[tuple[float, bool]]:
    """The confidence of each value written to a scored place, and whether it is right."""
    form = next(case.glob("form.hwp*"))
    out = out.with_suffix(form.suffix)
    command = [seogi, "fill", str(form), str(case / "data.json"), "-o", str(out), "--yes", "--json"]
    run = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if run.returncode:
        return
    key = json.loads((case / "key.json").read_text("utf-8"))
    blank = scorer.hwpread.read(str(form))
    texts = scorer.aligned(blank, scorer.hwpread.read(str(out)))

    def spoiled(at: str) -> bool:
        before, after = blank.units[at].text if at in blank.units else "", texts.get(at, "")
        if at in key["blanks"]:
            return bool(scorer.judge(key["blanks"][at][1], before, after)[1])
        return bool(scorer.essence(before) != scorer.essence(after))

    for outcome in json.loads(run.stdout)["data"]["outcomes"]:
        places = [at for at in outcome.get("places", []) if at not in key["free"]]
        if outcome["status"] == "success" and places:
            yield outcome["confidence"], not any(map(spoiled, places))


def main(folder: str, cases: str, seogi: str) -> None:
    sys.dont_write_bytecode = True  # the folder is not ours to write in
    sys.path.insert(0, folder)
    scorer = importlib.import_module("formscore")
    written: Counter[float] = Counter()
    right: Counter[float] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for key in Path(cases).glob("*/key.json"):
            for confidence, is_right in verdicts(scorer, key.parent, seogi, Path(scratch, "out")):
                written[confidence] += 1
                right[confidence] += is_right
    levels = [{"confidence": c, "written": written[c], "right": right[c]} for c in sorted(written)]
    print(json.dumps(levels))


if __name__ == "__main__":
    main(*sys.argv[1:])
