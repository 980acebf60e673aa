n = int(input())
print(f"{sum(int(word) / n for word in input().split()):.8f}")
