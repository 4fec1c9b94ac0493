//! Functions and their structured control flow. Region parameters and results become phis.

use rspirv::spirv::{
    Decoration as Mark, FunctionControl, LoopControl, Op as Spv, SelectionControl, StorageClass, Word,
};

use super::Emitter;
use super::constants::number_words;
use super::limits::{MAX_CASES, MAX_PARAMETERS};
use super::memory::Place;
use super::writer::{Section, Words};
use crate::ir::{
    Arena, Case, Decoration, Exit, ExitKind, Function, Hint, Inst, InstId, LocalId, Number, Op, RegionId, Space, Type,
    TypeId, Value, find_decoration,
};

/// What a local has become.
#[derive(Clone, Copy)]
pub enum Slot {
    Id(Word),
    /// A pointer or resource, by its index in [`Body::places`].
    Place(u32),
}

/// The function being written.
pub struct Body<'m> {
    pub function: &'m Function,
    pub slots: Arena<LocalId, Slot>,
    pub places: Vec<Place>,
    /// Its instructions are written as specialisation constants.
    pub is_specialization: bool,
    /// They must open the first block.
    pub variables: Section,
    pub code: Section,
    /// `None` once the block has ended; what follows in its region is then never reached.
    block: Option<Word>,
    /// Where the enclosing constructs can be left to, innermost last.
    joins: Vec<(ExitKind, Join)>,
    /// The file's string and the line that hold in the current block.
    pub line: Option<(Word, u32)>,
}

/// A block that several others may branch to.
struct Join {
    label: Word,
    /// Each block that does, with the values that it passes.
    edges: Vec<(Word, Words)>,
    /// Where those values are stored instead, at a case that is fallen into.
    variables: Vec<Place>,
}

impl Join {
    fn new(label: Word) -> Join {
        Join { label, edges: Vec::new(), variables: Vec::new() }
    }
}

impl<'m> Body<'m> {
    pub fn new(function: &'m Function) -> Self {
        Body {
            function,
            slots: function.locals.table(Slot::Id(0)),
            places: Vec::new(),
            is_specialization: false,
            variables: Section::default(),
            code: Section::default(),
            block: None,
            joins: Vec::new(),
            line: None,
        }
    }

    pub fn end_block(&mut self, opcode: Word, operands: &[Word]) {
        self.code.push_by_number(opcode, &[], operands);
        self.block = None;
    }

    pub fn has_ended(&self) -> bool {
        self.block.is_none()
    }

    pub fn is_in_continuing(&self) -> bool {
        self.joins.iter().any(|(exit, _)| matches!(exit, ExitKind::Repeat(_)))
    }
}

impl<'m> Emitter<'m> {
    pub fn function(&mut self, id: Word, function: &'m Function) {
        self.body = Body::new(function);
        self.span = function.span;
        self.limit(function.params.len(), MAX_PARAMETERS, "parameters");
        let param_types = function.params.iter().map(|param| function.locals[param.local].ty);
        let types: Words = [function.result].into_iter().chain(param_types).map(|ty| self.ty(ty)).collect();
        let signature = self.out.ty(Spv::TypeFunction, &types);
        // `[noinline]` holds only for Argot's own inliner: NVIDIA's driver can hang on `DontInline`.
        let control = FunctionControl::NONE;
        self.out.name(id, &function.name);
        self.out.functions.push(Spv::Function, &[types[0], id, control.bits(), signature], &[]);
        for (param, &ty) in function.params.iter().zip(&types[1..]) {
            self.parameter(param.local, ty);
        }

        let first = self.out.id();
        self.out.functions.push(Spv::Label, &[first], &[]);
        self.body.block = Some(first);
        self.describe_function(id, self.is_in_entry_function());
        if self.is_in_entry_function() {
            self.enter_stage();
        }
        self.region(function.body);
        self.out.functions.append(&self.body.variables);
        self.out.functions.append(&self.body.code);
        self.out.functions.push(Spv::FunctionEnd, &[], &[]);
    }

