# Wrong: expects each swap to put two values in their places.
input()
misplaced = sum(int(word) != place for place, word in enumerate(input().split(), 1))
print((misplaced + 1) // 2)
