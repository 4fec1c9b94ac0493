// Powers, logarithms and hyperbolic functions of doubles. `double_parts.slang` gives the ground rules.

[ForceInline] double __double_rcp(double x) { return 1.0l / x; }

// 2 to the power of `x` times `factor`, and then of `shift`. The factor is 0, or its magnitude is from 2^-60 to 2^11.
double __powerOfProduct(double x, double2 factor, int shift)
{
    if (__isNan(x))
        return x;
    let power = __longProduct(double2(__isBelow(x, 80) ? x : __timesSignOf(__twoTo(80), x), 0.0l), factor);
    if (!__isBelow(power.x, 11))
        return __isNegative(power.x) ? 0.0l : __infinity();
    let whole = int(power.x + 4096.5l) - 4096;
    let rest = __settled(__settled(power.x - double(whole)) + power.y) * 0.6931471805599453l;
    let growth = __settled(rest + (__evenSeries(rest * rest) + rest * __oddSeries(rest * rest)));
    return __scale(1.0l + growth, whole + shift);
}

[ForceInline] double __exp(double x, int shift)
{
    return __powerOfProduct(x, double2(1.4426950408889634l, 2.0355273740931033e-17l), shift);
}

double __double_exp(double x) { return __exp(x, 0); }
double __double_exp2(double x) { return __powerOfProduct(x, double2(1.0l, 0.0l), 0); }
double __double_exp10(double x) { return __powerOfProduct(x, double2(3.321928094887362l, 1.661617516973592e-16l), 0); }

// The fraction is scaled, and not `x`, as the power alone may be out of range where the product is not.
double __double_ldexp(double x, double exponent)
{
    if (__isZero(x) || !__isFinite(x) || !__isBelow(exponent, 12))
        return x * exp2(exponent);
    int power;
    let fraction = __split(x, power);
    let whole = int(exponent);
    return __timesSignOf(__scale(fraction * exp2(__settled(exponent - double(whole))), power + whole), x);
}

// The binary logarithm of a finite magnitude other than 0, to the 64 bits that `pow` needs. For a fraction m it is
// 2 atanh(s) / ln 2, where s = (m - 1) / (m + 1), and 3 atanh(s) is 3 s + s³ and small terms.
double2 __longLog2(double x)
{
    int exponent;
    double fraction = __split(x, exponent);
    if (fraction > 1.4142135623730951l)
    {
        fraction *= 0.5l;
        exponent++;
    }
    let above = __settled(fraction - 1.0l);
    let s = above / (fraction + 1.0l);
    // 17 bits, so that the cube is exact.
    let head = asdouble(0u, __highBits(s) & 0xFFFFFFF0u);
    let missed = __settled(__settled(above - 2.0l * head) - head * __head(above));
    let tail = (missed - head * __settled(above - __head(above))) / (fraction + 1.0l);
    let first = __exactSum(__settled(3.0l * head), __settled(head * head * head));
    let z = s * s;
    let others = tail * (3.0l + head * head + s * (head + s)) + 3.0l * s * z * z * __inverseSeries(z);
    let twoThirdsLog2E = double2(0.9617966939259756l, 5.0577616648125907e-17l);
    let ofFraction = __longProduct(__exactSum(first.x, __settled(first.y + others)), twoThirdsLog2E);
    let sum = __exactSum(double(exponent), ofFraction.x);
    return __exactSum(sum.x, __settled(sum.y + ofFraction.y));
}

// In the base in which the logarithm of 2 is `ofTwo`.
double __logarithm(double x, double2 ofTwo)
{
    if (__isZero(x))
        return -__infinity();
    if (__isNegative(x))
        return __notANumber();
    return __isFinite(x) ? __rounded(__longProduct(__longLog2(x), ofTwo)) : x;
}

double __double_log(double x) { return __logarithm(x, double2(0.6931471805599453l, 2.3190468138462996e-17l)); }
double __double_log2(double x) { return __logarithm(x, double2(1.0l, 0.0l)); }
double __double_log10(double x) { return __logarithm(x, double2(0.3010299956639812l, -2.8037281277851704e-18l)); }

// With C's answers for zeros, infinities and negative bases.
double __double_pow(double x, double y)
{
    if (__isZero(y) || __rank(x) == 0x3FF00000u && (!__isNegative(x) || __isInfinite(y)))
        return 1.0l;
    if (__isNan(x) || __isNan(y))
        return __notANumber();
    let isWhole = !__isBelow(y, 52) || !__isBelow(y, 0) && trunc(y) == y;
    let isOdd = isWhole && __isBelow(y, 53) && trunc(0.5l * y) != 0.5l * y;
    double power;
    if (__isZero(x) || __isInfinite(x))
        power = __isZero(x) == __isNegative(y) ? __infinity() : 0.0l;
    else if (__isNegative(x) && !isWhole)
        return __notANumber();
    else
        power = __powerOfProduct(y, __longLog2(x), 0);
    return isOdd ? __timesSignOf(power, x) : power;
}

double __double_sinh(double x)
{
    if (__isBelow(x, 0))
        return __isTiny(x) ? x : x + x * __oddSeries(x * x);
    let rising = __exp(__magnitude(x), -1);
    return __timesSignOf(__isBelow(x, 5) ? rising - 0.25l / rising : rising, x);
}

double __double_cosh(double x)
{
    let rising = __exp(__magnitude(x), -1);
    return __isBelow(x, 5) ? rising + 0.25l / rising : rising;
}

double __double_tanh(double x)
{
    if (__isTiny(x) || __isNan(x))
        return x;
    if (__isBelow(x, 0))
        return (x + x * __oddSeries(x * x)) / (1.0l + __evenSeries(x * x));
    return __timesSignOf(__isBelow(x, 5) ? 1.0l - 2.0l / (exp(2.0l * __magnitude(x)) + 1.0l) : 1.0l, x);
}

// log(1 + x) for a finite x from 0 up, without losing a small one in the sum.
double __logOfOnePlus(double x)
{
    let sum = __exactSum(1.0l, __settled(x));
    return log(sum.x) + sum.y / sum.x;
}

double __double_asinh(double x)
{
    let a = __magnitude(x);
    if (__isTiny(x))
        return x;
    if (!__isBelow(x, 28))
        return __timesSignOf(log(a) + 0.6931471805599453l, x);
    return __timesSignOf(__logOfOnePlus(a + a * a / (1.0l + sqrt(1.0l + a * a))), x);
}

double __double_acosh(double x)
{
    if (__isNegative(x) || __isBelow(x, 0))
        return __notANumber();
    if (!__isBelow(x, 28))
        return log(x) + 0.6931471805599453l;
    let above = __settled(x - 1.0l);
    return __logOfOnePlus(above + sqrt(above * (x + 1.0l)));
}

double __double_atanh(double x)
{
    let a = __magnitude(x);
    if (__isTiny(x))
        return x;
    if (!__isBelow(x, 0))
        return __rank(x) == 0x3FF00000u ? __timesSignOf(__infinity(), x) : __notANumber();
    return __timesSignOf(0.5l * __logOfOnePlus(2.0l * a / (1.0l - a)), x);
}