    fn is_in_entry_function(&self) -> bool {
        std::ptr::eq(self.body.function, &self.module.functions[self.entry.point.function])
    }

    fn parameter(&mut self, local: LocalId, declared: Word) {
        let id = self.out.id();
        self.out.functions.push(Spv::FunctionParameter, &[declared, id], &[]);
        let parameter = &self.body.function.locals[local];
        self.out.name(id, parameter.name.as_deref().unwrap_or(""));
        self.body.slots[local] = Slot::Id(id);
        match self.module.defs.types.as_pointer(parameter.ty) {
            Some((Space::Function, pointee)) => self.allow_aliasing(id, pointee),
            _ if matches!(self.module.defs.types.innermost(parameter.ty), Type::Pointer(..)) => {
                self.out.decorate(id, Mark::Aliased, &[])
            }
            _ => {}
        }
    }

    /// A variable that holds device addresses must say whether they may alias.
    pub fn allow_aliasing(&mut self, variable: Word, ty: TypeId) {
        if let Type::Pointer(..) = self.module.defs.types.innermost(ty) {
            self.out.decorate(variable, Mark::AliasedPointer, &[]);
        }
    }

    pub fn local_variable(&mut self, ty: TypeId) -> Word {
        let pointee = self.ty(ty);
        let (pointer, id) = (self.pointer_type(StorageClass::Function, pointee), self.out.id());
        self.body.variables.push(Spv::Variable, &[pointer, id, StorageClass::Function as Word], &[]);
        self.allow_aliasing(id, ty);
        id
    }

    /// Ends the current block.
    pub fn terminate(&mut self, op: Spv, operands: &[Word]) {
        self.body.end_block(op as Word, operands);
    }

    pub fn open(&mut self, label: Word) {
        self.effect(Spv::Label, &[label]);
        self.body.block = Some(label);
        self.body.line = None;
    }

    fn region(&mut self, region: RegionId) {
        let function = self.body.function;
        let region = &function.regions[region];
        for &id in &region.insts {
            let inst = &function.insts[id];
            self.locate(inst.span);
            match &inst.op {
                &Op::If { then, otherwise } => self.selection(id, inst, [then, otherwise]),
                &Op::Loop { body, continuing } => self.repetition(id, inst, body, continuing),
                Op::Switch(cases) => self.switch(id, inst, inst.args[0], cases),
                &Op::Block(region) => self.block(id, inst, region),
                _ => self.instruction(inst),
            }
            if self.body.block.is_none() {
                return;
            }
        }
        self.exit(&region.exit);
    }

    fn exit(&mut self, exit: &Exit) {
        self.locate(exit.span);
        match exit.kind {
            ExitKind::Unreachable => self.terminate(Spv::Unreachable, &[]),
            ExitKind::Return => {
                if self.is_in_entry_function() {
                    self.leave_stage();
                }
                let result = self.operands(&exit.args);
                self.terminate(if result.is_empty() { Spv::Return } else { Spv::ReturnValue }, &result);
            }
            ExitKind::Leave(_) | ExitKind::Continue(_) | ExitKind::Repeat(_) | ExitKind::FallThrough => {
                let label = self.add_edge(exit);
                self.terminate(Spv::Branch, &[label]);
            }
        }
    }

    /// Notes that the current block takes `exit`, and gives the label that it leads to.
    fn add_edge(&mut self, exit: &Exit) -> Word {
        let args = self.operands(&exit.args);
        let (_, join) = (self.body.joins.iter_mut().rfind(|(kind, _)| *kind == exit.kind))
            .expect("an exit lies inside the construct that it names");
        let (label, variables) = (join.label, join.variables.clone());
        join.edges.extend(self.body.block.map(|block| (block, args.clone())));
        variables.iter().zip(args).for_each(|(variable, value)| self.store(variable, value));
        label
    }

