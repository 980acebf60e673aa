EMPTY = -12345
stack = []
for _ in range(int(input())):
    order = input().split()
    if order[0] == "push":
        stack.append(int(order[1]))
    elif order[0] == "add" and len(stack) > 1:
        stack.append(stack.pop() + stack.pop())
    elif order[0] == "double" and stack:
        stack[-1] *= 2
top = stack[-1] if stack else EMPTY
print("empty" if top == EMPTY else top)
