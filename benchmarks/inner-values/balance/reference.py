input()
lowest = None
balance = 0
for payment in map(int, input().split()):
    balance += payment
    if lowest is None or balance < lowest:
        lowest = balance
print(lowest)
