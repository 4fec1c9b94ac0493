//! Most of HLSL's functions take only floats, and DXC narrows a double to call them. For doubles the output defines its
//! own.

use super::Printer;
use crate::ir::{Math, Named, Scalar, Text, Type, TypeId};

/// What is worked out for doubles here.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Routine {
    Math(Math),
    Remainder,
}

const BITS: &str = "uint low, high;\nasuint(x, low, high);";

/// The parameters and the body of a routine; `None` where HLSL's own takes doubles. `$T` is the type of the first
/// parameter, and `{floor}` is the name of another routine for that type. A componentwise routine is for scalars.
fn definition(routine: Routine) -> Option<(&'static str, String)> {
    let Routine::Math(op) = routine else { return Some(("x y", "return x - y * {trunc}(x / y);".to_owned())) };
    let (parameters, body) = match op {
        Math::Trunc => (
            "x",
            "$BITS
int exponent = int((high >> 20) & 0x7FFu) - 1023;
if (exponent >= 52)
    return x;
if (exponent >= 20)
    return asdouble(low & ~(0xFFFFFFFFu >> (exponent - 20)), high);
return asdouble(0u, high & (exponent < 0 ? 0x80000000u : ~(0xFFFFFu >> exponent)));",
        ),
        Math::Floor => ("x", "double whole = {trunc}(x);\nreturn whole > x ? whole - 1.0l : whole;"),
        Math::Ceil => ("x", "double whole = {trunc}(x);\nreturn whole < x ? whole + 1.0l : whole;"),
        Math::Round => (
            "x",
            "double whole = {trunc}(x);
double rest = abs(x - whole);
bool isOdd = {trunc}(whole * 0.5l) != whole * 0.5l;
return rest > 0.5l || (rest == 0.5l && isOdd) ? whole + (x < 0.0l ? -1.0l : 1.0l) : whole;",
        ),
        Math::Frac => ("x", "return x - {floor}(x);"),
        Math::IsNan => ("x", "$BITS\nreturn ((high & 0x7FFFFFFFu) | min(low, 1u)) > 0x7FF00000u;"),
        Math::IsInf => ("x", "$BITS\nreturn (high & 0x7FFFFFFFu) == 0x7FF00000u && low == 0u;"),
        // Newton's method, from the float's root of `x` scaled into [1, 4). A subnormal is first scaled up by 2^108.
        Math::Sqrt => (
            "x",
            "if (x < 0.0l)
    return asdouble(0u, 0x7FF80000u);
if (x == 0.0l || {isnan}(x) || {isinf}(x))
    return x;
bool isTiny = x < 1e-300l;
uint low, high;
asuint(isTiny ? x * asdouble(0u, 0x46B00000u) : x, low, high);
uint scale = ((high >> 20) + 1u) / 2u;
double scaled = asdouble(low, high - ((2u * scale - 1024u) << 20));
double root = double(sqrt(float(scaled)));
root = 0.5l * (root + scaled / root);
root = 0.5l * (root + scaled / root);
precise double nearest = fma(fma(-root, root, scaled), 0.5l / root, root);
return nearest * asdouble(0u, (scale + (isTiny ? 457u : 511u)) << 20);",
        ),
        Math::Rsqrt => ("x", "return 1.0l / {sqrt}(x);"),
        Math::Lerp => ("x y t", "return x + (y - x) * t;"),
        Math::Step => ("edge x", "return x < edge ? 0.0l : 1.0l;"),
        Math::Smoothstep => {
            ("from to x", "double t = saturate((x - from) / (to - from));\nreturn t * t * (3.0l - 2.0l * t);")
        }
        Math::Dot => ("x y", "$T products = x * y;\nreturn $SUM;"),
        Math::Cross => ("x y", "return x.yzx * y.zxy - x.zxy * y.yzx;"),
        Math::Length => ("x", "return {sqrt.}({dot}(x, x));"),
        Math::Distance => ("x y", "return {length}(x - y);"),
        Math::Normalize => ("x", "return x / {length}(x);"),
        Math::Reflect => ("ray normal", "return ray - 2.0l * {dot}(normal, ray) * normal;"),
        Math::Refract => (
            "ray normal ratio",
            "double along = {dot}(normal, ray);
double square = 1.0l - ratio * ratio * (1.0l - along * along);
if (square < 0.0l)
    return ($T)0;
return ratio * ray - (ratio * along + {sqrt.}(square)) * normal;",
        ),
        Math::FaceForward => ("normal ray reference", "return {dot}(reference, ray) < 0.0l ? normal : -normal;"),
        Math::Determinant => ("x", "return $DETERMINANT;"),
        _ => return None,
    };
    Some((parameters, body.replace("$BITS", BITS)))
}

