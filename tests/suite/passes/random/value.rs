//! Values, and Slang's arithmetic on them. It shares no code with the compiler's.

use super::types::{Scalar, Ty};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Undefined,
    /// An integer in its type's range, or a `bool`.
    Int(Scalar, i128),
    /// Programs keep floats so small that every width holds them exactly.
    Float(Scalar, f64),
    /// A vector, a matrix's rows, or an array.
    List(Vec<Value>),
    /// It knows its type, which is all that an interface value or a generic needs.
    Struct(Ty, Vec<Value>),
}

/// Gives up on a program, without the noise of a panic: shrinking meets many that have no meaning.
pub fn give_up(why: impl Into<String>) -> ! {
    std::panic::resume_unwind(Box::new(why.into()))
}

impl From<bool> for Value {
    fn from(truth: bool) -> Value {
        Value::Int(Scalar::Bool, truth.into())
    }
}

impl Value {
    /// Wraps to an integer type.
    pub fn whole(scalar: Scalar, number: i128) -> Value {
        let spare = 128 - scalar.bits();
        match scalar {
            Scalar::Bool => (number != 0).into(),
            Scalar::Int(_) => Value::Int(scalar, number << spare >> spare),
            Scalar::Uint(_) => Value::Int(scalar, ((number as u128) << spare >> spare) as i128),
            Scalar::Float(_) => Value::Float(scalar, number as f64),
        }
    }

    pub fn int(&self) -> i128 {
        if let Value::Int(_, number) = *self { number } else { give_up("a value is undefined") }
    }

    pub fn is_true(&self) -> bool {
        self.int() != 0
    }

    pub fn part(&self, index: usize) -> &Value {
        let (Value::List(parts) | Value::Struct(_, parts)) = self else { give_up("an aggregate is undefined") };
        parts.get(index).unwrap_or_else(|| give_up("an index is out of range"))
    }

    pub fn part_mut(&mut self, index: usize) -> &mut Value {
        let (Value::List(parts) | Value::Struct(_, parts)) = self else { give_up("an aggregate is undefined") };
        parts.get_mut(index).unwrap_or_else(|| give_up("an index is out of range"))
    }

    /// In order, with a matrix row by row.
    pub fn scalars(&self) -> Vec<&Value> {
        let (mut found, mut pending) = (Vec::new(), vec![self]);
        while let Some(value) = pending.pop() {
            match value {
                Value::List(parts) | Value::Struct(_, parts) => pending.extend(parts.iter().rev()),
                scalar => found.push(scalar),
            }
        }
        found
    }

    pub fn elements(&self) -> &[Value] {
        if let Value::List(elements) = self { elements } else { std::slice::from_ref(self) }
    }

    fn map(&self, apply: &impl Fn(&Value) -> Value) -> Value {
        componentwise([self], &|[scalar]| apply(scalar))
    }

    pub fn convert(&self, to: Scalar) -> Value {
        self.map(&|scalar| match (scalar, to) {
            (&Value::Float(_, number), Scalar::Float(_)) => Value::Float(to, number),
            (&Value::Float(_, number), Scalar::Uint(_)) if number < 0.0 => give_up("a negative float is made unsigned"),
            (&Value::Float(_, number), _) => Value::whole(to, number as i128),
            _ => Value::whole(to, scalar.int()),
        })
    }

    pub fn prefix(&self, operator: &str) -> Value {
        self.map(&|scalar| match (scalar, operator) {
            (&Value::Float(ty, number), "-") => Value::Float(ty, -number),
            (&Value::Int(ty, number), "-") => Value::whole(ty, -number),
            (&Value::Int(ty, number), "~") => Value::whole(ty, !number),
            _ => (!scalar.is_true()).into(),
        })
    }

    /// `min` and `max` count as operators.
    pub fn infix(&self, operator: &str, right: &Value) -> Value {
        componentwise([self, right], &|pair| match pair {
            [&Value::Int(ty, a), &Value::Int(_, b)] => compare(operator, a, b).unwrap_or_else(|| {
                let (shift, by_zero) = (b as u32 % ty.bits(), || give_up("a divisor is zero"));
                let number = match operator {
                    "+" => a + b,
                    "-" => a - b,
                    "*" => a.wrapping_mul(b),
                    "/" => a.checked_div(b).unwrap_or_else(by_zero),
                    "%" => a.checked_rem(b).unwrap_or_else(by_zero),
                    "&" => a & b,
                    "|" => a | b,
                    "^" => a ^ b,
                    "<<" => a << shift,
                    ">>" => a >> shift,
                    "min" => a.min(b),
                    "max" => a.max(b),
                    _ => unreachable!("integers have no `{operator}`"),
                };
                Value::whole(ty, number)
            }),
            [&Value::Float(ty, a), &Value::Float(_, b)] => compare(operator, a, b).unwrap_or_else(|| {
                let number = match operator {
                    "+" => a + b,
                    "-" => a - b,
                    "*" => a * b,
                    "%" => a % b,
                    "min" => a.min(b),
                    "max" => a.max(b),
                    _ => unreachable!("floats have no `{operator}`"),
                };
                Value::Float(ty, number)
            }),
            _ => give_up("an operand is undefined"),
        })
    }

