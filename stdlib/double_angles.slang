// Trigonometric functions of doubles, and their inverses. `double_parts.slang` gives the ground rules.

// The bits of 2 / pi after the point, 24 at a time: as many as the largest double needs.
static const uint __twoOverPi[49] = {
    0xA2F983, 0x6E4E44, 0x1529FC, 0x2757D1, 0xF534DD, 0xC0DB62, 0x95993C, 0x439041, 0xFE5163, 0xABDEBB,
    0xC561B7, 0x246E3A, 0x424DD2, 0xE00649, 0x2EEA09, 0xD1921C, 0xFE1DEB, 0x1CB129, 0xA73EE8, 0x8235F5,
    0x2EBB44, 0x84E99C, 0x7026B4, 0x5F7E41, 0x3991D6, 0x398353, 0x39F49C, 0x845F8B, 0xBDF928, 0x3B1FF8,
    0x97FFDE, 0x05980F, 0xEF2F11, 0x8B5A0A, 0x6D1F6D, 0x367ECF, 0x27CB09, 0xB74F46, 0x3F669E, 0x5FEA2D,
    0x7527BA, 0xC7EBE5, 0xF17B3D, 0x0739F7, 0x8A5292, 0xEA6BFB, 0x5FB11F, 0x8D5D08, 0x560330
};

// The arc tangents of 0, 1/8, 2/8 and so on.
static const double __arcsOfEighths[9] = {
    0.0l, 0.12435499454676144l, 0.24497866312686414l, 0.35877067027057225l, 0.4636476090008061l,
    0.5585993153435624l, 0.6435011087932844l, 0.7188299996216245l, 0.7853981633974483l
};

// `__reduceAngle` for 2^20 and more, by Payne and Hanek's method. Bits of 2 / pi that would add only whole turns are
// skipped. Each product of half of `x` and 24 bits is exact, and whole quarters leave the sum as they appear.
double __reduceLargeAngle(double x, out int quarters)
{
    int exponent;
    let fraction = __split(x, exponent);
    let first = max(exponent - 54, 0) / 24;
    double2 sum = double2(0.0l);
    quarters = 0;
    for (int i = 0; i < 18; i++)
    {
        let chunk = first + i / 2;
        let part = (i & 1) == 0 ? __head(fraction) : __settled(fraction - __head(fraction));
        let term = __settled(part * double(__twoOverPi[chunk]) * __twoTo(exponent - 24 * (chunk + 1)));
        let grown = __exactSum(sum.x, __settled(term - 4.0l * trunc(0.25l * term)));
        let whole = int(grown.x + 0.5l);
        quarters += whole;
        sum = __exactSum(__settled(grown.x - double(whole)), __settled(grown.y + sum.y));
    }
    return sum.x * (0.5l * __pi);
}

// The magnitude of `x` as whole quarter turns, and a rest of at most an eighth of a turn either way.
double __reduceAngle(double x, out int quarters)
{
    if (!__isBelow(x, 20))
        return __reduceLargeAngle(x, quarters);
    quarters = int(__magnitude(x) * (2.0l / __pi) + 0.5l);
    // pi / 2 in three parts of 33 bits, whose products with 20 bits are exact, and what they leave.
    double rest = __settled(__magnitude(x) - double(quarters) * 1.5707963267341256l);
    rest = __settled(rest - double(quarters) * 6.077100506303966e-11l);
    rest = __settled(rest - double(quarters) * 2.0222662487111665e-21l);
    return __settled(rest - double(quarters) * 8.4784276603689e-32l);
}

// The same for an angle of `x` half turns.
double __reduceHalfTurns(double x, out int quarters)
{
    double rest = __settled(__magnitude(x) - 2.0l * trunc(0.5l * __magnitude(x)));
    quarters = int(2.0l * rest + 0.5l);
    rest = __settled(rest - 0.5l * double(quarters));
    return rest * __pi;
}

