//! Decorations as text, such as `#[binding(0, 2), coherent]`: one table serves printing and reading.

use super::print::Printer;
use super::read::Reader;
use super::tokens::Parsed;
use crate::ir::{ConstantId, Decoration, Extent, FunctionId, GlobalId, Named, Text, TypeId};
use crate::target::Language;

macro_rules! decorations {
    ($($name:literal = $variant:ident $(($($item:ident),*))? $({$($field:ident),*})?,)*) => {
        impl Printer<'_> {
            fn decoration(&mut self, decoration: &Decoration) -> String {
                let (name, args): (_, Vec<String>) = match decoration {
                    $(Decoration::$variant $(($($item),*))? $({$($field),*})? => {
                        ($name, vec![$($($item.print(self)),*)? $($($field.print(self)),*)?])
                    })*
                };
                if args.is_empty() { name.into() } else { format!("{name}({})", args.join(", ")) }
            }
        }

        impl Reader<'_> {
            fn decoration(&mut self) -> Parsed<Decoration> {
                $(if self.tokens.accept($name) {
                    $(self.tokens.expect("(")?; $(let $item = self.argument()?;)* self.tokens.expect(")")?;)?
                    $(self.tokens.expect("(")?; $(let $field = self.argument()?;)* self.tokens.expect(")")?;)?
                    return Ok(Decoration::$variant $(($($item),*))? $({$($field),*})?);
                })*
                Err(self.tokens.expected("a decoration"))
            }
        }
    };
}

decorations! {
    "semantic" = Semantic(text),
    "declared_register" = DeclaredRegister { slot, space },
    "declared_binding" = DeclaredBinding { binding, set },
    "declared_location" = DeclaredLocation(location),
    "pack_offset" = PackOffset(bytes),
    "declared_offset" = DeclaredOffset(bytes),
    "declared_builtin" = DeclaredBuiltin(name),
    "heap" = Heap(binding),
    "counter_binding" = CounterBinding(binding),
    "blend_index" = BlendIndex(index),
    "push_constant" = PushConstant,
    "shader_record" = ShaderRecord,
    "constant_id" = ConstantId(id),
    "default_count" = DefaultCount(count),
    "input_attachment" = InputAttachment(index),
    "image_format" = ImageFormat(format),
    "normalized" = Normalized { signed },
    "interpolation" = Interpolation(mode),
    "role" = Role(role),
    "out" = Out,
    "bare_fields" = BareFields,
    "base" = Base,
    "variant" = Variant(bytes),
    "stands_for" = StandsFor(ty, packing),
    "case" = Case(tag),
    "coherent" = Coherent,
    "volatile" = Volatile,
    "read_only" = ReadOnly,
    "write_only" = WriteOnly,
    "restrict" = Restrict,
    "precise" = Precise,
    "user_attribute" = UserAttribute { name, args },
    "used_by" = UsedBy(entry),

    "binding" = Binding { set, binding },
    "register" = Register { class, index, space },
    "location" = Location(location),
    "builtin" = Builtin(builtin),
    "size" = Size(bytes),
    "per_patch" = PerPatch,
    "per_primitive" = PerPrimitive,
    "arrayed" = Arrayed,

    "read_none" = ReadNone,
    "no_side_effect" = NoSideEffect,
    "force_inline" = ForceInline,
    "no_inline" = NoInline,
    "callback" = Callback,
    "recasts" = Recasts(how),
    "measures" = Measures { packing, is_alignment },
    "library" = Library,
    "spelling" = Spelling(language, pattern),
    "requires" = Requires(language, feature),

    "group_size" = GroupSize(size),
    "wave_size" = WaveSize(lanes),
    "early_depth_stencil" = EarlyDepthStencil,
    "max_vertex_count" = MaxVertexCount(count),
    "max_primitive_count" = MaxPrimitiveCount(count),
    "instances" = Instances(count),
    "domain" = Domain(name),
    "partitioning" = Partitioning(name),
    "output_topology" = OutputTopology(name),
    "output_control_points" = OutputControlPoints(count),
    "max_tess_factor" = MaxTessFactor(factor),
    "patch_function" = PatchFunction(function),
    "root_signature" = RootSignature(text),
    "payload_access" = PayloadAccess { writes, stages },
    "mode" = Mode(name),

    "hint" = Hint(hint),
    "max_iterations" = MaxIterations(count),
    "expected_iterations" = ExpectedIterations(count),
    "linear" = Linear,
}

