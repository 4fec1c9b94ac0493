//! A whole program.

use super::debug::DebugInfo;
use super::{Arena, ConstantId, ConstantKind, Constants, Decorations, Function, FunctionId, Number, Scalar};
use super::{Decoration, find_decoration};
use super::{Space, Text, TypeId, Types, Value, ids, named_enum};
use crate::source::Span;

ids!(GlobalId);

named_enum!(Stage {
    Vertex = "vertex", Hull = "hull", Domain = "domain", Geometry = "geometry", Fragment = "fragment",
    Compute = "compute", Amplification = "amplification", Mesh = "mesh", RayGeneration = "raygeneration",
    Intersection = "intersection", AnyHit = "anyhit", ClosestHit = "closesthit", Miss = "miss", Callable = "callable",
});

impl Stage {
    /// From any name that `-stage` and `[shader("...")]` take.
    pub fn from_source_name(name: &str) -> Option<Stage> {
        match name {
            "pixel" => Some(Stage::Fragment),
            "task" => Some(Stage::Amplification),
            "tesscontrol" => Some(Stage::Hull),
            "tesseval" => Some(Stage::Domain),
            _ => super::Named::from_name(name),
        }
    }

    pub fn has_groups(self) -> bool {
        matches!(self, Stage::Compute | Stage::Amplification | Stage::Mesh)
    }

    pub fn is_ray_tracing(self) -> bool {
        self >= Stage::RayGeneration
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Initializer {
    Constant(ConstantId),
    /// Only in `Space::Specialization`: a function without parameters, of other such constants.
    Computed(FunctionId),
}

#[derive(Clone, Debug)]
pub struct Global {
    /// A hint: not unique.
    pub name: Text,
    pub space: Space,
    /// Of what it holds.
    pub ty: TypeId,
    /// Of its address; [`Definitions::retype_global`] keeps the three in step.
    pub pointer: TypeId,
    /// A `static` whose first value is not constant has none: its entry point stores that first.
    pub initializer: Option<Initializer>,
    pub decorations: Decorations,
    pub span: Span,
}

/// What instructions refer to, apart from functions, so that a pass can add to it while it changes one.
#[derive(Clone, Debug, Default)]
pub struct Definitions {
    pub types: Types,
    pub constants: Constants,
    /// Lowering adds every parameter and specialisation constant, used or not, in the order that layout takes them.
    pub globals: Arena<GlobalId, Global>,
    pub debug: DebugInfo,
}

/// Its attributes are decorations of its function, which nothing calls.
#[derive(Clone, Debug)]
pub struct EntryPoint {
    pub name: Text,
    pub stage: Stage,
    pub function: FunctionId,
    /// Input and output globals that belong to its interface even if no code uses them.
    pub varyings: Vec<GlobalId>,
}

/// Only what an entry point reaches is part of the program. No function calls itself, even indirectly.
#[derive(Clone, Debug, Default)]
pub struct Module {
    pub defs: Definitions,
    pub functions: Arena<FunctionId, Function>,
    pub entry_points: Vec<EntryPoint>,
    /// Entry points that go to other outputs but share this one's layout: those before its own, and those after.
    pub companions: [Vec<EntryPoint>; 2],
    /// What its code passes to `getStringHash`.
    pub hashed_strings: Vec<String>,
    /// Whether any code was reached as the member that meets a requirement of the user's.
    pub calls_through_interfaces: bool,
    pub derivatives: super::Derivatives,
}

impl Definitions {
    pub fn add_global(&mut self, name: Text, space: Space, ty: TypeId, span: Span) -> GlobalId {
        let pointer = self.types.pointer(space, ty);
        self.globals.push(Global { name, space, ty, pointer, initializer: None, decorations: Vec::new(), span })
    }

    pub fn retype_global(&mut self, id: GlobalId, space: Space, ty: TypeId) {
        let pointer = self.types.pointer(space, ty);
        let global = &mut self.globals[id];
        (global.space, global.ty, global.pointer) = (space, ty, pointer);
    }

    pub fn type_of(&self, function: &Function, value: Value) -> TypeId {
        match value {
            Value::Local(local) => function.locals[local].ty,
            Value::Constant(constant) => self.constants[constant].ty,
            Value::Global(global) => self.globals[global].pointer,
        }
    }

    /// `None` unless it is a pointer.
    pub fn space_of(&self, function: &Function, value: Value) -> Option<Space> {
        self.types.as_pointer(self.type_of(function, value)).map(|(space, _)| space)
    }

    pub fn number(&mut self, number: Number) -> Value {
        Value::Constant(self.constants.number(number))
    }

    pub fn int(&mut self, scalar: Scalar, value: i128) -> Value {
        self.number(Number::from_int(scalar, value))
    }

    pub fn zero(&mut self, ty: TypeId) -> Value {
        Value::Constant(self.constants.zero(&mut self.types, ty))
    }

    pub fn undefined(&mut self, ty: TypeId) -> Value {
        Value::Constant(self.constants.intern(ty, ConstantKind::Undefined))
    }

    pub fn as_number(&self, value: Value) -> Option<Number> {
        let Value::Constant(constant) = value else { return None };
        if let ConstantKind::Number(number) = self.constants[constant].kind { Some(number) } else { None }
    }

    /// The default of a specialisation constant that is a length or a group size.
    pub fn default_count(&self, id: GlobalId) -> Option<u32> {
        let global = &self.globals[id];
        match global.initializer {
            Some(Initializer::Constant(default)) => self.as_number(Value::Constant(default))?.to_int().try_into().ok(),
            _ => find_decoration!(global.decorations, Decoration::DefaultCount(count) => *count),
        }
    }

    /// The number that is in every component of a constant.
    pub fn as_splat(&self, value: Value) -> Option<Number> {
        match &self.constants[value.as_constant()?].kind {
            ConstantKind::Number(number) => Some(*number),
            ConstantKind::Composite(parts) if parts.iter().all(|&part| part == parts[0]) => {
                self.as_splat(Value::Constant(*parts.first()?))
            }
            _ => None,
        }
    }

    pub fn as_string(&self, value: Value) -> Option<&Text> {
        if let ConstantKind::String(text) = &self.constants[value.as_constant()?].kind { Some(text) } else { None }
    }
}

/// The number that `getStringHash` gives. As in slangc, it takes bytes as signed.
pub fn string_hash(text: &[u8]) -> i32 {
    text.iter().fold(0, |hash: i32, byte| hash.wrapping_mul(65599).wrapping_add(byte.cast_signed().into()))
}
