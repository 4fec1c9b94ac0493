//! The checked program to IR, for one target. It works from the entry points through a list of functions with their
//! generic arguments, so the IR holds no generics and nothing that is never reached.

mod aggregates;
mod assembly;
mod attributes;
mod builtins;
mod calls;
mod control;
mod cooperative;
mod debug;
mod decorations;
mod defer;
mod derivatives;
mod descriptors;
mod detach;
mod dispatch;
mod doubles;
mod dynamic;
mod entry;
mod expr;
mod functions;
mod globals;
mod glsl;
mod named_operators;
mod nested_vectors;
mod numeric;
mod packs;
mod passing;
mod places;
mod pointers;
mod reach;
mod receivers;
mod references;
mod reorder;
mod specialized;
mod statics;
mod stmt;
mod types;
mod variants;
mod versions;

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::ir::{self, Builder, Function, FunctionId, Id, Module, RegionId, TypeId, Value};
use crate::link::{Program, Queries};
use crate::model::tree::{Local, LocalId};
use crate::model::{DeclId, Opener, Ty, TyKind};
use crate::source::{Diagnostic, Diagnostics, Span};
use crate::target::Target;
use places::Binding;

/// Makes a function smaller without a look at any other. Lowering ends with the most memory in use.
pub type Shrink = fn(&mut ir::Definitions, &mut Function);

/// Interface values are left as variants. The module is of no use if there is an error among the diagnostics.
pub fn lower<'l, 'a>(
    model: Queries<'l, 'a>,
    program: &'l Program<'a>,
    target: &'l Target,
    shrink: Option<Shrink>,
) -> (Module, Diagnostics) {
    let mut lowerer = Lowerer::new(model, program, target, shrink);
    lowerer.lower_program();
    (lowerer.module, lowerer.diagnostics)
}

struct Lowerer<'l, 'a> {
    model: Queries<'l, 'a>,
    program: &'l Program<'a>,
    target: &'l Target,
    shrink: Option<Shrink>,
    module: Module,
    diagnostics: Diagnostics,

    types: types::TypeMap,
    variants: variants::Variants,
    dispatchers: dispatch::Dispatchers<'a>,
    derivatives: derivatives::Wanted<'a>,
    globals: globals::Globals<'a>,
    statics: statics::Statics<'a>,
    instances: FxHashMap<functions::Instance<'a>, FunctionId>,
    pending: VecDeque<functions::Pending<'a>>,
    uses: FxHashMap<FunctionId, reach::Uses<'a>>,
    has_defaults: FxHashMap<Ty, bool>,
    versions: FxHashMap<DeclId, DeclId>,
    static_iterations: u32,

    code: Code<'a>,
    frame: Frame<'a>,
}

/// The function being written.
struct Code<'a> {
    function: Function,
    region: RegionId,
    /// Whether control can arrive at the end of `region`.
    is_reached: bool,
    span: Span,
    /// How many generic instances lead here.
    depth: u32,
    /// How many bodies are being written into this one.
    inlined: u32,
    /// How many stores and calls there have been so far.
    writes: usize,
    jumps: Vec<control::Jump>,
    deferred: Vec<defer::Deferred<'a>>,
    spelling: Option<&'a str>,
    uses: reach::Uses<'a>,
}

/// The checked code being read: a body, or an initialiser that is written into some other function.
#[derive(Default)]
struct Frame<'a> {
    args: &'a [Ty],
    locals: &'a [Local<'a>],
    bindings: Vec<Option<places::Binding>>,
    /// For each `Opener::Given`, the value that says which type it is.
    tags: Vec<Value>,
    /// By the local that the opened type belongs to.
    openings: FxHashMap<LocalId, receivers::Opening>,
    /// The position in the run that is being written out.
    element: Option<usize>,
    /// For library code, the user's call, which stands in for every place inside.
    site: Option<Span>,
    /// What a bare `return` gives in a constructor.
    constructed: Option<Value>,
    /// In a branching `ref` accessor.
    returns: Option<references::Returns<'a>>,
}

impl Code<'_> {
    /// Stands in between functions.
    fn outside() -> Self {
        Code::new(Function::new("".into(), TypeId::VOID, Span::NONE), 0)
    }

    fn new(function: Function, depth: u32) -> Self {
        let (region, span) = (function.body, function.span);
        let (inlined, writes, jumps, deferred, spelling, uses) = Default::default();
        Code { function, region, is_reached: true, span, depth, inlined, writes, jumps, deferred, spelling, uses }
    }
}

