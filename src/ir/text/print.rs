//! Writes a module as text. It copes with invalid IR, since that is when the text is needed most.

use std::fmt::Write;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::tokens::{hint, is_word_character};
use crate::ir::{
    Arena, BufferType, Case, Constant, ConstantId, ConstantKind, EntryPoint, ExitKind, Function, FunctionId, GlobalId,
    Initializer, Inst, InstId, Length, LocalId, Module, Named, Number, Op, RegionId, Resource, Scalar, StructId, Text,
    Type, TypeId, Value,
};
use crate::target::MatrixOrder;

/// Deeper regions are indented no further, so that the text stays in proportion to the module.
const MAX_INDENT: usize = 32;

/// Every global, the reachable functions and the structs that they mention.
pub fn print(module: &Module) -> String {
    let mut printer = Printer::new(module);
    let mut rest = String::new();
    module.defs.globals.ids().for_each(|id| rest += &printer.global(id));
    for id in module.reachable_functions() {
        rest.push('\n');
        FunctionPrinter::new(&mut printer, &module.functions[id], &mut rest).function(id);
    }
    rest.push('\n');
    module.entry_points.iter().for_each(|entry| rest += &printer.entry_point(entry));
    let mut text = String::new();
    let mut printed = 0;
    while let Some((&id, _)) = printer.structs.get_index(printed) {
        text += &printer.struct_definition(id);
        printed += 1;
    }
    text + rest.trim_start()
}

pub fn print_type(module: &Module, ty: TypeId) -> String {
    Printer::new(module).ty(ty)
}

pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// Makes hints unique: `%x`, `%x.2`, and `%0`, `%1` where there is none.
#[derive(Default)]
struct Namer {
    uses: FxHashMap<Text, u32>,
    unnamed: u32,
}

impl Namer {
    fn name(&mut self, sigil: char, suggestion: Option<&Text>) -> String {
        let Some(suggestion) = suggestion else {
            self.unnamed += 1;
            return format!("{sigil}{}", self.unnamed - 1);
        };
        let mut name = format!("{sigil}{suggestion}");
        if !suggestion.chars().all(is_word_character) || hint(&name).as_ref() != Some(suggestion) {
            name = format!("{sigil}{}", quoted(suggestion));
        }
        let uses = self.uses.entry(suggestion.clone()).or_default();
        *uses += 1;
        if *uses == 1 { name } else { format!("{name}.{uses}") }
    }
}

pub struct Printer<'m> {
    module: &'m Module,
    /// Of globals and functions.
    namer: Namer,
    struct_namer: Namer,
    globals: FxHashMap<GlobalId, String>,
    functions: FxHashMap<FunctionId, String>,
    structs: IndexMap<StructId, String>,
}

impl<'m> Printer<'m> {
    fn new(module: &'m Module) -> Self {
        let (namer, struct_namer, globals, functions, structs) = Default::default();
        Printer { module, namer, struct_namer, globals, functions, structs }
    }

    pub fn global_name(&mut self, id: GlobalId) -> String {
        let name = &self.module.defs.globals[id].name;
        self.globals.entry(id).or_insert_with(|| self.namer.name('@', Some(name))).clone()
    }

    pub fn function_name(&mut self, id: FunctionId) -> String {
        let name = &self.module.functions[id].name;
        self.functions.entry(id).or_insert_with(|| self.namer.name('@', Some(name))).clone()
    }

    fn struct_name(&mut self, id: StructId) -> String {
        let name = &self.module.defs.types.structs[id].name;
        self.structs.entry(id).or_insert_with(|| self.struct_namer.name('$', Some(name))).clone()
    }

