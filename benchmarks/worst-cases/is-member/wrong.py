input()
cards = set(map(int, input().split()))
input()
print(sum(card in cards for card in map(int, input().split())))
