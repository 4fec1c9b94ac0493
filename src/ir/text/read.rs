//! Reads a module's declarations, types and constants from text. Whether they fit together is left to the verifier.

use rustc_hash::FxHashMap;

use super::tokens::{Kind, Parsed, Token, Tokens, hint};
use crate::ir::{
    BufferType, ConstantId, ConstantKind, EntryPoint, Field, Function, FunctionId, GlobalId, Initializer, Length,
    Module, Named, Number, Resource, Scalar, Space, Struct, StructId, TextureType, Type, TypeId, verify,
};
use crate::source::Diagnostic;
use crate::target::MatrixOrder;

/// How deep types, constants and regions may nest.
const MAX_DEPTH: u32 = 512;

/// Reads the text form and verifies it. `start` is where `text` begins among the sources' spans.
pub fn parse(text: &str, start: u32) -> Result<Module, Diagnostic> {
    let tokens = Tokens::new(text, start)?;
    let mut reader = Reader { tokens, module: Module::default(), declared: FxHashMap::default(), depth: 0 };
    reader.declare_names()?;
    while reader.tokens.peek().kind != Kind::End {
        reader.declaration()?;
    }
    verify(&reader.module)?;
    Ok(reader.module)
}

#[derive(Clone, Copy)]
enum Declared {
    Struct(StructId),
    Global(GlobalId),
    Function(FunctionId),
}

pub struct Reader<'t> {
    pub tokens: Tokens<'t>,
    pub module: Module,
    declared: FxHashMap<&'t str, Declared>,
    depth: u32,
}

pub fn declared_twice(name: Token) -> Diagnostic {
    Diagnostic::error(name.span, format!("`{}` is declared twice", name.text))
}

impl<'t> Reader<'t> {
    /// A name may be used before its declaration.
    fn declare_names(&mut self) -> Parsed<()> {
        for pair in self.tokens.all.windows(2).filter(|pair| pair[1].kind == Kind::Name) {
            let (token, defs) = (pair[1], &mut self.module.defs);
            let (name, span) = (hint(token.text).unwrap_or_else(|| "".into()), token.span);
            let declared = match pair[0].text {
                "struct" => {
                    let definition = Struct { name, fields: Vec::new(), decorations: Vec::new(), span };
                    Declared::Struct(defs.types.structs.push(definition))
                }
                "global" => Declared::Global(defs.add_global(name, Space::Private, TypeId::VOID, span)),
                "fn" => Declared::Function(self.module.functions.push(Function::new(name, TypeId::VOID, span))),
                _ => continue,
            };
            if self.declared.insert(token.text, declared).is_some() {
                return Err(declared_twice(token));
            }
        }
        Ok(())
    }

    fn look_up<T>(&mut self, what: &str, pick: impl Fn(Declared) -> Option<T>) -> Parsed<T> {
        self.tokens.read(what, |text| self.declared.get(text).copied().and_then(pick))
    }

    pub fn global_name(&mut self) -> Parsed<GlobalId> {
        self.look_up("a global", |declared| if let Declared::Global(id) = declared { Some(id) } else { None })
    }

    pub fn function_name(&mut self) -> Parsed<FunctionId> {
        self.look_up("a function", |declared| if let Declared::Function(id) = declared { Some(id) } else { None })
    }

    fn struct_name(&mut self) -> Parsed<StructId> {
        self.look_up("a struct", |declared| if let Declared::Struct(id) = declared { Some(id) } else { None })
    }

