input()
cards = set(input().split())
input()
print(sum(card in cards for card in input().split()))
