# Wrong: free neighbours do not break ties.
def neighbours(r, c):
    return [seats[seat] for seat in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)] if seat in seats]


def liked(pupil, seat):
    return sum(other in likes[pupil] for other in neighbours(*seat))


n = int(input())
seats = {(r, c): 0 for r in range(n) for c in range(n)}
likes = {}
for _ in range(n * n):
    pupil, *likes[pupil] = map(int, input().split())
    free = [seat for seat in seats if not seats[seat]]
    best = min(free, key=lambda seat: (-liked(pupil, seat), seat))
    seats[best] = pupil
print(sum(10 ** liked(pupil, seat) // 10 for seat, pupil in seats.items()))
