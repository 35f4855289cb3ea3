#include <stdio.h>
long long out[51][52][52];
int main(void) {
    int m, n, most, r, c;
    scanf("%d %d %d %d %d", &m, &n, &most, &r, &c);
    for (int t = 0; t <= most; t++)
        for (int i = 0; i <= m + 1; i++)
            for (int j = 0; j <= n + 1; j++) {
                if (i == 0 || j == 0 || i > m || j > n) out[t][i][j] = 1;
                else if (t > 0)
                    out[t][i][j] = (out[t - 1][i - 1][j] + out[t - 1][i + 1][j] +
                                    out[t - 1][i][j - 1] + out[t - 1][i][j + 1]) % 1000000007;
            }
    printf("%lld\n", (long long)out[most][r + 1][c + 1]);
}