// The sine of so many quarter turns and `rest`. An exact zero is positive.
double __sine(double rest, int quarters)
{
    let z = -rest * rest;
    let sine = (quarters & 1) == 0 ? rest + rest * __oddSeries(z) : 1.0l + __evenSeries(z);
    return (quarters & 2) == 0 || __isZero(sine) ? sine : -sine;
}

double __double_sin(double x)
{
    if (__isTiny(x) || !__isFinite(x))
        return __isTiny(x) ? x : __notANumber();
    int quarters;
    let rest = __reduceAngle(x, quarters);
    return __timesSignOf(__sine(rest, quarters), x);
}

double __double_cos(double x)
{
    if (!__isFinite(x))
        return __notANumber();
    int quarters;
    let rest = __reduceAngle(x, quarters);
    return __sine(rest, quarters + 1);
}

double __double_tan(double x)
{
    if (__isTiny(x) || !__isFinite(x))
        return __isTiny(x) ? x : __notANumber();
    int quarters;
    let rest = __reduceAngle(x, quarters);
    return __timesSignOf(__sine(rest, quarters) / __sine(rest, quarters + 1), x);
}

double __double_sinpi(double x)
{
    if (!__isFinite(x))
        return __notANumber();
    int power;
    if (__isTiny(x))
    {
        let fraction = __split(x, power);
        return __timesSignOf(__scale(fraction * __pi, power), x);
    }
    int quarters;
    let rest = __reduceHalfTurns(x, quarters);
    return __timesSignOf(__sine(rest, quarters), x);
}

double __double_cospi(double x)
{
    if (!__isFinite(x))
        return __notANumber();
    int quarters;
    let rest = __reduceHalfTurns(x, quarters);
    return __sine(rest, quarters + 1);
}

double __double_tanpi(double x)
{
    let sine = sinpi(x);
    let cosine = cospi(x);
    if (__isZero(cosine))
        return __timesSignOf(__infinity(), sine);
    return __isTiny(x) ? sine : sine / cosine;
}

// From 0 to 1. The angle is that of the eighth below, and a small one that a short series gives.
double __arcTangent(double slope)
{
    if (__isTiny(slope))
        return slope;
    let eighths = int(slope * 8.0l);
    let below = 0.125l * double(eighths);
    let rest = __settled(slope - below) / (1.0l + slope * below);
    let z = -rest * rest;
    return __arcsOfEighths[eighths] + (rest + rest * z * (1.0l / 3.0l + z * __inverseSeries(z)));
}

// With C's answers for zeros and infinities.
double __double_atan2(double y, double x)
{
    if (__isNan(x) || __isNan(y))
        return __notANumber();
    int powerY, powerX;
    let rise = __split(y, powerY);
    let run = __split(x, powerX);
    let isSteep = powerY > powerX || powerY == powerX && rise > run;
    let slope = __scale((isSteep ? run : rise) / (isSteep ? rise : run), -abs(powerY - powerX));
    let arc = __isZero(y) ? 0.0l : __arcTangent(slope);
    let firstQuarter = isSteep ? 0.5l * __pi - arc : arc;
    return __timesSignOf(__isNegative(x) ? __pi - firstQuarter : firstQuarter, y);
}

double __double_atan(double x) { return atan2(x, 1.0l); }

// The cosine of the angle that has this sine, or the other way round.
double __otherLeg(double leg)
{
    let square = __settled(1.0l - leg) * __settled(1.0l + leg);
    return __rank(leg) > 0x3FF00000u ? __notANumber() : sqrt(square);
}

double __double_asin(double x) { return atan2(x, __otherLeg(x)); }
double __double_acos(double x) { return atan2(__otherLeg(x), x); }

[ForceInline] double __double_degrees(double x) { return x * (180.0l / __pi); }
[ForceInline] double __double_radians(double x) { return x * (__pi / 180.0l); }