    pub fn ty(&mut self, ty: TypeId) -> String {
        match self.module.defs.types[ty] {
            Type::Void => "void".into(),
            Type::String => "string".into(),
            Type::Scalar(scalar) => scalar.name().into(),
            Type::Vector(scalar, count) => format!("{}x{count}", scalar.name()),
            Type::Matrix { scalar, rows, columns, order } => {
                let suffix = if order == MatrixOrder::RowMajor { ".row_major" } else { "" };
                format!("{}x{rows}x{columns}{suffix}", scalar.name())
            }
            Type::Array(element, Length::Fixed(length)) => format!("[{}; {length}]", self.ty(element)),
            Type::Array(element, Length::Specialized(id)) => {
                format!("[{}; {}]", self.ty(element), self.global_name(id))
            }
            Type::Array(element, Length::Unbounded) => format!("[{}]", self.ty(element)),
            Type::Struct(id) => self.struct_name(id),
            Type::Pointer(space, pointee) => format!("*{} {}", space.name(), self.ty(pointee)),
            Type::Resource(resource) => self.resource(resource),
        }
    }

    fn resource(&mut self, resource: Resource) -> String {
        match resource {
            Resource::Buffer(BufferType { kind, access, element, packing }) => {
                let packing = packing.map_or(String::new(), |packing| format!(", {}", packing.name()));
                format!("buffer<{}, {}, {}{packing}>", kind.name(), access.name(), self.ty(element))
            }
            Resource::Texture(texture) => {
                let flags = [
                    (texture.is_array, ", array"),
                    (texture.is_multisampled, ", multisampled"),
                    (texture.is_combined, ", combined"),
                    (texture.is_shadow, ", shadow"),
                ];
                let flags: String = flags.iter().filter(|(is_set, _)| *is_set).map(|(_, word)| *word).collect();
                format!(
                    "texture<{}, {}, {}{flags}>",
                    texture.shape.name(),
                    texture.access.name(),
                    self.ty(texture.texel)
                )
            }
            Resource::Sampler { compares: false } => "sampler".into(),
            Resource::Sampler { compares: true } => "comparison_sampler".into(),
            Resource::AccelerationStructure => "acceleration_structure".into(),
            Resource::Dynamic { is_sampler } => if is_sampler { "dynamic_sampler" } else { "dynamic_resource" }.into(),
            Resource::Feedback { is_array, has_regions } => {
                format!(
                    "{}_feedback{}",
                    if has_regions { "region" } else { "level" },
                    if is_array { "_array" } else { "" }
                )
            }
            Resource::RayQuery { flags } => format!("ray_query<{flags}>"),
            Resource::Stream { topology, vertex } => format!("stream<{}, {}>", topology.name(), self.ty(vertex)),
        }
    }

    pub fn constant(&mut self, id: ConstantId) -> String {
        let Constant { ty, kind } = &self.module.defs.constants[id];
        match kind {
            ConstantKind::Number(value) => number(*value),
            ConstantKind::Composite(parts) => {
                let ty = self.ty(*ty);
                format!("{ty}({})", join(parts, |&part| self.constant(part)))
            }
            ConstantKind::Zero => format!("zero {}", self.ty(*ty)),
            ConstantKind::Undefined => format!("undefined {}", self.ty(*ty)),
            ConstantKind::String(text) => quoted(text),
        }
    }

    fn struct_definition(&mut self, id: StructId) -> String {
        let definition = &self.module.defs.types.structs[id];
        let mut text = format!("struct {}{} {{\n", self.struct_name(id), self.decorations(&definition.decorations));
        for field in &definition.fields {
            let is_word = !field.name.is_empty() && field.name.chars().all(is_word_character);
            let name = if is_word { field.name.to_string() } else { quoted(&field.name) };
            _ = writeln!(text, "    {name}: {}{},", self.ty(field.ty), self.decorations(&field.decorations));
        }
        text + "}\n\n"
    }

    fn global(&mut self, id: GlobalId) -> String {
        let global = &self.module.defs.globals[id];
        let (name, ty) = (self.global_name(id), self.ty(global.pointer));
        let decorations = self.decorations(&global.decorations);
        let initializer = match global.initializer {
            Some(Initializer::Constant(constant)) => format!(" = {}", self.constant(constant)),
            Some(Initializer::Computed(function)) => format!(" = call {}", self.function_name(function)),
            None => String::new(),
        };
        format!("global {name}: {ty}{decorations}{initializer}\n")
    }

