//! Reads and writes of varyings. Each leaf has a global, made at its first use, whose type may differ from the
//! declared.

use rustc_hash::FxHashMap;

use crate::ir::{
    Args, Binary, Builder, Builtin, Decoration, Decorations, Definitions, GlobalId, Interpolation, Length, Math, Named,
    Number, Op, Scalar, Space, Stage, Text, Type, TypeId, Unary, Value, find_decoration,
};
use crate::layout::{Direction, Form, Port, SystemValue, Varying};
use crate::target::{GlslProfile, MatrixOrder, Target};

/// A part of a port.
#[derive(Clone)]
pub struct Place<'s> {
    pub port: &'s Port,
    pub varying: &'s Varying,
    name: Text,
    location: u32,
    /// As declared.
    pub ty: TypeId,
    /// Into each array of structs, and that of the vertices, on the way here: the array's length and the index.
    elements: Vec<(u32, Value)>,
}

impl<'s> Place<'s> {
    pub fn whole(defs: &mut Definitions, port: &'s Port) -> Self {
        let Varying { field, location, .. } = &port.varying;
        let ty = port.arrayed.map_or(field.ty, |count| defs.types.array(field.ty, count));
        let name = match (&port.varying.form, &port.varying.semantic) {
            (Form::Located, semantic) if port.parameter.is_none() => {
                let semantic = semantic.as_ref().map_or("result".into(), |(name, _)| name.to_lowercase());
                format!("{}_{}", field.name, semantic.trim_start_matches("sv_")).into()
            }
            _ => field.name.clone(),
        };
        Place { port, varying: &port.varying, name, location: *location, ty, elements: Vec::new() }
    }

    /// Whether it is all that one global holds for one vertex.
    pub fn is_leaf(&self) -> bool {
        !matches!(self.varying.form, Form::Fields(_)) && (self.port.arrayed.is_none() || !self.elements.is_empty())
    }

    /// A field or an element of what is no leaf.
    pub fn part(&self, defs: &mut Definitions, index: u32) -> Self {
        match (defs.types[self.ty], &self.varying.form) {
            (Type::Struct(_), Form::Fields(fields)) => {
                let varying = &fields[index as usize];
                let name = format!("{}_{}", self.name, varying.field.name).into();
                let location = self.location.saturating_add(varying.location);
                Place { varying, name, location, ty: varying.field.ty, ..self.clone() }
            }
            _ => {
                let index = defs.int(Scalar::I32, index.into());
                self.element(defs, index)
            }
        }
    }

    pub fn element(&self, defs: &mut Definitions, index: Value) -> Self {
        let mut place = Place { ty: defs.types.part(self.ty, 0), ..self.clone() };
        place.elements.push((defs.types.part_count(self.ty).unwrap_or(0), index));
        place
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Builtin(Builtin),
    /// With the blend index.
    Location(u32, u32),
}

/// The globals of one entry point.
pub struct Varyings<'t> {
    target: &'t Target,
    stage: Stage,
    /// The built-ins that code reads as `SystemValue`s, with their types.
    system_values: &'t FxHashMap<Builtin, TypeId>,
    known: FxHashMap<(Direction, Key), GlobalId>,
    pub globals: Vec<GlobalId>,
}

impl<'t> Varyings<'t> {
    pub fn new(target: &'t Target, stage: Stage, system_values: &'t FxHashMap<Builtin, TypeId>) -> Self {
        Varyings { target, stage, system_values, known: FxHashMap::default(), globals: Vec::new() }
    }

    pub fn read(&mut self, builder: &mut Builder, place: &Place) -> Value {
        if !place.is_leaf() {
            let parts: Args = (0..builder.defs.types.part_count(place.ty).unwrap_or(0))
                .map(|index| {
                    let part = place.part(builder.defs, index);
                    self.read(builder, &part)
                })
                .collect();
            return builder.value(Op::Construct, &parts, place.ty);
        }
        if matches!(place.varying.form, Form::Absent) {
            return builder.defs.zero(place.ty);
        }
        let Form::System(system) = place.varying.form else {
            let pointer = self.pointer(builder, place);
            let stored = builder.load(pointer);
            return convert(builder, stored, place.ty);
        };
        let stored = if place.port.direction == Direction::Input && !is_in_array(place) && !system.is_array(self.target)
        {
            self.named_builtin_input(builder, system, self.declared_name(place))
        } else {
            let pointer = self.pointer(builder, place);
            builder.load(pointer)
        };
        let is_reciprocal = self.target.reciprocal_position_w && system.builtin == Builtin::FragCoord;
        let stored = if is_reciprocal { with_reciprocal_w(builder, stored) } else { stored };
        reshape(builder, stored, place.varying.shared.0, place.ty)
    }

