#include "check.hpp"

int main() { dispatch(main_0, nullptr); }
