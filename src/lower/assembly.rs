//! `spirv_asm`: each block is a call of a function that has the block for its spelling. A type is passed as an
//! undefined value, so that the passes which replace types see it too.

use super::Lowerer;
use super::places::Place;
use crate::ir::{Decoration, Function, Op, Type, TypeId, Value};
use crate::layout::is_handle;
use crate::model::tree::Expr;
use crate::syntax::assembly::items::{Item, Use, to_spelling};
use crate::syntax::ast::Assembly;
use crate::target::Language;

#[derive(Default)]
struct Arguments<'a> {
    values: Vec<Value>,
    /// For each place without an address, the variable that stands in for it.
    copies: Vec<(Value, Place<'a>)>,
}

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn assembly(&mut self, block: &Assembly<'a>, pieces: &[Expr<'a>], whole: &Expr<'a>) -> Value {
        let result = self.lower_type(whole.ty);
        self.set_span(whole.span);
        if self.target.language != Language::Spirv {
            let what = if self.frame.site.is_some() { "this" } else { "`spirv_asm`" };
            let message = format!("{what} needs the spirv target, and cannot be compiled to {}", self.target_name());
            return self.fail(result, message);
        }
        let mut args = Arguments::default();
        let operands: Vec<_> = block
            .quotes
            .iter()
            .zip(pieces)
            .map(|(&(usage, _), piece)| self.piece(usage, piece, result, &mut args))
            .collect();
        let renumbered = |&item| if let Item::Argument(_, index) = item { operands[index as usize] } else { item };
        let items: Vec<_> = block.items.iter().map(renumbered).collect();

        self.set_span(whole.span);
        let mut function = Function::new("spirv_asm".into(), result, self.code.span);
        for &arg in &args.values {
            function.add_param(self.type_of(arg), None, Vec::new(), self.code.span);
        }
        // Only the function around a block can say what it leaves alone.
        let is_promise = |it: &&Decoration| matches!(it, Decoration::ReadNone | Decoration::NoSideEffect);
        function.decorations.extend(self.code.function.decorations.iter().filter(is_promise).cloned());
        function.decorations.push(Decoration::Spelling(Language::Spirv, to_spelling(&items).into()));
        let value = self.call_spelled(function, &args.values);
        self.copy_back(&args.copies);
        value
    }

    /// Adds a function that has only a spelling, and calls it.
    pub(super) fn call_spelled(&mut self, mut function: Function, args: &[Value]) -> Value {
        function.set_aside();
        let function = self.module.functions.push(function);
        self.uses.insert(function, Default::default());
        self.call_function(function, args)
    }

    fn piece(&mut self, usage: Use, piece: &Expr<'a>, result: TypeId, args: &mut Arguments<'a>) -> Item {
        let value = match usage {
            _ if usage.takes_type() => match self.lower_type(piece.ty) {
                TypeId::VOID => return Item::Void,
                ty if ty == result && usage == Use::Type => return Item::ResultType,
                ty => self.example_of(ty, &args.values),
            },
            Use::Address => match self.addressed(piece) {
                Place::Pointer(pointer) if !self.is_handle(pointer) => pointer,
                place => self.stand_in(place, args),
            },
            Use::Function | Use::PlainFunction => self.callback(piece, usage == Use::Function),
            Use::Captures => self.unboxed(piece).map_or_else(|| self.value(piece), |(_, value)| value),
            _ => self.value(piece),
        };
        if self.type_of(value) == TypeId::VOID {
            self.error("an operand cannot be `void`");
        }
        args.values.push(value);
        Item::Argument(usage, args.values.len() as u32 - 1)
    }

    /// A resource's type in SPIR-V depends on its declaration, so an operand of that type is the better example.
    fn example_of(&mut self, ty: TypeId, earlier: &[Value]) -> Value {
        let is_resource = matches!(self.module.defs.types[ty], Type::Resource(_));
        let known = earlier.iter().copied().find(|&value| is_resource && self.type_of(value) == ty);
        known.unwrap_or_else(|| self.module.defs.undefined(ty))
    }

    /// Whether it is a bound resource, or points at one. The emitter finds its variable from its value.
    fn is_handle(&self, value: Value) -> bool {
        let types = &self.module.defs.types;
        is_handle(&types[types.without_pointer(self.type_of(value))])
    }

    fn stand_in(&mut self, place: Place<'a>, args: &mut Arguments<'a>) -> Value {
        let value = self.read(&place);
        if self.is_handle(value) {
            return value;
        }
        let copy = self.temporary(value);
        args.copies.extend((!matches!(place, Place::Value(_))).then_some((copy, place)));
        copy
    }

    fn callback(&mut self, call: &Expr<'a>, may_capture: bool) -> Value {
        let value = self.value(call);
        let last = self.code.function.definition(value).and_then(|inst| inst.args.last().copied());
        if !may_capture && last.is_some_and(|function| self.scalar_count(self.type_of(function)) > 0) {
            self.error("SPIR-V calls this function itself, so it cannot capture anything");
        }
        match self.code.function.definition(value).map(|inst| &inst.op) {
            Some(&Op::Call(callee)) if self.frame.site.is_some() => {
                let decorations = &mut self.module.functions[callee].decorations;
                if !decorations.contains(&Decoration::NoInline) {
                    decorations.extend([Decoration::NoInline, Decoration::Callback]);
                }
            }
            _ => self.error("`__function` is for the standard library, and takes a call"),
        }
        value
    }
}
