//! What a run left in its writable resources: shown as a table or JSON, saved, or held against another run's.

use std::fmt::{self, Display, Formatter};
use std::io::{self, Write};
use std::path::Path;

use super::arguments::{Argument, Content};
use super::data::{self, Datum};
use super::{Result, values};
use crate::driver::disk::has_extension;
use crate::ir::{Definitions, Number, Scalar};

pub struct Report<'a> {
    outputs: Vec<Output<'a>>,
    /// The resources that the shader only reads, and that were given no value.
    pub forgotten: Vec<String>,
}

struct Output<'a> {
    defs: &'a Definitions,
    argument: Argument,
}

/// Two runs' values at one place.
#[derive(Clone)]
pub struct Difference {
    pub place: String,
    pub values: [String; 2],
    /// How far apart they are; infinite where one is not a finite number.
    pub distance: f64,
}

impl<'a> Report<'a> {
    pub(super) fn new(defs: &'a Definitions, arguments: Vec<Argument>) -> Self {
        let forgotten = arguments.iter().filter(|argument| argument.is_forgotten && !argument.name.is_empty());
        let forgotten = forgotten.map(|argument| argument.name.clone()).collect();
        let mut outputs: Vec<Output> = Vec::new();
        for argument in arguments.into_iter().filter(|argument| argument.is_writable) {
            match (&argument.content, outputs.last_mut()) {
                (Content::Counter, Some(counted)) => {
                    let count = data::load(Scalar::I32, &argument.bytes).to_int().max(0) as usize;
                    counted.argument.bytes.truncate(count * counted.stride());
                }
                _ => outputs.push(Output { defs, argument }),
            }
        }
        Report { outputs, forgotten }
    }

    pub fn retain(&mut self, is_kept: impl Fn(&str) -> bool) {
        self.outputs.retain(|output| is_kept(&output.argument.name));
    }

    /// One output as a file of the kind that the extension of `path` names.
    pub fn file(&self, name: &str, path: &Path) -> Result<Vec<u8>> {
        let Some(output) = self.outputs.iter().find(|output| output.argument.name == name) else {
            let names: Vec<_> = self.outputs.iter().map(|output| &output.argument.name[..]).collect();
            return Err(format!("`{name}` is not among the outputs, which are `{}`", names.join("`, `")).into());
        };
        match (has_extension(path, &["png"]), &output.argument.content) {
            (true, Content::Texture(texture)) => texture.to_png(&output.argument.bytes),
            (true, _) => Err(format!("`{name}` is a buffer, so it cannot be saved as a PNG").into()),
            _ if has_extension(path, &["json"]) => Ok(format!("{output}\n").into_bytes()),
            _ => values::check_raw(name, path).map(|()| output.argument.bytes.clone()),
        }
    }

    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        write!(out, "{{")?;
        for (index, output) in self.outputs.iter().enumerate() {
            let name = serde_json::Value::from(&output.argument.name[..]);
            write!(out, "{}\n  {name}: {output}", if index > 0 { "," } else { "" })?;
        }
        writeln!(out, "\n}}")
    }

    pub fn write_tables(&self, out: &mut impl Write) -> io::Result<()> {
        for (index, output) in self.outputs.iter().enumerate() {
            if index > 0 {
                writeln!(out)?;
            }
            output.write_table(out)?;
        }
        Ok(())
    }

    /// Floats may differ by `tolerance`, which is relative above 1, and normalised texels also by one step.
    pub fn compare(&self, other: &Report, tolerance: f64, found: &mut dyn FnMut(Difference)) {
        self.outputs.iter().zip(&other.outputs).for_each(|(ours, theirs)| ours.compare(theirs, tolerance, found));
    }
}

