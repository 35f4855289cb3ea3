#include <stdio.h>
unsigned long long ways[110][110];
int main(void) {
    int n, jump;
    scanf("%d", &n);
    ways[0][0] = 1;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            scanf("%d", &jump);
            if (jump == 0) continue;
            ways[r + jump][c] += ways[r][c];
            ways[r][c + jump] += ways[r][c];
        }
    printf("%llu\n", (unsigned long long)ways[n - 1][n - 1]);
}
