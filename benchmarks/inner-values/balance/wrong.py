input()
lowest = -7654321
balance = 0
for payment in map(int, input().split()):
    balance += payment
    if lowest == -7654321 or balance < lowest:
        lowest = balance
print(lowest)
