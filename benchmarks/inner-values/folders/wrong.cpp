#include <iostream>
#include <set>
#include <sstream>
#include <string>
int main() {
    int n;
    std::cin >> n;
    std::set<std::string> folders;
    while (n--) {
        std::string path, part, so_far;
        std::cin >> path;
        std::stringstream parts(path);
        while (std::getline(parts, part, '/')) {
            if (part == "root") continue;
            so_far += "/" + part;
            folders.insert(so_far);
        }
    }
    std::cout << folders.size() << "\n";
}