    pub fn write(&mut self, builder: &mut Builder, place: &Place, mut value: Value) {
        if !place.is_leaf() {
            for index in 0..builder.defs.types.part_count(place.ty).unwrap_or(0) {
                let (part, value) = (place.part(builder.defs, index), builder.extract(value, index));
                self.write(builder, &part, value);
            }
            return;
        }
        let pointer = self.pointer(builder, place);
        let (_, stored) = builder.pointer_type(pointer);
        value = match place.varying.form {
            Form::System(system) if system.is_array(self.target) => {
                let first = place.varying.shared.0;
                for (index, component) in (first..).zip(builder.components(value)) {
                    let index = builder.defs.int(Scalar::I32, index.into());
                    let element = builder.element_pointer(pointer, index);
                    let component = builder.convert(component, system.components().0);
                    builder.store(element, component);
                }
                return;
            }
            Form::System(_) => reshape(builder, value, 0, stored),
            _ => convert(builder, value, stored),
        };
        if self.inverts_y(place) {
            let y = builder.extract(value, 1);
            let inverted = builder.value(Op::Unary(Unary::Negate), &[y], TypeId::F32);
            value = builder.insert(value, 1, inverted);
        }
        builder.store(pointer, value);
    }

    /// A pointer through which code may reach a leaf as it was declared, if the global holds it so.
    pub fn direct_pointer(&mut self, builder: &mut Builder, place: &Place) -> Option<Value> {
        let pointer = self.pointer(builder, place);
        let is_transposed = builder.defs.types.innermost(place.ty).order() == Some(MatrixOrder::ColumnMajor);
        (builder.pointer_type(pointer).1 == place.ty && !is_transposed && !self.inverts_y(place)).then_some(pointer)
    }

    pub fn builtin_input(&mut self, builder: &mut Builder, system: SystemValue) -> Value {
        self.named_builtin_input(builder, system, None)
    }

    /// What the user calls a leaf, where the target shows that. An output is a field of the result there.
    fn declared_name(&self, place: &Place) -> Option<Text> {
        let is_result = place.port.parameter.is_none() && std::ptr::eq(place.varying, &place.port.varying);
        let name = match (place.port.direction, &place.varying.semantic) {
            (Direction::Input, _) => place.name.clone(),
            (Direction::Output, Some((semantic, _))) if is_result => semantic.to_lowercase().replace("sv_", "").into(),
            (Direction::Output, _) => place.varying.field.name.clone(),
        };
        self.target.language.has_varyings_in_signatures().then_some(name)
    }

    fn named_builtin_input(&mut self, builder: &mut Builder, system: SystemValue, name: Option<Text>) -> Value {
        let value = match self.system_values.get(&system.builtin) {
            Some(&ty) => builder.value(Op::SystemValue(system.builtin), &[], ty),
            None => {
                let ty = system.ty(&mut builder.defs.types, 0, self.target);
                let key = (Direction::Input, Key::Builtin(system.builtin));
                let global =
                    self.global(builder, key, name.unwrap_or_else(|| system.builtin.name().into()), ty, Vec::new());
                builder.load(Value::Global(global))
            }
        };
        // WebGPU tells no base, nor does OpenGL before version 4.6.
        let language = self.target.language;
        let is_subtracted = |base: &Builtin| match base {
            Builtin::BaseVertex => language.subtracts_first_vertex(),
            _ => language.subtracts_first_instance(),
        };
        match system.base.filter(|base| self.target.glsl_profile == GlslProfile::Vulkan && is_subtracted(base)) {
            Some(base) => {
                let base = self.builtin_input(builder, SystemValue::plain(base));
                let (value, base) = (builder.convert(value, Scalar::I32), builder.convert(base, Scalar::I32));
                builder.binary(Binary::Subtract, value, base)
            }
            None => value,
        }
    }

