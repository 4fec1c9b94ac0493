// `min` and `max` for any ordered type. They follow those for numbers, so that a call on numbers never tries them.

// Vectors and matrices are still taken by components.
[OverloadRank(-1)] [ForceInline]
T min<T : IComparable>(T x, T y) { return __isNumber<T>() ? __min(x, y) : x < y ? x : y; }
[OverloadRank(-1)] [ForceInline]
T max<T : IComparable>(T x, T y) { return __isNumber<T>() ? __max(x, y) : x < y ? y : x; }
__intrinsic_op("builtin.is_number") bool __isNumber<T>();
__intrinsic_op("math.min") T __min<T>(T x, T y);
__intrinsic_op("math.max") T __max<T>(T x, T y);
