import sys
from functools import cache

sys.setrecursionlimit(10**6)
m, n = map(int, input().split())
matrix = [list(map(int, input().split())) for _ in range(m)]


@cache
def longest(r: int, c: int) -> int:
    best = 1
    for y, x in (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c):
        if 0 <= y < m and 0 <= x < n and matrix[y][x] > matrix[r][c]:
            best = max(best, longest(y, x) + 1)
    return best


print(max(longest(r, c) for r in range(m) for c in range(n)))