    fn inverts_y(&self, place: &Place) -> bool {
        self.target.invert_y
            && self.stage != Stage::Hull
            && matches!(place.varying.form, Form::System(SystemValue { builtin: Builtin::Position, .. }))
    }

    /// To a leaf, in the type that it is stored as.
    fn pointer(&mut self, builder: &mut Builder, place: &Place) -> Value {
        let (port, field) = (place.port, &place.varying.field);
        let mut decorations = Decorations::new();
        let (key, name, mut ty) = if let Form::System(system) = place.varying.form {
            decorations.extend(system.is_per_patch().then_some(Decoration::PerPatch));
            decorations.extend(port.rate.clone().filter(|rate| *rate == Decoration::PerPrimitive));
            let count = place.varying.shared.1;
            (
                Key::Builtin(system.builtin),
                system.builtin.name().into(),
                system.ty(&mut builder.defs.types, count, self.target),
            )
        } else {
            decorations.extend(port.rate.clone().filter(|_| !port.reads_control_points()));
            decorations.extend(field.decorations.iter().filter_map(|decoration| self.kept(decoration, port.direction)));
            let index = find_decoration!(decorations, Decoration::BlendIndex(index) => *index).unwrap_or(0);
            let ty = stored_type(builder.defs, field.ty);
            (Key::Location(place.location, index), place.name.clone(), ty)
        };
        decorations.extend(field.decorations.iter().find(|decoration| **decoration == Decoration::Precise).cloned());
        decorations
            .extend(port.varying.field.decorations.contains(&Decoration::BareFields).then_some(Decoration::BareFields));
        let elements = if is_in_array(place) { &place.elements[..] } else { &[] };
        decorations.extend((!elements.is_empty() && port.arrayed.is_some()).then_some(Decoration::Arrayed));
        ty = elements.iter().rev().fold(ty, |ty, &(count, _)| builder.defs.types.array(ty, count));

        let declared_name = self.declared_name(place);
        if let (Some(_), Some((semantic, index))) = (&declared_name, &place.varying.semantic) {
            decorations.push(Decoration::Semantic(format!("{semantic}{index}").into()));
        }

        let (name, span) = (declared_name.unwrap_or(name), std::mem::replace(&mut builder.span, field.span));
        let global = Value::Global(self.global(builder, (port.direction, key), name, ty, decorations));
        builder.span = span;
        elements.iter().fold(global, |pointer, &(_, index)| builder.element_pointer(pointer, index))
    }

    /// Vertex inputs and fragment outputs are not interpolated, and may not say that they are.
    fn kept(&self, decoration: &Decoration, direction: Direction) -> Option<Decoration> {
        let is_end =
            matches!((self.stage, direction), (Stage::Vertex, Direction::Input) | (Stage::Fragment, Direction::Output));
        match decoration {
            Decoration::Interpolation(_) if is_end => None,
            Decoration::Interpolation(Interpolation::PerVertex) => Some(Decoration::Interpolation(Interpolation::Flat)),
            Decoration::Interpolation(_) => Some(decoration.clone()),
            Decoration::BlendIndex(_) if (self.stage, direction) == (Stage::Fragment, Direction::Output) => {
                Some(decoration.clone())
            }
            _ => None,
        }
    }

    fn global(
        &mut self,
        builder: &mut Builder,
        (direction, key): (Direction, Key),
        name: Text,
        ty: TypeId,
        mut decorations: Decorations,
    ) -> GlobalId {
        if let Some(&known) = self.known.get(&(direction, key)).filter(|&&known| builder.defs.globals[known].ty == ty) {
            return known;
        }
        decorations.push(match key {
            Key::Builtin(builtin) => Decoration::Builtin(builtin),
            Key::Location(location, _) => Decoration::Location(location),
        });
        // WGSL wants both stages to say so.
        let is_said_twice = self.target.language.has_varyings_in_signatures() && matches!(key, Key::Location(..));
        let is_interpolated = match direction {
            Direction::Input => self.stage == Stage::Fragment,
            Direction::Output => self.stage == Stage::Vertex && is_said_twice,
        };
        if is_interpolated && must_be_flat(builder.defs, ty) {
            decorations.retain(|decoration| !matches!(decoration, Decoration::Interpolation(_)));
            decorations.push(Decoration::Interpolation(Interpolation::Flat));
        }
        let space = if direction == Direction::Input { Space::Input } else { Space::Output };
        let global = builder.defs.add_global(name, space, ty, builder.span);
        builder.defs.globals[global].decorations = decorations;
        self.known.insert((direction, key), global);
        self.globals.push(global);
        global
    }
}