    fn entry_point(&mut self, entry: &EntryPoint) -> String {
        let function = self.function_name(entry.function);
        let varyings = join(&entry.varyings, |&global| self.global_name(global));
        let varyings = if varyings.is_empty() { varyings } else { format!(" ({varyings})") };
        format!("entry {} {} {function}{varyings}\n", entry.stage.name(), quoted(&entry.name))
    }
}

fn join<T>(items: &[T], print: impl FnMut(&T) -> String) -> String {
    items.iter().map(print).collect::<Vec<_>>().join(", ")
}

fn number(number: Number) -> String {
    let scalar = number.scalar.name();
    match number.scalar {
        Scalar::Bool => number.is_true().to_string(),
        Scalar::I32 => number.to_int().to_string(),
        Scalar::U32 => format!("{}u", number.bits),
        _ if number.scalar.is_integer() => format!("{}{scalar}", number.to_int()),
        _ if !number.to_float().is_finite() => format!("{scalar}({:#x})", number.bits),
        Scalar::F32 => format!("{:?}", number.to_float() as f32),
        _ => format!("{:?}{scalar}", number.to_float()),
    }
}

struct FunctionPrinter<'p, 'm> {
    printer: &'p mut Printer<'m>,
    function: &'m Function,
    out: &'p mut String,
    namer: Namer,
    locals: Arena<LocalId, Option<String>>,
    /// The constructs that an exit must name, each with its label once it has one.
    labels: FxHashMap<InstId, Option<usize>>,
    label_count: usize,
}

/// The constructs that exits mean where they name none.
#[derive(Clone, Copy, Default)]
struct Enclosing {
    owner: Option<InstId>,
    innermost_loop: Option<InstId>,
}

impl Enclosing {
    fn inside(self, id: InstId, inst: &Inst) -> Enclosing {
        let innermost_loop = if matches!(inst.op, Op::Loop { .. }) { Some(id) } else { self.innermost_loop };
        Enclosing { owner: Some(id), innermost_loop }
    }

    fn far_target(self, kind: ExitKind) -> Option<InstId> {
        let implied = if matches!(kind, ExitKind::Continue(_)) { self.innermost_loop } else { self.owner };
        kind.target().filter(|&target| Some(target) != implied)
    }
}

impl<'p, 'm> FunctionPrinter<'p, 'm> {
    fn new(printer: &'p mut Printer<'m>, function: &'m Function, out: &'p mut String) -> Self {
        let (namer, labels) = Default::default();
        FunctionPrinter { printer, function, out, namer, locals: function.locals.table(None), labels, label_count: 0 }
    }

    fn function(&mut self, id: FunctionId) {
        let function = self.function;
        let name = self.printer.function_name(id);
        let params = join(&function.params, |param| {
            self.declaration(param.local) + &self.printer.decorations(&param.decorations)
        });
        _ = write!(self.out, "fn {name}({params})");
        if function.result != TypeId::VOID {
            _ = write!(self.out, " -> {}", self.printer.ty(function.result));
        }
        *self.out += &self.printer.decorations(&function.decorations);
        if function.has_body() {
            self.find_labels(function.body, Enclosing::default());
            self.region(function.body, Enclosing::default(), 0);
        }
        self.out.push('\n');
    }

    fn find_labels(&mut self, region: RegionId, enclosing: Enclosing) {
        let region = &self.function.regions[region];
        self.labels.extend(enclosing.far_target(region.exit.kind).map(|target| (target, None)));
        for &id in &region.insts {
            let inst = &self.function.insts[id];
            inst.op.regions().for_each(|nested| self.find_labels(nested, enclosing.inside(id, inst)));
        }
    }

