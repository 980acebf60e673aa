s = input()
pair = {')': '(', ']': '['}
stack = []
for c in s:
    if c in pair and len(stack) > 0 and stack[-1] == pair[c]:
        stack.pop()
    else:
        stack.append(c)
print("No" if stack else "Yes")