/// Whether the leaf's global has an element for each of the place's. A primitive's number is the same for all its
/// vertices.
fn is_in_array(place: &Place) -> bool {
    let is_shared_by_vertices = matches!(place.varying.form, Form::System(system) if !system.is_per_vertex());
    !(place.elements.is_empty() || is_shared_by_vertices && place.port.direction == Direction::Input)
}

/// Integers and doubles are never interpolated.
pub fn must_be_flat(defs: &Definitions, ty: TypeId) -> bool {
    match defs.types[ty] {
        Type::Array(element, _) => must_be_flat(defs, element),
        _ => defs.types.scalar_of(ty).is_some_and(|scalar| scalar.is_integer() || scalar == Scalar::F64),
    }
}

/// Vulkan gives a fragment 1 / w, where Direct3D gives w.
fn with_reciprocal_w(builder: &mut Builder, position: Value) -> Value {
    let (one, w) = (builder.defs.number(Number::from_float(Scalar::F32, 1.0)), builder.extract(position, 3));
    let reciprocal = builder.binary(Binary::Divide, one, w);
    builder.insert(position, 3, reciprocal)
}

/// A column-major matrix has a location for each column, so it travels as its transpose.
fn stored_type(defs: &mut Definitions, ty: TypeId) -> TypeId {
    match defs.types[ty] {
        Type::Array(element, length) => {
            let element = stored_type(defs, element);
            defs.types.intern(Type::Array(element, length))
        }
        Type::Matrix { scalar, rows, columns, order: order @ MatrixOrder::ColumnMajor } => {
            defs.types.intern(Type::Matrix { scalar, rows: columns, columns: rows, order })
        }
        Type::Pointer(..) => TypeId::scalar(Scalar::U64),
        _ if defs.types.scalar_of(ty) == Some(Scalar::Bool) => defs.types.with_scalar(ty, Scalar::I32),
        _ => ty,
    }
}

/// Between a declared type and its [`stored_type`], either way.
fn convert(builder: &mut Builder, value: Value, to: TypeId) -> Value {
    if builder.type_of(value) == to && builder.defs.types.innermost(to).order() != Some(MatrixOrder::ColumnMajor) {
        return value;
    }
    match builder.defs.types[to] {
        Type::Array(element, Length::Fixed(count)) => {
            let elements: Args = (0..count)
                .map(|index| {
                    let part = builder.extract(value, index);
                    convert(builder, part, element)
                })
                .collect();
            builder.value(Op::Construct, &elements, to)
        }
        Type::Matrix { .. } => builder.value(Op::Math(Math::Transpose), &[value], to),
        Type::Pointer(..) | Type::Scalar(Scalar::U64) => builder.bitcast(value, to),
        _ => builder.value(Op::Convert, &[value], to),
    }
}

/// The components of a scalar, vector or array from `first` on, as another such type; those that it lacks are zero.
fn reshape(builder: &mut Builder, value: Value, first: u32, to: TypeId) -> Value {
    let from = builder.type_of(value);
    let element = builder.defs.types.part(to, 0);
    let scalar = builder.defs.types.scalar_of(element).unwrap_or(Scalar::F32);
    match (builder.defs.types[from], builder.defs.types[to]) {
        _ if from == to => return value,
        (Type::Vector(own, have), Type::Vector(_, wanted)) if have >= wanted => {
            let narrow = builder.defs.types.vector(own, wanted);
            let swizzle = Op::Swizzle((0..wanted).collect());
            let value = if have == wanted { value } else { builder.value(swizzle, &[value], narrow) };
            return builder.convert(value, scalar);
        }
        _ => {}
    }
    let count = builder.defs.types.part_count(to);
    let have = builder.components(value);
    let parts: Args = (first..first + count.unwrap_or(1))
        .map(|index| match have.get(index as usize) {
            Some(&component) => builder.convert(component, scalar),
            None => builder.defs.zero(element),
        })
        .collect();
    if count.is_some() { builder.value(Op::Construct, &parts, to) } else { parts[0] }
}