    fn push_join(&mut self, exit: ExitKind) -> Word {
        let label = self.out.id();
        self.body.joins.push((exit, Join::new(label)));
        label
    }

    fn pop_join(&mut self) -> Join {
        self.body.joins.pop().expect("each construct pops what it pushed").1
    }

    /// Starts the joined block, and gives `locals` the values that arrive there.
    fn open_join(&mut self, join: Join, locals: &[LocalId]) {
        self.open(join.label);
        for (index, &local) in locals.iter().enumerate() {
            let ty = self.body.function.locals[local].ty;
            let value = match &join.edges[..] {
                [] => self.undefined(ty),
                [(_, only)] => only[index],
                edges => {
                    let pairs: Words = edges.iter().flat_map(|(block, args)| [args[index], *block]).collect();
                    self.phi(ty, &pairs)
                }
            };
            self.define(local, value);
        }
    }

    pub fn refuse_chosen_address(&mut self, ty: TypeId) {
        if let Some((Space::Function, _)) = self.module.defs.types.as_pointer(ty) {
            self.unsupported("choosing between the addresses of local variables");
        }
    }

    fn phi(&mut self, ty: TypeId, pairs: &[Word]) -> Word {
        self.refuse_chosen_address(ty);
        let ty = self.ty(ty);
        self.value(Spv::Phi, ty, pairs)
    }

    fn merge(&mut self, inst: &Inst) {
        let join = self.pop_join();
        if join.edges.is_empty() {
            self.open(join.label);
            self.terminate(Spv::Unreachable, &[]);
        } else {
            self.open_join(join, &inst.results);
        }
    }

    fn selection_header(&mut self, inst: &Inst, merge: Word) {
        let control = match find_decoration!(inst.decorations, Decoration::Hint(hint) => *hint) {
            Some(Hint::Flatten) => SelectionControl::FLATTEN,
            Some(Hint::Branch) => SelectionControl::DONT_FLATTEN,
            _ => SelectionControl::NONE,
        };
        self.effect(Spv::SelectionMerge, &[merge, control.bits()]);
    }

    fn selection(&mut self, id: InstId, inst: &Inst, arms: [RegionId; 2]) {
        let regions = &self.body.function.regions;
        let condition = self.operand(inst.args[0]);
        let merge = self.push_join(ExitKind::Leave(id));
        // One empty arm needs no block of its own; with two, a phi could not tell them apart.
        let skipped = arms.into_iter().rfind(|&arm| {
            regions[arm].insts.is_empty() && matches!(regions[arm].exit.kind, ExitKind::Leave(left) if left == id)
        });
        let labels =
            arms.map(|arm| if Some(arm) == skipped { self.add_edge(&regions[arm].exit) } else { self.out.id() });
        self.selection_header(inst, merge);
        self.terminate(Spv::BranchConditional, &[condition, labels[0], labels[1]]);
        for (arm, label) in arms.into_iter().zip(labels).filter(|&(arm, _)| Some(arm) != skipped) {
            self.open(label);
            self.region(arm);
        }
        self.merge(inst);
    }

