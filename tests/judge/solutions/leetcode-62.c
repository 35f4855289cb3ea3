#include <stdio.h>
int main(void) {
    int m, n;
    scanf("%d %d", &m, &n);
    long long ways = 1;
    for (int k = 1; k < m; k++) ways = ways * (n - 1 + k) / k;
    printf("%lld\n", (long long)ways);
}