    fn label(&mut self, construct: InstId) {
        if let Some(label) = self.labels.get_mut(&construct) {
            let number = *label.get_or_insert(self.label_count);
            self.label_count = self.label_count.max(number + 1);
            _ = write!(self.out, " '{number}");
        }
    }

    fn value(&mut self, value: Value) -> String {
        match value {
            Value::Local(local) => {
                let suggestion = self.function.locals[local].name.as_ref();
                self.locals[local].get_or_insert_with(|| self.namer.name('%', suggestion)).clone()
            }
            Value::Constant(constant) => self.printer.constant(constant),
            Value::Global(global) => self.printer.global_name(global),
        }
    }

    fn declaration(&mut self, local: LocalId) -> String {
        format!("{}: {}", self.value(Value::Local(local)), self.printer.ty(self.function.locals[local].ty))
    }

    fn arguments(&mut self, args: &[Value]) {
        if !args.is_empty() {
            let args = join(args, |&arg| self.value(arg));
            _ = write!(self.out, " {args}");
        }
    }

    fn new_line(&mut self, depth: usize) {
        _ = write!(self.out, "\n{:1$}", "", 4 * depth.min(MAX_INDENT));
    }

    fn region(&mut self, region: RegionId, enclosing: Enclosing, depth: usize) {
        let region = &self.function.regions[region];
        *self.out += " {";
        if !region.params.is_empty() {
            let params = join(&region.params, |&param| self.declaration(param));
            _ = write!(self.out, " |{params}|");
        }
        for &inst in &region.insts {
            self.new_line(depth + 1);
            self.inst(inst, enclosing, depth + 1);
        }
        self.new_line(depth + 1);
        *self.out += match region.exit.kind {
            ExitKind::Leave(_) => "leave",
            ExitKind::Continue(_) => "continue",
            ExitKind::Repeat(_) => "repeat",
            ExitKind::FallThrough => "fall_through",
            ExitKind::Return => "return",
            ExitKind::Unreachable => "unreachable",
        };
        if let Some(target) = enclosing.far_target(region.exit.kind) {
            self.label(target);
        }
        self.arguments(&region.exit.args);
        self.new_line(depth);
        self.out.push('}');
    }

    fn inst(&mut self, id: InstId, enclosing: Enclosing, depth: usize) {
        let inst = &self.function.insts[id];
        self.head(id, inst);
        let enclosing = enclosing.inside(id, inst);
        for (index, region) in inst.op.regions().enumerate() {
            match &inst.op {
                Op::If { .. } if index == 1 => *self.out += " else",
                Op::Loop { .. } if index == 1 => *self.out += " continuing",
                Op::Switch(cases) => self.case(inst, &cases[index], depth),
                _ => {}
            }
            self.region(region, enclosing, depth);
        }
    }

    fn head(&mut self, id: InstId, inst: &Inst) {
        if !inst.results.is_empty() {
            let results = join(&inst.results, |&result| self.declaration(result));
            _ = write!(self.out, "{results} = ");
        }
        _ = write!(self.out, "{}", inst.op);
        if let Op::Call(callee) = inst.op {
            _ = write!(self.out, " {}", self.printer.function_name(callee));
        }
        self.label(id);
        self.arguments(&inst.args);
        *self.out += &self.printer.decorations(&inst.decorations);
    }

    fn case(&mut self, switch: &Inst, case: &Case, depth: usize) {
        let defs = &self.printer.module.defs;
        let selector = switch.args.first().map(|&selector| defs.type_of(self.function, selector));
        let scalar = selector.and_then(|ty| defs.types.scalar_of(ty)).unwrap_or(Scalar::U64);
        let mut values: Vec<_> = case.values.iter().map(|&bits| number(Number::from_bits(scalar, bits))).collect();
        values.extend(case.is_default.then(|| "default".into()));
        self.new_line(depth);
        _ = write!(self.out, "case {}", values.join(", "));
    }
}
