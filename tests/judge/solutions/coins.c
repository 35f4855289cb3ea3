#include <stdio.h>
typedef long long sum;
const sum NONE = -1e18;
sum best[2001];
int main(void) {
    int n, m, coin;
    scanf("%d %d", &n, &m);
    for (int c = 0; c <= m; c++) best[c] = NONE;
    best[1] = 0;
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= m; c++) {
            scanf("%d", &coin);
            sum before = best[c] > best[c - 1] ? best[c] : best[c - 1];
            best[c] = coin == 0 || before == NONE ? NONE : before + coin;
        }
    if (best[m] == NONE) puts("IMPOSSIBLE");
    else printf("%lld\n", (long long)best[m]);
}
