#include <stdio.h>
#include <string.h>
char maze[200][201];
int dist[200][200], ways[200][200], queue[40000];
int main(void) {
    int cases, h, w, down[] = {0, 1, 0, -1}, right[] = {1, 0, -1, 0};
    scanf("%d", &cases);
    while (cases--) {
        scanf("%d %d", &h, &w);
        int head = 0, tail = 0, er = 0, ec = 0;
        memset(dist, -1, sizeof dist);
        memset(ways, 0, sizeof ways);
        for (int r = 0; r < h; r++) {
            scanf("%s", maze[r]);
            for (int c = 0; c < w; c++) {
                if (maze[r][c] == 'S') dist[r][c] = 0, ways[r][c] = 1, queue[tail++] = r * w + c;
                if (maze[r][c] == 'E') er = r, ec = c;
            }
        }
        while (head < tail) {
            int r = queue[head] / w, c = queue[head] % w;
            head++;
            for (int k = 0; k < 4; k++) {
                int y = r + down[k], x = c + right[k];
                if (y < 0 || y >= h || x < 0 || x >= w || maze[y][x] == '#') continue;
                if (dist[y][x] < 0) dist[y][x] = dist[r][c] + 1, queue[tail++] = y * w + x;
                if (dist[y][x] == dist[r][c] + 1) ways[y][x] = (ways[y][x] + ways[r][c]) % 998244353;
            }
        }
        if (dist[er][ec] < 0) puts("-1");
        else printf("%d %d\n", dist[er][ec], ways[er][ec]);
    }
}