impl Output<'_> {
    fn stride(&self) -> usize {
        match &self.argument.content {
            Content::Buffer(elements) => elements.stride,
            Content::Texture(texture) => texture.shape.texel_size,
            _ => unreachable!("only buffers and textures are written"),
        }
    }

    fn elements(&self) -> impl ExactSizeIterator<Item = Datum> {
        self.argument.bytes.chunks(self.stride()).map(|bytes| match &self.argument.content {
            Content::Buffer(elements) => data::read(self.defs, elements.rules, elements.ty, bytes),
            Content::Texture(texture) => texture.format.read(bytes),
            _ => unreachable!("only buffers and textures are written"),
        })
    }

    fn write_table(&self, out: &mut impl Write) -> io::Result<()> {
        let name = &self.argument.name;
        if let Content::Texture(texture) = &self.argument.content {
            let size: Vec<_> =
                texture.size().iter().take(2 + usize::from(texture.size()[2] > 1)).map(u32::to_string).collect();
            return writeln!(out, "{name}: {} texels; write it with `--save {name}=FILE.png`", size.join("x"));
        }
        let mut rows = vec![vec![name.clone()]];
        for (index, element) in self.elements().enumerate() {
            let (headings, values): (Vec<_>, Vec<_>) = element.cells("").into_iter().unzip();
            if index == 0 {
                rows[0].extend(headings);
            }
            rows.push([vec![format!("[{index}]")], values].concat());
        }
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
        for row in &rows {
            let cells: Vec<_> = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:>width$}")).collect();
            writeln!(out, "{}", cells.join("  ").trim_end())?;
        }
        Ok(())
    }

    fn compare(&self, other: &Output, mut tolerance: f64, found: &mut dyn FnMut(Difference)) {
        let name = &self.argument.name;
        let counts = [self, other].map(|output| output.elements().len());
        if counts[0] != counts[1] {
            return found(Difference {
                place: format!("the length of {name}"),
                values: counts.map(|count| count.to_string()),
                distance: counts[0].abs_diff(counts[1]) as f64,
            });
        }
        let texture = if let Content::Texture(texture) = &self.argument.content { Some(texture) } else { None };
        tolerance += texture.and_then(|texture| texture.format.step()).unwrap_or(0.0);

        let place = |index: usize| match texture.map(|texture| texture.size().map(|count| count as usize)) {
            None => format!("{name}[{index}]"),
            Some([width, _, 1]) => format!("{name}[{}, {}]", index % width, index / width),
            Some([width, height, _]) => {
                format!("{name}[{}, {}, {}]", index % width, index / width % height, index / width / height)
            }
        };
        for (index, (ours, theirs)) in self.elements().zip(other.elements()).enumerate() {
            ours.compare(&theirs, tolerance, &|| place(index), found);
        }
    }
}

/// As JSON, in the form that a parameter's value takes.
impl Display for Output<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let elements = Datum::List(self.elements().collect());
        match &self.argument.content {
            Content::Texture(texture) => write!(out, "{{\"size\": {:?}, \"texels\": {elements}}}", texture.size()),
            _ => elements.fmt(out),
        }
    }
}

impl Datum {
    /// A heading and a value for each field at any depth.
    fn cells(&self, path: &str) -> Vec<(String, String)> {
        match self {
            Datum::Record(fields) => {
                fields.iter().flat_map(|(name, field)| field.cells(&format!("{path}.{name}"))).collect()
            }
            _ => vec![(path.into(), self.to_string().replace('"', ""))],
        }
    }

    /// Both are of one type. `place` is only asked where they differ.
    fn compare(&self, other: &Datum, tolerance: f64, place: &dyn Fn() -> String, found: &mut dyn FnMut(Difference)) {
        match (self, other) {
            (&Datum::Number(ours), &Datum::Number(theirs)) if !agree(ours, theirs, tolerance) => {
                let distance = match ours.scalar.is_float() {
                    // `min` turns NaN into infinity.
                    true => (ours.to_float() - theirs.to_float()).abs().min(f64::INFINITY),
                    false => ours.to_int().abs_diff(theirs.to_int()) as f64,
                };
                found(Difference { place: place(), values: [self, other].map(Datum::to_string), distance });
            }
            (Datum::List(ours), Datum::List(theirs)) => {
                for (index, (ours, theirs)) in ours.iter().zip(theirs).enumerate() {
                    ours.compare(theirs, tolerance, &|| format!("{}[{index}]", place()), found);
                }
            }
            (Datum::Record(ours), Datum::Record(theirs)) => {
                for ((name, ours), (_, theirs)) in ours.iter().zip(theirs) {
                    ours.compare(theirs, tolerance, &|| format!("{}.{name}", place()), found);
                }
            }
            _ => {}
        }
    }
}

fn agree(ours: Number, theirs: Number, tolerance: f64) -> bool {
    let (a, b) = (ours.to_float(), theirs.to_float());
    let are_close = (a - b).is_finite() && (a - b).abs() <= tolerance * a.abs().max(b.abs()).max(1.0);
    ours == theirs || ours.scalar.is_float() && (are_close || a.is_nan() && b.is_nan())
}

/// As JSON, which has only strings for floats that are not finite.
impl Display for Datum {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let comma = |index| if index > 0 { ", " } else { "" };
        match self {
            Datum::Number(number) => match number.scalar {
                Scalar::Bool => number.is_true().fmt(out),
                scalar if !scalar.is_float() => number.to_int().fmt(out),
                _ if !number.to_float().is_finite() => write!(out, "\"{}\"", number.to_float()),
                Scalar::F64 => write!(out, "{:?}", number.to_float()),
                _ => write!(out, "{:?}", number.to_float() as f32),
            },
            Datum::List(items) => {
                write!(out, "[")?;
                items.iter().enumerate().try_for_each(|(index, item)| write!(out, "{}{item}", comma(index)))?;
                write!(out, "]")
            }
            Datum::Record(fields) => {
                write!(out, "{{")?;
                for (index, (name, field)) in fields.iter().enumerate() {
                    write!(out, "{}{}: {field}", comma(index), serde_json::Value::from(&name[..]))?;
                }
                write!(out, "}}")
            }
        }
    }
}
