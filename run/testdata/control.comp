/* {"Bind": {"steps": [0,0,0,0,0,0,0,0], "picked": [0,0,0,0,0,0,0,0], "sorted": [[0,0,0,0],[0,0,0,0]]}, "Groups": [2,1,1],
    "Want": {"Out": {"steps": [0,1,7,2,5,8,16,3], "picked": [111,110,100,12,111,110,100,21], "sorted": [[0,1,2,3],[1,2,3,4]]}}} */
layout(local_size_x = 4) in;
layout(binding = 0) buffer Out { int steps[8]; int picked[8]; int sorted[2][4]; };

int collatz(int n) {
    for (int count = 0;; count++) {
        if (n == 1) return count;
        if (n % 2 == 0) { n /= 2; continue; }
        n = 3 * n + 1;
    }
}

void swap(inout int a, inout int b) { int t = a; a = b; b = t; }

void main() {
    int id = int(gl_GlobalInvocationID.x), sum = 0, a = 1, b = 2;
    steps[id] = collatz(id + 1);
    for (int i = 0; i < id / 4; i++) swap(a, b);
    switch (id % 4) {
    case 0: sum += 1;
    case 1: sum += 10;
    case 2: sum += 100; break;
    default: sum = 10 * a + b;
    }
    picked[id] = sum;
    if (id > 1) return;
    int list[4] = int[](3 + id, 1 + id, id, 2 + id);
    for (int i = 1; i < 4; i++)
        for (int j = i; j > 0 && list[j] < list[j - 1]; j--) swap(list[j], list[j - 1]);
    sorted[id] = list;
}
