text = input()
print(sum(letter in "aeiou" for letter in text))
