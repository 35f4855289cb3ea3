#include <stdio.h>
#include <string.h>
int n, m, reach, length, memo[100][100][80];
char grid[100][101], word[81];
int spell(int r, int c, int at) {
    if (r < 0 || r >= n || c < 0 || c >= m || grid[r][c] != word[at]) return 0;
    if (at == length - 1) return 1;
    int *known = &memo[r][c][at];
    if (*known >= 0) return *known;
    int total = 0;
    for (int k = 1; k <= reach; k++)
        total += spell(r + k, c, at + 1) + spell(r - k, c, at + 1) + spell(r, c + k, at + 1) +
                 spell(r, c - k, at + 1);
    return *known = total;
}
int main(void) {
    scanf("%d %d %d", &n, &m, &reach);
    for (int r = 0; r < n; r++) scanf("%s", grid[r]);
    scanf("%s", word);
    length = strlen(word);
    memset(memo, -1, sizeof memo);
    int total = 0;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) total += spell(r, c, 0);
    printf("%d\n", total);
}