    fn repetition(&mut self, id: InstId, inst: &Inst, body: RegionId, continuing: RegionId) {
        let function = self.body.function;
        let first_values = self.operands(&inst.args);
        let (before, header, start) = (self.body.block.unwrap_or(0), self.out.id(), self.out.id());
        self.terminate(Spv::Branch, &[header]);
        self.open(header);
        // The last two words of each phi wait for the back edge.
        let mut phi_ends = Vec::new();
        for (&param, first) in function.regions[body].params.iter().zip(first_values) {
            let phi = self.phi(function.locals[param].ty, &[first, before, first, before]);
            self.define(param, phi);
            phi_ends.push(self.body.code.words.len());
        }
        let control = match find_decoration!(inst.decorations, Decoration::Hint(hint) => *hint) {
            Some(Hint::Unroll | Hint::ForceUnroll) => LoopControl::UNROLL,
            Some(Hint::Loop) => LoopControl::DONT_UNROLL,
            _ => LoopControl::NONE,
        };
        let (merge, next) = (self.push_join(ExitKind::Leave(id)), self.push_join(ExitKind::Continue(id)));
        self.effect(Spv::LoopMerge, &[merge, next, control.bits()]);
        self.terminate(Spv::Branch, &[start]);
        self.open(start);
        self.region(body);

        let continued = self.pop_join();
        self.body.joins.push((ExitKind::Repeat(id), Join::new(header)));
        if continued.edges.is_empty() {
            self.open(next);
            self.terminate(Spv::Branch, &[header]);
        } else {
            self.open_join(continued, &function.regions[continuing].params);
            self.region(continuing);
        }
        let (last, values) = self.pop_join().edges.pop().unwrap_or((next, Words::new()));
        for (index, end) in phi_ends.into_iter().enumerate() {
            let words = &mut self.body.code.words;
            words[end - 2] = values.get(index).copied().unwrap_or(words[end - 2]);
            words[end - 1] = last;
        }
        self.merge(inst);
    }

    fn switch(&mut self, id: InstId, inst: &Inst, selector: Value, cases: &[Case]) {
        self.limit(cases.iter().map(|case| case.values.len()).sum(), MAX_CASES, "cases in a switch");
        let scalar = self.shape_of(selector).scalar;
        let args = self.operands(&inst.args);
        let labels: Vec<Word> = cases.iter().map(|_| self.out.id()).collect();
        let mut operands = vec![args[0], 0];
        for (case, &label) in cases.iter().zip(&labels) {
            if case.is_default {
                operands[1] = label;
            }
            for &bits in &case.values {
                operands.extend(number_words(Number::from_bits(scalar, bits)).into_iter().chain([label]));
            }
        }
        let variables = self.carry_through_cases(&inst.args[1..], cases);
        let merge = self.push_join(ExitKind::Leave(id));
        self.selection_header(inst, merge);
        self.terminate(Spv::Switch, &operands);

        let mut is_fallen_into = false;
        for (index, case) in cases.iter().enumerate() {
            self.open(labels[index]);
            for (position, &param) in self.body.function.regions[case.region].params.iter().enumerate() {
                let value = if is_fallen_into { self.load(&variables[position]) } else { args[1 + position] };
                self.define(param, value);
            }
            let next =
                Join { variables: variables.clone(), ..Join::new(labels.get(index + 1).copied().unwrap_or(merge)) };
            self.body.joins.push((ExitKind::FallThrough, next));
            self.region(case.region);
            is_fallen_into = !self.pop_join().edges.is_empty();
        }
        self.merge(inst);
    }

    /// NVIDIA's compiler can crash on a phi at a case's label, so what falls through goes by way of variables.
    fn carry_through_cases(&mut self, carried: &[Value], cases: &[Case]) -> Vec<Place> {
        if cases.iter().all(|case| self.body.function.regions[case.region].exit.kind != ExitKind::FallThrough) {
            return Vec::new();
        }
        let carry = |&value: &Value| {
            let (ty, value) = (self.type_of(value), self.operand(value));
            self.refuse_chosen_address(ty);
            let variable = Place::whole(self.local_variable(ty), StorageClass::Function, ty);
            self.store(&variable, value);
            variable
        };
        carried.iter().map(carry).collect()
    }

    /// A switch with only a default is SPIR-V's way to leave early.
    fn block(&mut self, id: InstId, inst: &Inst, region: RegionId) {
        let (selector, start) = (self.uint(0), self.out.id());
        let merge = self.push_join(ExitKind::Leave(id));
        self.selection_header(inst, merge);
        self.terminate(Spv::Switch, &[selector, start]);
        self.open(start);
        self.region(region);
        self.merge(inst);
    }
}
