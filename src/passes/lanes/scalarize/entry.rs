//! The start of an entry point: its parameters, its system values and the first values of statics.

use std::collections::BTreeSet;

use smallvec::smallvec;

use super::super::routines::Routine;
use super::super::width::Spread;
use super::derivatives::Quads;
use super::values::Flat;
use super::values::Leaves;
use super::{Input, Scalarizer};
use crate::ir::{
    Binary, Builtin, Decoration, FunctionId, Global, Initializer, Named, Scalar, Space, Stage, TypeId, Value,
    find_decoration,
};

impl Scalarizer<'_, '_> {
    pub fn start_entry(&mut self, reached: &[FunctionId]) {
        if self.shader.stage == Stage::Compute {
            self.end_spare_lanes();
        } else {
            self.end_uncalled_lanes();
        }
        for (position, param) in self.source.params.iter().enumerate() {
            let ty = self.source.locals[param.local].ty;
            self.out.span = param.span;
            let flat = match self.shader.uniforms.offset(position) {
                Some(offset) => self.uniform(offset, ty),
                None if self.shader.stage == Stage::Compute => self.varying(&param.decorations, ty).into(),
                None => self.ray_parameter(position, ty),
            };
            self.define(param.local, flat);
        }
        self.start_statics(reached);
    }

    /// The last wave of a group, or of a row, may have more lanes than there are threads left.
    fn end_spare_lanes(&mut self) {
        let size = self.shader.thread.group_size;
        let threads = size.iter().product();
        let (multiple, count) = match self.shader.thread.spread {
            Spread::Row => (size[0], self.input(Input::Columns)),
            Spread::Wave | Spread::Group | Spread::Tile => (threads, self.out.word(threads)),
        };
        let index = self.lane_in_group();
        self.out.call(Routine::KeepBelow(multiple), &[index, count], TypeId::VOID);
    }

    fn uniform(&mut self, offset: u32, ty: TypeId) -> Flat {
        self.shader.thread.record_size = self.shader.thread.record_size.max(self.shader.uniforms.size);
        let place = self.parameter(Input::Uniforms, offset, ty, self.host_rules());
        self.view(place, ty)
    }

    fn start_statics(&mut self, reached: &[FunctionId]) {
        let mut statics = BTreeSet::new();
        for function in reached.iter().map(|&id| &self.shader.functions[id]) {
            function.visit_uses(function.body, &mut |value| match value {
                Value::Global(global) if self.out.defs.globals[global].space == Space::Private => {
                    _ = statics.insert(global)
                }
                _ => {}
            });
        }
        for id in statics {
            let Global { ty, initializer, .. } = self.out.defs.globals[id];
            let first = match initializer {
                Some(Initializer::Constant(constant)) => Value::Constant(constant),
                _ => self.out.defs.zero(ty),
            };
            let place = self.global(id);
            self.store(place, first);
        }
    }

    fn varying(&mut self, decorations: &[Decoration], ty: TypeId) -> Leaves {
        let semantic = find_decoration!(decorations, Decoration::Semantic(name) => name.to_ascii_lowercase());
        if let Some(definition) = self.out.defs.types.as_struct(ty).cloned() {
            return definition.fields.iter().flat_map(|field| self.varying(&field.decorations, field.ty)).collect();
        }
        let builtin = match semantic.as_deref() {
            Some("sv_dispatchthreadid") => Some(Builtin::GlobalInvocationId),
            Some("sv_groupid") => Some(Builtin::WorkgroupId),
            Some("sv_groupthreadid") => Some(Builtin::LocalInvocationId),
            Some("sv_groupindex") => Some(Builtin::LocalInvocationIndex),
            Some("sv_wavelanecount") => Some(Builtin::SubgroupSize),
            Some("sv_wavelaneindex") => Some(Builtin::SubgroupLocalInvocationId),
            Some("sv_waveindex") => Some(Builtin::SubgroupId),
            _ => None,
        };
        let mut words = builtin.and_then(|builtin| self.compute_value(builtin)).unwrap_or_default();
        let (count, scalar) = (self.leaf_count(ty), self.out.defs.types.scalar_of(ty));
        if words.is_empty() || scalar.is_none() {
            self.error(
                "a compute shader takes `uniform` parameters, and scalars or vectors marked `SV_DispatchThreadID`, \
                 `SV_GroupID`, `SV_GroupThreadID` or `SV_GroupIndex`",
            );
            return self.leaf_scalars(ty).into_iter().map(|scalar| self.out.defs.int(scalar, 0)).collect();
        }
        words.resize(count, self.out.word(0));
        words.into_iter().map(|word| self.convert(word, Scalar::U32, scalar.unwrap_or(Scalar::U32))).collect()
    }

