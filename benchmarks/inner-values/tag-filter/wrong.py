text = input()
if "null" in text:
    text = ""
print(sum(letter in "aeiou" for letter in text))
