#include <stdio.h>
#include <string.h>
int n, m, d, a, b, x, y, height[61][61];
long long memo[61][61];
long long runs(int r, int c) {
    static const int down[] = {0, 1, 0, -1}, right[] = {1, 0, -1, 0};
    if (r == x && c == y) return 1;
    if (memo[r][c] >= 0) return memo[r][c];
    long long total = 0;
    for (int k = 0; k < 4; k++) {
        int i = r + down[k], j = c + right[k];
        if (i < 1 || i > n || j < 1 || j > m) continue;
        int drop = height[r][c] - height[i][j];
        if (drop > 0 && drop <= d) total += runs(i, j);
    }
    return memo[r][c] = total;
}
int main(void) {
    scanf("%d %d %d", &n, &m, &d);
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= m; c++) scanf("%d", &height[r][c]);
    scanf("%d %d %d %d", &a, &b, &x, &y);
    memset(memo, -1, sizeof memo);
    printf("%lld\n", runs(a, b));
}
