#include <stdio.h>
#define FAR 1000000
int cost[201][201];
int main(void) {
    int m, n;
    scanf("%d %d", &m, &n);
    for (int r = 0; r < m; r++)
        for (int c = 0; c < n; c++) {
            scanf("%d", &cost[r][c]);
            int above = r ? cost[r - 1][c] : FAR, left = c ? cost[r][c - 1] : FAR;
            if (r + c) cost[r][c] += above < left ? above : left;
        }
    printf("%d\n", cost[m - 1][n - 1]);
}
