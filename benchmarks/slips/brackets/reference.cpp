#include <bits/stdc++.h>
using namespace std;

int main() {
    string s;
    cin >> s;
    stack<char> st;
    bool ok = true;
    for (char c : s) {
        if (c == '(' || c == '[') {
            st.push(c);
        } else if (!st.empty() && st.top() == (c == ')' ? '(' : '[')) {
            st.pop();
        } else {
            ok = false;
        }
    }
    if (ok && st.empty()) cout << "Yes" << endl;
    else cout << "No" << endl;
}
