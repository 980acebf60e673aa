// expect: AC. Copies the board for each branch of the search.
#include <algorithm>
#include <iostream>
using namespace std;

const int dr[8] = {-1, -1, 0, 1, 1, 1, 0, -1};
const int dc[8] = {0, -1, -1, -1, 0, 1, 1, 1};

struct Sea {
    int num[4][4];
    int dir[4][4];
};

bool inside(int r, int c) { return r >= 0 && r < 4 && c >= 0 && c < 4; }

void moveFish(Sea &s, int k, int sr, int sc) {
    for (int r = 0; r < 4; r++) {
        for (int c = 0; c < 4; c++) {
            if (s.num[r][c] != k) continue;
            for (int &d = s.dir[r][c];; d = (d + 1) % 8) {
                int nr = r + dr[d], nc = c + dc[d];
                if (!inside(nr, nc) || (nr == sr && nc == sc)) continue;
                swap(s.num[r][c], s.num[nr][nc]);
                swap(s.dir[r][c], s.dir[nr][nc]);
                return;
            }
        }
    }
}

int hunt(Sea s, int r, int c) {
    int meal = s.num[r][c], d = s.dir[r][c];
    s.num[r][c] = 0;
    for (int k = 1; k <= 16; k++) moveFish(s, k, r, c);
    int rest = 0;
    for (int nr = r + dr[d], nc = c + dc[d]; inside(nr, nc); nr += dr[d], nc += dc[d]) {
        if (s.num[nr][nc]) rest = max(rest, hunt(s, nr, nc));
    }
    return meal + rest;
}

int main() {
    Sea s;
    for (int r = 0; r < 4; r++) {
        for (int c = 0; c < 4; c++) {
            cin >> s.num[r][c] >> s.dir[r][c];
            s.dir[r][c]--;
        }
    }
    cout << hunt(s, 0, 0) << '\n';
}
