#include <iostream>
using namespace std;

int arr[20001];

int main() {
    int N, S;
    cin >> N >> S;
    for (int i = 0; i < N; i++) cin >> arr[i];
    int start = 0, end = 0, sum = 0, len = N + 1;
    while (true) {
        if (sum >= S) {
            len = min(len, end - start);
            sum -= arr[start++];
        } else if (end == N) {
            break;
        } else {
            sum += arr[end++];
        }
    }
    if (len == N + 1) len = 0;
    cout << len;
}