    fn dot(&self, other: &Value) -> Value {
        let products = self.infix("*", other);
        products.elements().iter().cloned().reduce(|sum, term| sum.infix("+", &term)).expect("no vector is empty")
    }

    fn transposed(&self) -> Value {
        let column = |index| Value::List(self.elements().iter().map(|row| row.part(index).clone()).collect());
        Value::List((0..self.part(0).elements().len()).map(column).collect())
    }

    fn product(&self, right: &Value) -> Value {
        let is_matrix = |value: &Value| matches!(value.part(0), Value::List(_));
        match (is_matrix(self), is_matrix(right)) {
            (true, _) => Value::List(self.elements().iter().map(|row| row.product(right)).collect()),
            (false, true) => right.transposed().product(self),
            (false, false) => self.dot(right),
        }
    }

    /// A built-in of one scalar.
    fn function(&self, name: &str) -> Value {
        match *self {
            Value::Float(ty, x) => Value::Float(
                ty,
                match name {
                    "abs" => x.abs(),
                    "saturate" => x.clamp(0.0, 1.0),
                    "floor" => x.floor(),
                    "ceil" => x.ceil(),
                    "trunc" => x.trunc(),
                    "round" => x.round_ties_even(),
                    "frac" => x - x.floor(),
                    "sign" => f64::from(i8::from(x > 0.0) - i8::from(x < 0.0)),
                    _ => unreachable!("floats have no `{name}`"),
                },
            ),
            Value::Int(ty, x) => {
                let bits = Value::whole(Scalar::Uint(ty.bits()), x).int() as u64;
                let place = |bit: Option<u32>| bit.map_or(-1, i128::from);
                let number = match name {
                    "abs" => x.abs(),
                    "countbits" => bits.count_ones().into(),
                    "reversebits" => (bits.reverse_bits() >> (64 - ty.bits())).into(),
                    "firstbithigh" => place(if x < 0 { !x } else { x }.checked_ilog2()),
                    "firstbitlow" => place((bits != 0).then(|| bits.trailing_zeros())),
                    _ => unreachable!("integers have no `{name}`"),
                };
                // Wide enough for any of them, until the call's own type is known.
                Value::Int(Scalar::Int(64), number)
            }
            _ => give_up("an argument is undefined"),
        }
    }
}

fn compare<T: PartialOrd>(operator: &str, a: T, b: T) -> Option<Value> {
    Some(Value::from(match operator {
        "<" => a < b,
        "<=" => a <= b,
        ">" => a > b,
        ">=" => a >= b,
        "==" => a == b,
        "!=" => a != b,
        _ => return None,
    }))
}

/// A scalar among the operands stands for every component.
fn componentwise<const N: usize>(operands: [&Value; N], apply: &impl Fn([&Value; N]) -> Value) -> Value {
    let Some(list) = operands.iter().find(|operand| matches!(operand, Value::List(_))) else { return apply(operands) };
    let at = |index| operands.map(|operand| if let Value::List(parts) = operand { &parts[index] } else { operand });
    Value::List((0..list.elements().len()).map(|index| componentwise(at(index), apply)).collect())
}

/// `scalar` is that of the result.
pub fn apply_builtin(name: &str, args: &[&Value], scalar: Scalar) -> Value {
    let result = match (name, args) {
        ("any", [x]) => x.scalars().into_iter().any(Value::is_true).into(),
        ("all", [x]) => x.scalars().into_iter().all(Value::is_true).into(),
        ("transpose", [x]) => x.transposed(),
        (_, [x]) => x.map(&|x| x.function(name)),
        ("dot" | "mul", [a, b]) => a.product(b),
        ("step", [edge, x]) => x.infix(">=", edge),
        ("min" | "max", [a, b]) => a.infix(name, b),
        ("mad", [a, b, c]) => a.infix("*", b).infix("+", c),
        ("clamp", [x, low, high]) => x.infix("max", low).infix("min", high),
        ("select", &[test, a, b]) => {
            componentwise([test, a, b], &|[test, a, b]| if test.is_true() { a } else { b }.clone())
        }
        _ => unreachable!("there is no `{name}`"),
    };
    result.convert(scalar)
}