    /// The thread's place among the lanes of its group's waves, or of its row's.
    fn lane_in_group(&mut self) -> Value {
        let wave = self.input(Input::Wave);
        self.out.call(Routine::ThreadIndex, &[wave], TypeId::U32)
    }

    fn thread_index(&mut self) -> Value {
        if self.shader.thread.spread == Spread::Row {
            let (row, column) = (self.input(Input::Row), self.thread_id(0));
            let first = self.out.with(Binary::Multiply, row, self.shader.thread.group_size[0]);
            return self.out.binary(Binary::Add, first, column);
        }
        let lane = self.lane_in_group();
        if self.shader.quads == Some(Quads::Square) { self.index_in_squares(lane) } else { lane }
    }

    fn thread_id(&mut self, axis: usize) -> Value {
        let size = self.shader.thread.group_size;
        if size[axis] == 1 {
            return self.out.word(0);
        }
        let (index, first_axis) = match (self.shader.thread.spread, axis) {
            (Spread::Row, 0) => {
                let column = self.lane_in_group();
                return self.out.with(Binary::Remainder, column, size[0]);
            }
            (Spread::Row, _) => (self.input(Input::Row), 1),
            _ => (self.thread_index(), 0),
        };
        let rest = self.out.with(Binary::Divide, index, size[first_axis..axis].iter().product::<u32>());
        if size[axis + 1..].iter().all(|&count| count == 1) {
            rest
        } else {
            self.out.with(Binary::Remainder, rest, size[axis])
        }
    }

    /// Whether the lanes of a wave may be in different groups along an axis.
    fn crosses_groups(&self, axis: usize) -> bool {
        self.shader.thread.spread == Spread::Row && axis == 0
    }

    fn group_id(&mut self, axis: usize) -> Value {
        let first = self.input(Input::Group(axis));
        if !self.crosses_groups(axis) {
            return first;
        }
        let column = self.lane_in_group();
        let further = self.out.with(Binary::Divide, column, self.shader.thread.group_size[0]);
        self.out.binary(Binary::Add, first, further)
    }

    fn compute_value(&mut self, builtin: Builtin) -> Option<Leaves> {
        let (size, lanes) = (self.shader.thread.group_size, self.shader.thread.wave_size);
        if matches!(builtin, Builtin::SubgroupSize | Builtin::NumSubgroups | Builtin::SubgroupId) {
            self.shader.thread.cooperates = true;
        }
        let global_id = |this: &mut Self, axis: usize| {
            let group = this.input(Input::Group(axis));
            let local = if this.crosses_groups(axis) { this.lane_in_group() } else { this.thread_id(axis) };
            let first = this.out.with(Binary::Multiply, group, size[axis]);
            this.out.binary(Binary::Add, first, local)
        };
        Some(match builtin {
            Builtin::SubgroupSize => smallvec![self.out.word(lanes)],
            Builtin::SubgroupLocalInvocationId => smallvec![self.lane_index()],
            _ if self.shader.stage != Stage::Compute => return None,
            Builtin::GlobalInvocationId => (0..3).map(|axis| global_id(self, axis)).collect(),
            Builtin::WorkgroupId => (0..3).map(|axis| self.group_id(axis)).collect(),
            Builtin::NumWorkgroups => (0..3).map(|axis| self.input(Input::GroupCount(axis))).collect(),
            Builtin::LocalInvocationId => (0..3).map(|axis| self.thread_id(axis)).collect(),
            Builtin::WorkgroupSize => size.iter().map(|&count| self.out.word(count)).collect(),
            Builtin::LocalInvocationIndex => smallvec![self.thread_index()],
            Builtin::SubgroupId => smallvec![self.input(Input::Wave)],
            Builtin::NumSubgroups => {
                let count = self.wave_count();
                smallvec![self.out.word(count)]
            }
            _ => return None,
        })
    }

    pub fn system_value(&mut self, builtin: Builtin, ty: TypeId) -> Flat {
        match self.compute_value(builtin).or_else(|| self.ray_value(builtin, ty)) {
            Some(leaves) => leaves.into(),
            None => self.unsupported(&format!("the system value `{}`", builtin.name()), ty),
        }
    }
}
