# Wrong: prints too few decimals.
n = int(input())
print(f"{sum(int(word) / n for word in input().split()):.3f}")
