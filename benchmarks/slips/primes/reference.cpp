#include <iostream>
using namespace std;

bool isPrime(int x) {
    if (x < 2) return false;
    for (int i = 2; i * i <= x; i++) {
        if (x % i == 0) return false;
    }
    return true;
}

int main() {
    int a, b, cnt = 0;
    cin >> a >> b;
    for (int x = a; x <= b; x++) {
        if (isPrime(x)) {
            cnt++;
        }
    }
    cout << cnt << endl;
}
