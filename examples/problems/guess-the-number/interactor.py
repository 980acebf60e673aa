import sys

n, x = map(int, open(sys.argv[1]).read().split())
print(n, flush=True)
for _ in range(10):
    line = sys.stdin.readline().strip()
    if not line.isdigit():
        sys.exit(f"expected a guess, not {line!r}")
    guess = int(line)
    print("yes" if guess == x else "higher" if guess < x else "lower", flush=True)
    if guess == x:
        sys.exit(0)
sys.exit("ten guesses were not enough")
