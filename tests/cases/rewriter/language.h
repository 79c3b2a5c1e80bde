#define LARGER(a, b) ((a) > (b) ? (a) : (b))
