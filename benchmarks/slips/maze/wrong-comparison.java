import java.io.*;
import java.util.*;

public class Main {
    static int H, W;
    static char[][] map;
    static int[] dr = {-1, 0, 1, 0};
    static int[] dc = {0, 1, 0, -1};

    static class Node {
        int r, c, d;

        Node(int r, int c, int d) {
            this.r = r;
            this.c = c;
            this.d = d;
        }
    }

    static int bfs(int sr, int sc) {
        boolean[][] visited = new boolean[H][W];
        Queue<Node> q = new ArrayDeque<>();
        q.add(new Node(sr, sc, 0));
        visited[sr][sc] = true;
        while (!q.isEmpty()) {
            Node cur = q.poll();
            if (map[cur.r][cur.c] == 'E') return cur.d;
            for (int k = 0; k < 4; k++) {
                int nr = cur.r + dr[k];
                int nc = cur.c + dc[k];
                if (nr >= 0 && nc > 0 && nr < H && nc < W && !visited[nr][nc] && map[nr][nc] != '#') {
                    visited[nr][nc] = true;
                    q.add(new Node(nr, nc, cur.d + 1));
                }
            }
        }
        return -1;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer st = new StringTokenizer(br.readLine());
        H = Integer.parseInt(st.nextToken());
        W = Integer.parseInt(st.nextToken());
        map = new char[H][];
        int sr = 0, sc = 0;
        for (int i = 0; i < H; i++) {
            map[i] = br.readLine().toCharArray();
            for (int j = 0; j < W; j++) {
                if (map[i][j] == 'S') {
                    sr = i;
                    sc = j;
                }
            }
        }
        System.out.println(bfs(sr, sc));
    }
}