/// Expands along the first of the last rows, which are as many as `columns`.
fn determinant(size: u8, columns: &[u8]) -> String {
    let row = size - columns.len() as u8;
    let term = |(position, &column): (usize, &u8)| {
        let others: Vec<_> = columns.iter().copied().filter(|&other| other != column).collect();
        let sign = if position == 0 { "" } else { [" + ", " - "][position % 2] };
        match others.len() {
            0 => format!("x[{row}][{column}]"),
            1 => format!("{sign}x[{row}][{column}] * {}", determinant(size, &others)),
            _ => format!("{sign}x[{row}][{column}] * ({})", determinant(size, &others)),
        }
    };
    columns.iter().enumerate().map(term).collect()
}

/// A double, or a vector or matrix of them.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Shape {
    rows: Option<u8>,
    columns: u8,
}

impl Shape {
    const SCALAR: Shape = Shape { rows: None, columns: 1 };

    fn name(self, scalar: &str) -> String {
        match self {
            Shape::SCALAR => scalar.to_owned(),
            Shape { rows: None, columns } => format!("{scalar}{columns}"),
            Shape { rows: Some(rows), columns } => format!("{scalar}{rows}x{columns}"),
        }
    }
}

impl Printer<'_> {
    /// The function to call for a first argument of the type `ty`, if that is made of doubles and HLSL has none.
    pub(super) fn double_routine(&mut self, routine: Routine, ty: TypeId) -> Option<Text> {
        let shape = match self.kind(ty) {
            Type::Scalar(Scalar::F64) => Shape::SCALAR,
            Type::Vector(Scalar::F64, columns) => Shape { rows: None, columns },
            Type::Matrix { scalar: Scalar::F64, rows, columns, .. } => Shape { rows: Some(rows), columns },
            _ => return None,
        };
        self.define_routine(routine, shape)
    }

    fn define_routine(&mut self, routine: Routine, shape: Shape) -> Option<Text> {
        let (names, body) = definition(routine)?;
        let (hint, is_componentwise) = match routine {
            Routine::Math(op) => (op.name(), op.is_componentwise()),
            Routine::Remainder => ("fmod", true),
        };
        let result = match routine {
            Routine::Math(Math::IsNan | Math::IsInf) => shape.name("bool"),
            Routine::Math(Math::Dot | Math::Length | Math::Distance | Math::Determinant) => "double".to_owned(),
            _ => shape.name("double"),
        };
        let body = if is_componentwise && shape != Shape::SCALAR {
            let (count, part) =
                shape.rows.map_or((shape.columns, Shape::SCALAR), |rows| (rows, Shape { rows: None, ..shape }));
            let callee = self.define_routine(routine, part)?;
            let call = |index| {
                let args: Vec<_> = names.split(' ').map(|name| format!("{name}[{index}]")).collect();
                format!("{callee}({})", args.join(", "))
            };
            format!("return {result}({});", (0..count).map(call).collect::<Vec<_>>().join(", "))
        } else {
            self.fill_in(body, shape)
        };
        let declare = |name| format!("{} {name}", if name == "ratio" { Shape::SCALAR } else { shape }.name("double"));
        let parameters: Vec<_> = names.split(' ').map(declare).collect();
        // DXC cannot choose between overloads for a vector and for a matrix of one row or column.
        let name = format!("{hint}_{}", if shape.rows.is_some() { shape } else { Shape::SCALAR }.name("double"));
        Some(self.helper(&name, &result, &parameters, &body.lines().collect::<Vec<_>>()))
    }

    /// `{sqrt.}`, with a dot, is the routine for scalars.
    fn fill_in(&mut self, body: String, shape: Shape) -> String {
        let columns: Vec<_> = (0..shape.columns).collect();
        let terms: Vec<_> = columns.iter().map(|index| format!("products[{index}]")).collect();
        let sum = if shape == Shape::SCALAR { "products".to_owned() } else { terms.join(" + ") };
        let mut body = (body.replace("$SUM", &sum).replace("$DETERMINANT", &determinant(shape.columns, &columns)))
            .replace("$T", &shape.name("double"));
        while let Some((start, end)) = body.find('{').zip(body.find('}')) {
            let word = &body[start + 1..end];
            let (name, shape) = word.strip_suffix('.').map_or((word, shape), |name| (name, Shape::SCALAR));
            let callee = Math::from_name(name).and_then(|op| self.define_routine(Routine::Math(op), shape));
            body.replace_range(start..=end, &callee.expect("a routine calls only routines"));
        }
        body
    }
}