impl Printer<'_> {
    /// With a space in front, or nothing.
    pub fn decorations(&mut self, decorations: &[Decoration]) -> String {
        let each: Vec<_> = decorations.iter().map(|decoration| self.decoration(decoration)).collect();
        if each.is_empty() { String::new() } else { format!(" #[{}]", each.join(", ")) }
    }
}

impl Reader<'_> {
    pub fn decorations(&mut self) -> Parsed<Vec<Decoration>> {
        if self.tokens.accept("#[") { self.list("]", Self::decoration) } else { Ok(Vec::new()) }
    }

    fn argument<T: Argument>(&mut self) -> Parsed<T> {
        let value = T::read(self)?;
        self.tokens.accept(",");
        Ok(value)
    }
}

trait Argument: Sized {
    fn print(&self, printer: &mut Printer) -> String;
    fn read(reader: &mut Reader) -> Parsed<Self>;
}

macro_rules! arguments {
    ($($ty:ty: |$value:ident, $printer:pat_param| $print:expr, |$reader:ident| $read:expr;)*) => {$(
        impl Argument for $ty {
            fn print(&self, $printer: &mut Printer) -> String {
                let $value = self;
                $print
            }

            fn read($reader: &mut Reader) -> Parsed<Self> {
                $read
            }
        }
    )*};
}

arguments! {
    u32: |value, _| value.to_string(), |reader| reader.tokens.number();
    f32: |value, _| value.to_string(), |reader| reader.tokens.number();
    bool: |value, _| value.to_string(), |reader| reader.tokens.read("`true` or `false`", |text| text.parse().ok());
    char: |value, _| value.to_string(), |reader| reader.tokens.read("a letter", |text| text.parse().ok());
    Text: |value, _| super::print::quoted(value), |reader| reader.tokens.string();
    TypeId: |value, printer| printer.ty(*value), |reader| reader.ty();
    ConstantId: |value, printer| printer.constant(*value), |reader| reader.constant();
    FunctionId: |value, printer| printer.function_name(*value), |reader| reader.function_name();
    GlobalId: |value, printer| printer.global_name(*value), |reader| reader.global_name();
}

impl<T: Named> Argument for T {
    fn print(&self, _: &mut Printer) -> String {
        self.name().into()
    }

    fn read(reader: &mut Reader) -> Parsed<Self> {
        reader.tokens.named()
    }
}

impl Named for Language {
    const ALL: &[Self] = Language::ALL;

    fn name(self) -> &'static str {
        Language::name(self)
    }
}

impl Argument for Extent {
    fn print(&self, printer: &mut Printer) -> String {
        match self {
            Extent::Fixed(size) => size.print(printer),
            Extent::Specialized(global) => global.print(printer),
        }
    }

    fn read(reader: &mut Reader) -> Parsed<Self> {
        if reader.tokens.peek().text.starts_with('@') {
            reader.global_name().map(Extent::Specialized)
        } else {
            reader.tokens.number().map(Extent::Fixed)
        }
    }
}

impl<T: Argument> Argument for Option<T> {
    fn print(&self, printer: &mut Printer) -> String {
        self.as_ref().map_or("none".into(), |value| value.print(printer))
    }

    fn read(reader: &mut Reader) -> Parsed<Self> {
        if reader.tokens.accept("none") { Ok(None) } else { T::read(reader).map(Some) }
    }
}

impl<A: Argument, B: Argument> Argument for (A, B) {
    fn print(&self, printer: &mut Printer) -> String {
        format!("{} {}", self.0.print(printer), self.1.print(printer))
    }

    fn read(reader: &mut Reader) -> Parsed<Self> {
        Ok((A::read(reader)?, B::read(reader)?))
    }
}

impl<T: Argument> Argument for [T; 3] {
    fn print(&self, printer: &mut Printer) -> String {
        self.each_ref().map(|item| item.print(printer)).join(", ")
    }

    fn read(reader: &mut Reader) -> Parsed<Self> {
        Ok([reader.argument()?, reader.argument()?, reader.argument()?])
    }
}

impl<T: Argument> Argument for Vec<T> {
    fn print(&self, printer: &mut Printer) -> String {
        format!("({})", self.iter().map(|item| item.print(printer)).collect::<Vec<_>>().join(", "))
    }

    fn read(reader: &mut Reader) -> Parsed<Self> {
        reader.tokens.expect("(")?;
        reader.list(")", T::read)
    }
}
