//! Functions: typed SSA in structured regions. A value is visible after its definition, in its own region and the
//! regions nested there; it leaves a region only as the argument of an exit.

use std::cell::RefCell;

use smallvec::SmallVec;
use thin_vec::ThinVec;

use super::{Arena, ConstantId, Decoration, Decorations, GlobalId, Op, Results, Text, TypeId, ids};
use crate::source::Span;

ids!(FunctionId, LocalId, InstId, RegionId);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Value {
    Local(LocalId),
    Constant(ConstantId),
    /// The global's address.
    Global(GlobalId),
}

impl Value {
    pub fn as_constant(self) -> Option<ConstantId> {
        if let Value::Constant(constant) = self { Some(constant) } else { None }
    }
}

pub type Args = SmallVec<[Value; 2]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Result(InstId),
    Parameter(RegionId),
}

/// An instruction's result or a region's parameter.
#[derive(Clone, Debug)]
pub struct Local {
    pub ty: TypeId,
    pub origin: Origin,
    /// The variable that the user kept it in.
    pub name: Option<Text>,
}

#[derive(Clone, Debug)]
pub struct Inst {
    pub op: Op,
    pub args: Args,
    pub results: Results,
    /// One word, since few instructions have any and their size sets the speed of every pass.
    pub decorations: ThinVec<Decoration>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ExitKind {
    /// To just after an enclosing `If`, `Loop`, `Switch` or `Block`, however far out; the arguments are its results.
    Leave(InstId),
    /// From anywhere in an enclosing loop's body to its `continuing` region, giving that region's parameters.
    Continue(InstId),
    /// Ends a `continuing` region, giving the body's parameters.
    Repeat(InstId),
    /// Ends a case's own region, giving the next case's parameters.
    FallThrough,
    /// With the result, unless that is void.
    Return,
    #[default]
    Unreachable,
}

impl ExitKind {
    /// The construct that it leaves, continues or repeats.
    pub fn target(self) -> Option<InstId> {
        match self {
            ExitKind::Leave(target) | ExitKind::Continue(target) | ExitKind::Repeat(target) => Some(target),
            ExitKind::FallThrough | ExitKind::Return | ExitKind::Unreachable => None,
        }
    }

    /// The same kind of exit, to the construct that `construct` gives for its own.
    pub fn retargeted(self, construct: impl FnOnce(InstId) -> InstId) -> ExitKind {
        match self {
            ExitKind::Leave(target) => ExitKind::Leave(construct(target)),
            ExitKind::Continue(target) => ExitKind::Continue(construct(target)),
            ExitKind::Repeat(target) => ExitKind::Repeat(construct(target)),
            ExitKind::FallThrough | ExitKind::Return | ExitKind::Unreachable => self,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Exit {
    pub kind: ExitKind,
    pub args: Args,
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub struct Region {
    pub params: Vec<LocalId>,
    pub insts: Vec<InstId>,
    pub exit: Exit,
}

/// `out` and `inout` parameters are pointers.
#[derive(Clone, Debug)]
pub struct Parameter {
    pub local: LocalId,
    pub decorations: Decorations,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Function {
    /// A hint: not unique, and for a method like `Light.shade`.
    pub name: Text,
    /// Their origin is `body`, which lists no parameters of its own.
    pub params: Vec<Parameter>,
    pub result: TypeId,
    /// Empty and unreachable where the function has a target's spelling instead.
    pub body: RegionId,
    pub locals: Arena<LocalId, Local>,
    pub insts: Arena<InstId, Inst>,
    pub regions: Arena<RegionId, Region>,
    pub decorations: Decorations,
    pub span: Span,
    /// See [`Function::operations`].
    pub(super) operations: RefCell<Vec<(Op, TypeId)>>,
}

impl Function {
    pub fn new(name: Text, result: TypeId, span: Span) -> Self {
        let mut regions = Arena::default();
        let body = regions.push(Region::default());
        let (params, locals, insts, decorations, operations) = Default::default();
        Function { name, params, result, body, locals, insts, regions, decorations, span, operations }
    }

    pub fn has_body(&self) -> bool {
        !self.decorations.iter().any(|decoration| matches!(decoration, super::Decoration::Spelling(..)))
    }

    pub fn add_param(&mut self, ty: TypeId, name: Option<Text>, decorations: Decorations, span: Span) -> Value {
        let local = self.locals.push(Local { ty, origin: Origin::Parameter(self.body), name });
        self.params.push(Parameter { local, decorations, span });
        Value::Local(local)
    }

    pub fn add_region(&mut self) -> RegionId {
        self.regions.push(Region::default())
    }

    pub fn add_region_param(&mut self, region: RegionId, ty: TypeId) -> LocalId {
        let local = self.locals.push(Local { ty, origin: Origin::Parameter(region), name: None });
        self.regions[region].params.push(local);
        local
    }

    /// An instruction without results that sits in no region yet.
    pub fn add_inst(&mut self, op: Op, args: Args, span: Span) -> InstId {
        self.insts.push(Inst { op, args, results: Results::default(), decorations: ThinVec::new(), span })
    }

    pub fn add_result(&mut self, inst: InstId, ty: TypeId) -> LocalId {
        let local = self.locals.push(Local { ty, origin: Origin::Result(inst), name: None });
        self.insts[inst].results.push(local);
        local
    }

    /// The instruction whose result `value` is.
    pub fn definition(&self, value: Value) -> Option<&Inst> {
        let Value::Local(local) = value else { return None };
        let Origin::Result(inst) = self.locals[local].origin else { return None };
        Some(&self.insts[inst])
    }

    /// Every instruction under `region`, each before those of its own regions.
    pub fn visit_insts<'f>(&'f self, region: RegionId, visit: &mut impl FnMut(InstId, &'f Inst)) {
        for &id in &self.regions[region].insts {
            let inst = &self.insts[id];
            visit(id, inst);
            if inst.op.has_regions() {
                inst.op.regions().for_each(|nested| self.visit_insts(nested, visit));
            }
        }
    }
}
