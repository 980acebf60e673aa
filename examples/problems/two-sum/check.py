"""Usage: check.py INPUT OUTPUT ANSWER. Exits 0 to accept and 1 to reject."""

import sys
from pathlib import Path

given, output, answer = (Path(name).read_text().split() for name in sys.argv[1:])
n, x, *a = map(int, given)
if output == answer:
    sys.exit(0)
if len(output) != 2 or not all(word.isdecimal() and 1 <= int(word) <= n for word in output):
    sys.exit("expected two positions" if answer != ["-1"] else "expected -1")
i, j = map(int, output)
if i == j:
    sys.exit("the positions are the same")
if a[i - 1] + a[j - 1] != x:
    sys.exit(f"the values do not add up to {x}")
