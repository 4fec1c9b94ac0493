// Vectors and matrices as wholes.

/// The sum of the products of two vectors' components.
__intrinsic_op("math.dot") T dot<T : __BuiltinArithmeticType, let N : int>(vector<T, N> x, vector<T, N> y);
__intrinsic_op("mul") T dot<T : __BuiltinArithmeticType>(T x, T y);
/// The vector that is perpendicular to two others, as long as the area that they span.
__intrinsic_op("math.cross") vector<T, 3> cross<T : __BuiltinFloatingPointType>(vector<T, 3> x, vector<T, 3> y);
[ForceInline] vector<T, 3> cross<T : __BuiltinIntegerType>(vector<T, 3> x, vector<T, 3> y)
{
    return x.yzx * y.zxy - x.zxy * y.yzx;
}
/// The Euclidean length of a vector.
__intrinsic_op("math.length") T length<T : __BuiltinFloatingPointType, let N : int>(vector<T, N> x);
__intrinsic_op("math.abs") T length<T : __BuiltinFloatingPointType>(T x);
/// The Euclidean distance between two points.
__intrinsic_op("math.distance") T distance<T : __BuiltinFloatingPointType, let N : int>(vector<T, N> x, vector<T, N> y);
__intrinsic_op("math.distance") T distance<T : __BuiltinFloatingPointType>(T x, T y);
/// The vector of length 1 in the same direction.
__intrinsic_op("math.normalize") vector<T, N> normalize<T : __BuiltinFloatingPointType, let N : int>(vector<T, N> x);
__intrinsic_op("math.normalize") T normalize<T : __BuiltinFloatingPointType>(T x);

/// An incoming direction, mirrored in a surface whose normal has length 1.
__intrinsic_op("math.reflect")
vector<T, N> reflect<T : __BuiltinFloatingPointType, let N : int>(vector<T, N> incident, vector<T, N> normal);
__intrinsic_op("math.reflect") T reflect<T : __BuiltinFloatingPointType>(T incident, T normal);

/// An incoming direction, bent at a surface by a ratio of indices; zero where all is reflected.
__intrinsic_op("math.refract")
vector<T, N> refract<T : __BuiltinFloatingPointType, let N : int>(vector<T, N> incident, vector<T, N> normal, T ratio);
__intrinsic_op("math.refract") T refract<T : __BuiltinFloatingPointType>(T incident, T normal, T ratio);

/// A normal, reversed if need be so that it faces against an incoming direction.
__intrinsic_op("math.faceforward")
vector<T, N> faceforward<T : __BuiltinFloatingPointType, let N : int>(
    vector<T, N> normal, vector<T, N> incident, vector<T, N> reference);

/// The product of linear algebra: a vector on the left is a row, and one on the right a column.
__intrinsic_op("math.mul")
vector<T, R> mul<T : __BuiltinArithmeticType, let R : int, let C : int>(matrix<T, R, C> x, vector<T, C> y);
__intrinsic_op("math.mul")
vector<T, C> mul<T : __BuiltinArithmeticType, let R : int, let C : int>(vector<T, R> x, matrix<T, R, C> y);
__intrinsic_op("math.mul")
matrix<T, R, C> mul<T : __BuiltinArithmeticType, let R : int, let K : int, let C : int>(matrix<T, R, K> x,
    matrix<T, K, C> y);
__intrinsic_op("math.dot") T mul<T : __BuiltinArithmeticType, let N : int>(vector<T, N> x, vector<T, N> y);
__intrinsic_op("mul") T mul<T : __BuiltinArithmeticType>(T x, T y);
[ForceInline] vector<T, N> mul<T : __BuiltinArithmeticType, let N : int>(vector<T, N> x, T y) { return x * y; }
[ForceInline] vector<T, N> mul<T : __BuiltinArithmeticType, let N : int>(T x, vector<T, N> y) { return x * y; }
[ForceInline]
matrix<T, R, C> mul<T : __BuiltinArithmeticType, let R : int, let C : int>(matrix<T, R, C> x, T y) { return x * y; }
[ForceInline]
matrix<T, R, C> mul<T : __BuiltinArithmeticType, let R : int, let C : int>(T x, matrix<T, R, C> y) { return x * y; }

/// A matrix with its rows as columns.
__intrinsic_op("math.transpose")
matrix<T, C, R> transpose<T : __BuiltinType, let R : int, let C : int>(matrix<T, R, C> x);
/// The determinant of a square matrix.
__intrinsic_op("math.determinant") T determinant<T : __BuiltinFloatingPointType, let N : int>(matrix<T, N, N> x);

// The ambient, diffuse and specular terms of fixed-function lighting, then 1.
/// The ambient, diffuse and specular terms of Blinn-Phong lighting, and 1.
[__readNone] __target_intrinsic(hlsl, "lit($0, $1, $2)")
float4 lit(float normalDotLight, float normalDotHalf, float shininess)
{
    let specular = normalDotLight < 0.0 || normalDotHalf < 0.0 ? 0.0 : pow(normalDotHalf, shininess);
    return float4(1.0, max(normalDotLight, 0.0), specular, 1.0);
}

// The distance vector of fixed-function attenuation.
/// The distance vector of fixed-function lighting: (1, x.y * y.y, x.z, y.w).
[ForceInline] vector<T, 4> dst<T : __BuiltinFloatingPointType>(vector<T, 4> x, vector<T, 4> y)
{
    return vector<T, 4>(T(1), x.y * y.y, x.z, y.w);
}
