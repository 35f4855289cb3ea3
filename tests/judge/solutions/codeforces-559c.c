#include <stdio.h>
#include <stdlib.h>
#define MOD 1000000007
#define SIDES 200000
typedef struct { int r, c; } Cell;
long long fact[SIDES], inverse[SIDES], first[2001];
Cell cell[2001];
int order(const void *p, const void *q) {
    const Cell *a = p, *b = q;
    return a->r != b->r ? a->r - b->r : a->c - b->c;
}
long long paths(int r, int c) { return fact[r + c] * inverse[r] % MOD * inverse[c] % MOD; }
int main(void) {
    int h, w, n;
    scanf("%d %d %d", &h, &w, &n);
    for (int k = 0; k < n; k++) scanf("%d %d", &cell[k].r, &cell[k].c);
    cell[n] = (Cell){h, w};
    qsort(cell, n, sizeof(Cell), order);
    fact[0] = fact[1] = inverse[0] = inverse[1] = 1;
    for (int k = 2; k < SIDES; k++) inverse[k] = (MOD - MOD / k) * inverse[MOD % k] % MOD;
    for (int k = 2; k < SIDES; k++)
        fact[k] = fact[k - 1] * k % MOD, inverse[k] = inverse[k - 1] * inverse[k] % MOD;
    for (int k = 0; k <= n; k++) {
        first[k] = paths(cell[k].r - 1, cell[k].c - 1);
        for (int j = 0; j < k; j++) {
            int r = cell[k].r - cell[j].r, c = cell[k].c - cell[j].c;
            if (r >= 0 && c >= 0) first[k] = (first[k] - first[j] * paths(r, c) % MOD + MOD) % MOD;
        }
    }
    printf("%lld\n", first[n]);
}