impl<'a> Frame<'a> {
    fn new(args: &'a [Ty], locals: &'a [Local<'a>], site: Option<Span>) -> Self {
        Frame { args, locals, bindings: vec![None; locals.len()], site, ..Frame::default() }
    }
}

impl<'l, 'a> Lowerer<'l, 'a> {
    fn new(model: Queries<'l, 'a>, program: &'l Program<'a>, target: &'l Target, shrink: Option<Shrink>) -> Self {
        Lowerer {
            model,
            program,
            target,
            shrink,
            module: Module::default(),
            diagnostics: Diagnostics::default(),
            types: Default::default(),
            variants: variants::Variants::new(&program.conformances),
            dispatchers: Default::default(),
            derivatives: Default::default(),
            globals: Default::default(),
            statics: Default::default(),
            instances: Default::default(),
            pending: Default::default(),
            uses: Default::default(),
            has_defaults: Default::default(),
            versions: Default::default(),
            static_iterations: 0,
            code: Code::outside(),
            frame: Frame::default(),
        }
    }

    fn lower_program(&mut self) {
        self.declare_parameters();
        let roots = self.lower_entries();
        loop {
            while let Some(pending) = self.pending.pop_front() {
                self.lower_function(pending);
            }
            if !self.extend_dispatchers() && !self.follow_derivatives() {
                break;
            }
        }
        self.finish_derivatives();
        self.finish_dispatchers();
        self.complete_variants();
        for (root, stage) in roots {
            self.finish_root(root, stage);
        }
        self.add_builtin_variables();
        self.spread_wide_indexing();
    }

    fn build(&mut self) -> Builder<'_> {
        let Code { function, region, span, .. } = &mut self.code;
        Builder { defs: &mut self.module.defs, function, region: *region, span: *span }
    }

    fn type_of(&self, value: Value) -> TypeId {
        self.module.defs.type_of(&self.code.function, value)
    }

    fn kind_of(&self, value: Value) -> ir::Type {
        self.module.defs.types[self.type_of(value)]
    }

    fn set_span(&mut self, span: Span) {
        self.code.span = self.frame.site.unwrap_or(span).or(self.code.span);
    }

    fn error_at(&mut self, span: Span, message: impl Into<String>) {
        self.diagnostics.push(Diagnostic::error(span, message));
    }

    fn error(&mut self, message: impl Into<String>) {
        self.error_at(self.code.span, message);
    }

    /// After an error, values may be of the wrong type, and further complaints about them would mislead.
    fn has_failed(&self) -> bool {
        self.diagnostics.has_errors()
    }

    /// Reports an error and gives a value to go on with.
    fn fail(&mut self, ty: TypeId, message: impl Into<String>) -> Value {
        self.error(message);
        self.module.defs.undefined(ty)
    }

    /// Checking left something unknown without an error, as it does for a feature that is not supported.
    fn report_unknown(&mut self) {
        let unknown = Diagnostic::error(self.code.span, "this cannot be compiled with these generic arguments");
        self.diagnostics.push(self.model.first_unsupported().unwrap_or(unknown));
    }

    /// A checked type with the current generic arguments in it, and with what interface values are known to hold.
    fn concrete(&mut self, ty: Ty) -> Ty {
        if !self.model.is_dependent(ty) {
            return ty;
        }
        let ty = self.model.substitute(ty, self.frame.args);
        let ty = self.frame.element.map_or(ty, |position| self.model.at_element(ty, position));
        let bindings = &self.frame.bindings;
        self.model.rewrite(ty, &|_, kind| {
            let TyKind::Opened(_, Opener::Local(local)) = *kind else { return None };
            if let Some(&Some(Binding::Unboxed(holds, _))) = bindings.get(local.index()) { Some(holds) } else { None }
        })
    }

    fn in_frame<T>(&mut self, frame: Frame<'a>, lower: impl FnOnce(&mut Self) -> T) -> T {
        let (outer, span) = (std::mem::replace(&mut self.frame, frame), self.code.span);
        let result = lower(self);
        (self.frame, self.code.span) = (outer, span);
        result
    }

    /// Writes another function in the middle of this one.
    fn in_function<T>(&mut self, function: Function, lower: impl FnOnce(&mut Self) -> T) -> (Code<'a>, T) {
        let inner = Code::new(function, self.code.depth);
        let outer = std::mem::replace(&mut self.code, inner);
        let result = lower(self);
        (std::mem::replace(&mut self.code, outer), result)
    }

    fn add_function(&mut self, code: Code<'a>) -> FunctionId {
        let id = self.module.functions.push(code.function);
        self.uses.insert(id, code.uses);
        id
    }
}
