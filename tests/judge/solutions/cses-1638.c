#include <stdio.h>
char grid[1000][1001];
int ways[1000][1000];
int main(void) {
    int n;
    scanf("%d", &n);
    for (int r = 0; r < n; r++) scanf("%s", grid[r]);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            if (grid[r][c] == '*') ways[r][c] = 0;
            else if (r + c == 0) ways[r][c] = 1;
            else ways[r][c] = ((r ? ways[r - 1][c] : 0) + (c ? ways[r][c - 1] : 0)) % 1000000007;
        }
    printf("%d\n", ways[n - 1][n - 1]);
}
