#include <stdio.h>
char board[101][102];
int best[101][101];
long long ways[101][101];
int main(void) {
    int n, down[] = {1, 0, 1}, right[] = {0, 1, 1};
    scanf("%d", &n);
    for (int r = 0; r < n; r++) scanf("%s", board[r]);
    ways[n - 1][n - 1] = 1;
    for (int r = n - 1; r >= 0; r--)
        for (int c = n - 1; c >= 0; c--) {
            if (board[r][c] == 'X' || board[r][c] == 'S') continue;
            for (int k = 0; k < 3; k++) {
                int y = r + down[k], x = c + right[k];
                if (!ways[y][x]) continue;
                if (best[y][x] > best[r][c]) best[r][c] = best[y][x], ways[r][c] = 0;
                if (best[y][x] == best[r][c]) ways[r][c] = (ways[r][c] + ways[y][x]) % 1000000007;
            }
            if (ways[r][c] && board[r][c] != 'E') best[r][c] += board[r][c] - '0';
        }
    printf("[%d,%lld]\n", best[0][0], (long long)ways[0][0]);
}
