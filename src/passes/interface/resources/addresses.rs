//! Acceleration structures that are made from an address.
//!
//! While handles are traced, each is an element of an imaginary array of them all, indexed by the two words of its
//! address. So it can be passed, kept and chosen like any other resource.

use super::chains::{is_handle_value, is_step, walk_back};
use crate::ir::{
    Args, Builder, Definitions, Function, FunctionId, GlobalId, Length, Module, Op, Resource, Rewrite, Scalar, Space,
    Type, Value,
};

/// An imaginary array, and the intrinsic that it stands for.
#[derive(Clone, Copy)]
pub struct AddressSpace {
    array: GlobalId,
    intrinsic: FunctionId,
}

const ADDRESS: Type = Type::Vector(Scalar::U32, 2);

fn takes_address(defs: &Definitions, function: &Function) -> bool {
    defs.types[function.result] == Type::Resource(Resource::AccelerationStructure)
        && !function.has_body()
        && matches!(&function.params[..], [only] if defs.types[function.locals[only.local].ty] == ADDRESS)
}

pub fn calls_to_elements(module: &mut Module) -> Vec<AddressSpace> {
    let mut spaces = Vec::new();
    for (intrinsic, function) in module.functions.iter() {
        if takes_address(&module.defs, function) {
            let row = module.defs.types.intern(Type::Array(function.result, Length::Unbounded));
            let ty = module.defs.types.intern(Type::Array(row, Length::Unbounded));
            let array = module.defs.add_global(function.name.clone(), Space::Handle, ty, function.span);
            spaces.push(AddressSpace { array, intrinsic });
        }
    }
    for &AddressSpace { array, intrinsic } in &spaces {
        for id in module.reachable_functions() {
            module.functions[id].rewrite(&mut module.defs, |builder, id| {
                let inst = &builder.function.insts[id];
                if inst.op != Op::Call(intrinsic) {
                    return Rewrite::Keep;
                }
                let address = inst.args[0];
                let element = (0..2).fold(Value::Global(array), |pointer, word| {
                    let index = builder.extract(address, word);
                    builder.element_pointer(pointer, index)
                });
                Rewrite::Replace(builder.load(element))
            });
        }
    }
    spaces
}

/// Each use gets a call of its own, since GLSL has no variable that could hold the result.
pub fn elements_to_calls(module: &mut Module, spaces: &[AddressSpace]) {
    for space in spaces {
        for id in module.reachable_functions() {
            module.functions[id].rewrite(&mut module.defs, |builder, id| {
                let inst = &builder.function.insts[id];
                if !is_step(builder.defs, builder.function, inst) {
                    let args = inst.args.clone();
                    builder.function.insts[id].args =
                        args.into_iter().map(|arg| space.call_for(builder, arg)).collect();
                }
                Rewrite::Keep
            });
        }
    }
}

impl AddressSpace {
    /// Any value but an element of the array comes back as it is.
    fn call_for(self, builder: &mut Builder, value: Value) -> Value {
        let (root, steps) = walk_back(builder.defs, builder.function, value);
        if root != Value::Global(self.array) || !is_handle_value(builder.defs, builder.function, value) {
            return value;
        }
        let words: Args =
            steps.iter().rev().filter_map(|&step| builder.function.insts[step].args.get(1).copied()).collect();
        let ty = builder.defs.types.intern(ADDRESS);
        let address = builder.value(Op::Construct, &words, ty);
        builder.value(Op::Call(self.intrinsic), &[address], builder.type_of(value))
    }
}
