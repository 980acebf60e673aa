import sys
from collections import Counter

values = sys.stdin.read().split()[1:]
print(max(Counter(map(int, values)).values()))
