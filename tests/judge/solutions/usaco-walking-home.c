#include <stdio.h>
#include <string.h>
char grid[51][51];
int ways[51][51][5][2];
int main(void) {
    int cases, n, most;
    scanf("%d", &cases);
    while (cases--) {
        scanf("%d %d", &n, &most);
        for (int r = 0; r < n; r++) scanf("%s", grid[r]);
        memset(ways, 0, sizeof ways);
        ways[0][1][0][0] = ways[1][0][0][1] = 1;
        int total = 0;
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++)
                for (int t = 0; t <= most; t++) {
                    int *here = ways[r][c][t];
                    if (grid[r][c] == 'H') continue;
                    ways[r][c + 1][t][0] += here[0], ways[r][c + 1][t + 1][0] += here[1];
                    ways[r + 1][c][t][1] += here[1], ways[r + 1][c][t + 1][1] += here[0];
                    if (r + c == 2 * n - 2) total += here[0] + here[1];
                }
        printf("%d\n", total);
    }
}
