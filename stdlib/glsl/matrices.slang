// GLSL's matrices, whose columns are Slang's rows. The checker calls the first two names for `*` and for `matN(x)`.

[ForceInline] matrix<T, R, C> __glslProduct<T : __BuiltinArithmeticType, let R : int, let K : int,
    let C : int>(matrix<T, K, C> x, matrix<T, R, K> y)
{
    return mul(y, x);
}

[ForceInline]
vector<T, C> __glslProduct<T : __BuiltinArithmeticType, let R : int, let C : int>(matrix<T, R, C> x, vector<T, R> y)
{
    return mul(y, x);
}

[ForceInline]
vector<T, R> __glslProduct<T : __BuiltinArithmeticType, let R : int, let C : int>(vector<T, C> x, matrix<T, R, C> y)
{
    return mul(y, x);
}

[ForceInline]
matrix<T, R, C> __glslMatrix<T : __BuiltinArithmeticType, let R : int, let C : int, U : __BuiltinType>(U diagonal)
{
    matrix<T, R, C> made = T(0);
    $for (i in Range(R))
        if (i < C) made[i][i] = T(diagonal);
    return made;
}

[ForceInline] matrix<T, R, C> __glslMatrix<T : __BuiltinArithmeticType, let R : int, let C : int, U : __BuiltinType,
    let P : int, let Q : int>(matrix<U, P, Q> other)
{
    var made = __glslMatrix<T, R, C>(1);
    $for (i in Range(R))
        $for (j in Range(C))
            if (i < P && j < Q) made[i][j] = T(other[i][j]);
    return made;
}

/// Multiplies two matrices component by component.
__intrinsic_op("mul") matrix<T, R, C> matrixCompMult<T : __BuiltinArithmeticType, let R : int, let C : int>(matrix<T, R,
    C> x, matrix<T, R, C> y);

/// The matrix of all products of one vector's components with another's.
[ForceInline] matrix<T, R, C> outerProduct<T : __BuiltinArithmeticType, let R : int, let C : int>(vector<T, C> column,
    vector<T, R> row)
{
    matrix<T, R, C> made;
    $for (i in Range(R))
        made[i] = column * row[i];
    return made;
}

/// The inverse of a square matrix.
[__readNone] __target_intrinsic(glsl, "inverse($0)") __target_intrinsic(spirv, "MatrixInverse")
matrix<T, N, N> inverse<T : __BuiltinFloatingPointType, let N : int>(matrix<T, N, N> x)
{
    matrix<T, N, N> cofactors;
    $for (i in Range(N))
    {
        $for (j in Range(N))
        {
            // With a row of the identity in place of row `i`, the determinant is that cofactor.
            var replaced = x;
            replaced[i] = T(0);
            replaced[i][j] = T(1);
            cofactors[j][i] = determinant(replaced);
        }
    }
    return cofactors / determinant(x);
}
