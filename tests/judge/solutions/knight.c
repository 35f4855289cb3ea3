#include <stdio.h>
double stays[101][25][25];
int main(void) {
    int n, k, r, c, down[] = {1, 2, 2, 1, -1, -2, -2, -1}, right[] = {2, 1, -1, -2, -2, -1, 1, 2};
    scanf("%d %d %d %d", &n, &k, &r, &c);
    for (int t = 0; t <= k; t++)
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++) {
                stays[t][i][j] = t == 0;
                for (int d = 0; t && d < 8; d++) {
                    int y = i + down[d], x = j + right[d];
                    if (y >= 0 && y < n && x >= 0 && x < n) stays[t][i][j] += stays[t - 1][y][x] / 8;
                }
            }
    printf("%.7f\n", stays[k][r][c]);
}
