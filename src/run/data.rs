//! Numbers, vectors and matrices between JSON and a target's bytes, and any plain data back from bytes.

use serde_json::Value;

use super::Result;
use super::values::brief;
use crate::ir::{Decoration, Definitions, Number, Scalar, Text, Type, TypeId};
use crate::layout::bytes::{Rules, element_count};
use crate::target::MatrixOrder;

/// A value that a shader has written.
pub enum Datum {
    Number(Number),
    List(Vec<Datum>),
    Record(Vec<(Text, Datum)>),
}

pub fn parse_number(name: &str, scalar: Scalar, value: &Value) -> Result<Number> {
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let decimal = || text.strip_suffix(".0").unwrap_or(&text).parse();
    let integer = || text.strip_prefix("0x").map_or_else(decimal, |hex| i128::from_str_radix(hex, 16)).ok();
    let number = match value {
        Value::Bool(value) if scalar == Scalar::Bool => Some(Number::from_bool(*value)),
        _ if scalar.is_float() => {
            let fits = |float: &f64| !float.is_finite() || Number::from_float(scalar, *float).to_float().is_finite();
            text.parse().ok().filter(fits).map(|float| Number::from_float(scalar, float))
        }
        _ => integer().map(|integer| Number::from_int(scalar, integer)).filter(|fit| Some(fit.to_int()) == integer()),
    };
    Ok(number.ok_or_else(|| format!("`{name}` takes {}, not {}", describe(scalar), brief(value)))?)
}

fn describe(scalar: Scalar) -> String {
    let count = 1i128 << scalar.bits();
    match scalar {
        Scalar::Bool => "true or false".into(),
        _ if scalar.is_float() => format!("numbers that fit a {}-bit float", scalar.bits()),
        _ if scalar.is_signed() => format!("whole numbers from {} to {}", -count / 2, count / 2 - 1),
        _ => format!("whole numbers from 0 to {}", count - 1),
    }
}

pub fn store(number: Number, bytes: &mut [u8]) {
    bytes.copy_from_slice(&number.bits.to_le_bytes()[..bytes.len()]);
}

pub fn load(scalar: Scalar, bytes: &[u8]) -> Number {
    let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
    if scalar == Scalar::Bool { Number::from_bool(bits != 0) } else { Number::from_bits(scalar, bits) }
}

/// The scalars of lists at any depth, in order.
pub fn flatten(value: &Value) -> Vec<&Value> {
    match value {
        Value::Null => Vec::new(),
        Value::Array(items) => items.iter().flat_map(flatten).collect(),
        scalar => vec![scalar],
    }
}

/// Where the components of a scalar, vector or matrix lie, row by row.
pub struct Components {
    scalar: Scalar,
    size: usize,
    offsets: Vec<usize>,
}

impl Components {
    pub fn of(ty: Type, rules: Rules) -> Option<Self> {
        let (scalar, rows, columns, order) = match ty {
            Type::Scalar(scalar) => (scalar, 1, 1, MatrixOrder::RowMajor),
            Type::Vector(scalar, count) => (scalar, 1, count, MatrixOrder::RowMajor),
            Type::Matrix { scalar, rows, columns, order } => (scalar, rows, columns, order),
            _ => return None,
        };
        let (size, (down, across)) =
            (rules.scalar_size(scalar) as usize, rules.cell_steps(scalar, rows, columns, order));
        let row = |row| (0..usize::from(columns)).map(move |column| row * down as usize + column * across as usize);
        Some(Components { scalar, size, offsets: (0..usize::from(rows)).flat_map(row).collect() })
    }

    pub fn count(&self) -> usize {
        self.offsets.len()
    }

    /// One value fills every component.
    pub fn write(&self, name: &str, values: &[&Value], bytes: &mut [u8]) -> Result<()> {
        if values.len() > 1 && values.len() != self.count() {
            return Err(format!("{} values were given for `{name}`, which takes {}", values.len(), self.count()).into());
        }
        for (&offset, value) in self.offsets.iter().zip(values.iter().cycle()) {
            store(parse_number(name, self.scalar, value)?, &mut bytes[offset..][..self.size]);
        }
        Ok(())
    }

    fn read(&self, bytes: &[u8]) -> impl Iterator<Item = Datum> {
        self.offsets.iter().map(|&offset| Datum::Number(load(self.scalar, &bytes[offset..][..self.size])))
    }
}

pub fn read(defs: &Definitions, rules: Rules, ty: TypeId, bytes: &[u8]) -> Datum {
    match (defs.types[ty], Components::of(defs.types[ty], rules)) {
        (Type::Scalar(scalar), _) => Datum::Number(load(scalar, &bytes[..rules.scalar_size(scalar) as usize])),
        (Type::Matrix { rows, columns, .. }, Some(components)) => {
            let mut all = components.read(bytes);
            Datum::List((0..rows).map(|_| Datum::List(all.by_ref().take(columns.into()).collect())).collect())
        }
        (_, Some(components)) => Datum::List(components.read(bytes).collect()),
        (Type::Array(element, length), _) => {
            let stride = rules.array_stride(defs, element) as usize;
            let indices = 0..element_count(defs, length).unwrap_or(0) as usize;
            Datum::List(indices.map(|index| read(defs, rules, element, &bytes[index * stride..])).collect())
        }
        (Type::Struct(id), _) => {
            let fields = defs.types.structs[id]
                .fields
                .iter()
                .zip(rules.field_offsets(defs, id))
                .map(|(field, offset)| (field, read(defs, rules, field.ty, &bytes[offset as usize..])));
            let mut record = Vec::new();
            for (field, datum) in fields {
                match datum {
                    Datum::Record(inherited) if field.decorations.contains(&Decoration::Base) => {
                        record.extend(inherited)
                    }
                    _ => record.push((field.name.clone(), datum)),
                }
            }
            Datum::Record(record)
        }
        _ => Datum::List(Vec::new()),
    }
}
