#include <stdio.h>
long long ways[26][26][5001];
int main(void) {
    int n, m, k, value;
    scanf("%d %d %d", &n, &m, &k);
    ways[0][1][0] = 1;
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= m; c++) {
            scanf("%d", &value);
            for (int s = value; s <= k; s++)
                ways[r][c][s] = ways[r - 1][c][s - value] + ways[r][c - 1][s - value];
        }
    printf("%lld\n", (long long)ways[n][m][k]);
}
