// expect: WA. The shark does not pass over an empty cell.
import java.util.Scanner;

public class StopsAtEmpty {
    static int[] dx = {-1, -1, 0, 1, 1, 1, 0, -1};
    static int[] dy = {0, -1, -1, -1, 0, 1, 1, 1};

    static class Fish {
        int num, dir;

        Fish(int num, int dir) {
            this.num = num;
            this.dir = dir;
        }
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        Fish[][] map = new Fish[4][4];
        for (int i = 0; i < 4; i++)
            for (int j = 0; j < 4; j++) map[i][j] = new Fish(sc.nextInt(), sc.nextInt() - 1);
        System.out.println(eat(map, 0, 0));
    }

    static boolean inRange(int x, int y) {
        return 0 <= x && x < 4 && 0 <= y && y < 4;
    }

    static int eat(Fish[][] before, int x, int y) {
        Fish[][] map = new Fish[4][];
        for (int i = 0; i < 4; i++) map[i] = before[i].clone();
        Fish meal = map[x][y];
        map[x][y] = null;
        for (int num = 1; num <= 16; num++) move(map, num, x, y);

        int max = 0;
        int nx = x + dx[meal.dir], ny = y + dy[meal.dir];
        while (inRange(nx, ny) && map[nx][ny] != null) {
            max = Math.max(max, eat(map, nx, ny));
            nx += dx[meal.dir];
            ny += dy[meal.dir];
        }
        return meal.num + max;
    }

    static void move(Fish[][] map, int num, int sx, int sy) {
        for (int x = 0; x < 4; x++) {
            for (int y = 0; y < 4; y++) {
                if (map[x][y] == null || map[x][y].num != num) continue;
                for (int k = 0; k < 8; k++) {
                    int d = (map[x][y].dir + k) % 8;
                    int nx = x + dx[d], ny = y + dy[d];
                    if (!inRange(nx, ny) || (nx == sx && ny == sy)) continue;
                    map[x][y] = map[nx][ny];
                    map[nx][ny] = new Fish(num, d);
                    return;
                }
            }
        }
    }
}
