import random

n = random.randint(1, 100)
names = random.sample(range(1, n + 1), n)
print(n)
for child in range(1, n):
    print(random.choice(names[:child]), names[child])