    /// Items between commas, up to and including `close`.
    pub fn list<T>(&mut self, close: &str, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.tokens.accept(close) {
            items.push(item(self)?);
            if !self.tokens.accept(",") {
                self.tokens.expect(close)?;
                break;
            }
        }
        Ok(items)
    }

    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MAX_DEPTH {
            return Err(Diagnostic::error(self.tokens.peek().span, format!("nested more than {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        let read = read(self);
        self.depth -= 1;
        read
    }

    fn declaration(&mut self) -> Parsed<()> {
        if self.tokens.accept("struct") {
            self.struct_definition()
        } else if self.tokens.accept("global") {
            self.global()
        } else if self.tokens.accept("fn") {
            self.function()
        } else if self.tokens.accept("entry") {
            self.entry_point()
        } else {
            Err(self.tokens.expected("`struct`, `global`, `fn` or `entry`"))
        }
    }

    fn struct_definition(&mut self) -> Parsed<()> {
        let id = self.struct_name()?;
        self.module.defs.types.structs[id].decorations = self.decorations()?;
        self.tokens.expect("{")?;
        self.module.defs.types.structs[id].fields = self.list("}", |reader| {
            let Token { kind, span, .. } = reader.tokens.peek();
            let name = if kind == Kind::Word { reader.tokens.take().text.into() } else { reader.tokens.string()? };
            reader.tokens.expect(":")?;
            Ok(Field { name, ty: reader.ty()?, decorations: reader.decorations()?, span })
        })?;
        Ok(())
    }

    fn global(&mut self) -> Parsed<()> {
        let id = self.global_name()?;
        self.tokens.expect(":")?;
        self.tokens.expect("*")?;
        let (space, ty) = (self.tokens.named()?, self.ty()?);
        self.module.defs.retype_global(id, space, ty);
        self.module.defs.globals[id].decorations = self.decorations()?;
        if self.tokens.accept("=") {
            self.module.defs.globals[id].initializer = Some(if self.tokens.accept("call") {
                Initializer::Computed(self.function_name()?)
            } else {
                Initializer::Constant(self.constant()?)
            });
        }
        Ok(())
    }

    fn entry_point(&mut self) -> Parsed<()> {
        let (stage, name, function) = (self.tokens.named()?, self.tokens.string()?, self.function_name()?);
        let varyings = if self.tokens.accept("(") { self.list(")", Self::global_name)? } else { Vec::new() };
        self.module.entry_points.push(EntryPoint { name, stage, function, varyings });
        Ok(())
    }

    pub fn ty(&mut self) -> Parsed<TypeId> {
        let ty = self.nested(|reader| {
            Ok(if reader.tokens.accept("*") {
                Type::Pointer(reader.tokens.named()?, reader.ty()?)
            } else if reader.tokens.accept("[") {
                let array = Type::Array(reader.ty()?, reader.length()?);
                reader.tokens.expect("]")?;
                array
            } else if reader.tokens.peek().text.starts_with('$') {
                Type::Struct(reader.struct_name()?)
            } else if matches!(reader.tokens.peek().text, "buffer" | "texture" | "ray_query" | "stream") {
                Type::Resource(reader.resource()?)
            } else {
                reader.tokens.read("a type", simple_type)?
            })
        })?;
        Ok(self.module.defs.types.intern(ty))
    }

    fn length(&mut self) -> Parsed<Length> {
        if !self.tokens.accept(";") {
            Ok(Length::Unbounded)
        } else if self.tokens.peek().kind == Kind::Name {
            self.global_name().map(Length::Specialized)
        } else {
            self.tokens.number().map(Length::Fixed)
        }
    }

    fn resource(&mut self) -> Parsed<Resource> {
        let family = self.tokens.take().text;
        self.tokens.expect("<")?;
        let resource = match family {
            "buffer" => {
                let (kind, access, element) = (self.word_and_comma()?, self.word_and_comma()?, self.ty()?);
                let packing = if self.tokens.accept(",") { Some(self.tokens.named()?) } else { None };
                Resource::Buffer(BufferType { kind, access, element, packing })
            }
            "texture" => {
                let (shape, access, texel) = (self.word_and_comma()?, self.word_and_comma()?, self.ty()?);
                let [is_array, is_multisampled, is_combined, is_shadow] =
                    ["array", "multisampled", "combined", "shadow"].map(|flag| {
                        self.tokens.accept(",");
                        self.tokens.accept(flag)
                    });
                Resource::Texture(TextureType {
                    shape,
                    access,
                    texel,
                    is_array,
                    is_multisampled,
                    is_combined,
                    is_shadow,
                })
            }
            "stream" => Resource::Stream { topology: self.word_and_comma()?, vertex: self.ty()? },
            _ => Resource::RayQuery { flags: self.tokens.number()? },
        };
        self.tokens.expect(">")?;
        Ok(resource)
    }

    fn word_and_comma<T: Named>(&mut self) -> Parsed<T> {
        let word = self.tokens.named()?;
        self.tokens.expect(",")?;
        Ok(word)
    }

    pub fn constant(&mut self) -> Parsed<ConstantId> {
        let first = self.tokens.peek();
        let (ty, kind) = if first.kind == Kind::String {
            (self.module.defs.types.intern(Type::String), ConstantKind::String(self.tokens.string()?))
        } else if self.tokens.accept("zero") {
            let ty = self.ty()?;
            let defs = &mut self.module.defs;
            return Ok(defs.constants.zero(&mut defs.types, ty));
        } else if self.tokens.accept("undefined") {
            (self.ty()?, ConstantKind::Undefined)
        } else if first.text.starts_with(|first: char| first == '-' || first.is_ascii_digit())
            || matches!(first.text, "true" | "false")
        {
            let number = self.number()?;
            (TypeId::scalar(number.scalar), ConstantKind::Number(number))
        } else {
            let ty = self
                .ty()
                .map_err(|error| if error.span == first.span { self.tokens.expected("a value") } else { error })?;
            (ty, self.parts(ty)?)
        };
        Ok(self.module.defs.constants.intern(ty, kind))
    }

    /// What follows the type in `f32x2(1.0, 2.0)`, or in `f32(0x7f800000)`.
    fn parts(&mut self, ty: TypeId) -> Parsed<ConstantKind> {
        self.tokens.expect("(")?;
        if let Type::Scalar(scalar) = self.module.defs.types[ty] {
            let bits = |text: &str| u64::from_str_radix(text.strip_prefix("0x")?, 16).ok();
            let number = Number::from_bits(scalar, self.tokens.read("hexadecimal bits", bits)?);
            self.tokens.expect(")")?;
            return Ok(ConstantKind::Number(number));
        }
        let parts = self.nested(|reader| reader.list(")", Self::constant))?;
        Ok(ConstantKind::Composite(parts))
    }

    pub fn number(&mut self) -> Parsed<Number> {
        self.tokens.read("a number that fits its type", number)
    }
}

fn simple_type(word: &str) -> Option<Type> {
    let (shape, order) = word
        .strip_suffix(".row_major")
        .map_or((word, MatrixOrder::ColumnMajor), |shape| (shape, MatrixOrder::RowMajor));
    let mut pieces = shape.split('x');
    let scalar = pieces.next().and_then(Scalar::from_name);
    let sizes: Option<Vec<u8>> = pieces.map(|size| size.parse::<u8>().ok()).collect();
    Some(match (word, scalar, sizes.as_deref()) {
        ("void", ..) => Type::Void,
        ("string", ..) => Type::String,
        ("sampler", ..) => Type::Resource(Resource::Sampler { compares: false }),
        ("comparison_sampler", ..) => Type::Resource(Resource::Sampler { compares: true }),
        ("acceleration_structure", ..) => Type::Resource(Resource::AccelerationStructure),
        ("dynamic_resource" | "dynamic_sampler", ..) => {
            Type::Resource(Resource::Dynamic { is_sampler: word == "dynamic_sampler" })
        }
        ("level_feedback" | "level_feedback_array" | "region_feedback" | "region_feedback_array", ..) => {
            Type::Resource(Resource::Feedback {
                is_array: word.ends_with("array"),
                has_regions: word.starts_with("region"),
            })
        }
        (_, Some(scalar), Some([])) if shape == word => Type::Scalar(scalar),
        (_, Some(scalar), Some(&[count @ (2..=4 | 8 | 16 | 32 | 64)])) if shape == word => Type::Vector(scalar, count),
        (_, Some(scalar), Some(&[rows @ 1..=4, columns @ 1..=4])) => Type::Matrix { scalar, rows, columns, order },
        _ => return None,
    })
}

fn number(word: &str) -> Option<Number> {
    if let Ok(value) = word.parse() {
        return Some(Number::from_bool(value));
    }
    let (digits, suffix) = word.split_at(word.find(['i', 'u', 'f']).unwrap_or(word.len()));
    let scalar = match suffix {
        "" if digits.contains(['.', 'e']) => Scalar::F32,
        "" => Scalar::I32,
        "u" => Scalar::U32,
        _ => Scalar::from_name(suffix)?,
    };
    match scalar {
        // Through a double it would be rounded twice.
        Scalar::F32 => Some(Number::from_float(scalar, digits.parse::<f32>().ok()?.into())),
        Scalar::F16 | Scalar::F64 => Some(Number::from_float(scalar, digits.parse().ok()?)),
        _ => {
            let value = digits.parse().ok()?;
            Some(Number::from_int(scalar, value)).filter(|number| number.to_int() == value)
        }
    }
}
