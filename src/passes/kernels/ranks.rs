//! How many indices a kernel gives each of its tensors. A tensor's type does not say, but its strides are read one for
//! each index, so the binding can refuse a tensor that has fewer dimensions.

use rustc_hash::FxHashMap;

use crate::ir::{Function, FunctionId, Module, Op, Value};

/// A parameter's position, and then fields.
pub type Path = Vec<u32>;

/// For each function, the parts of its parameters that it or its callees read.
type Reads = FxHashMap<FunctionId, Vec<Path>>;

/// Bounds the paths kept for a function, which calls can multiply.
const MAX_PATHS: usize = 4096;

/// The fields of the library's `TensorView`.
const STRIDES: u32 = 1;
const DIMENSIONS: u32 = 3;

/// Gives a kernel's least rank for the tensor at a path. It is 0 where the code asks for the rank itself.
pub fn tensor_ranks(module: &Module) -> impl Fn(FunctionId, &[u32]) -> u32 + use<> {
    let mut reads = Reads::default();
    for id in module.reachable_functions() {
        let (function, mut paths) = (&module.functions[id], Vec::new());
        function.visit_insts(function.body, &mut |_, inst| match inst.op {
            Op::Call(callee) => {
                let inner = reads.get(&callee).into_iter().flatten();
                let outer =
                    |path: &Path| Some([&path_of(module, function, inst.args[path[0] as usize])?, &path[1..]].concat());
                paths.extend(inner.filter_map(outer));
            }
            _ => paths.extend(inst.results.first().and_then(|&part| path_of(module, function, Value::Local(part)))),
        });
        paths.sort();
        paths.dedup();
        reads.insert(id, if paths.len() > MAX_PATHS { Vec::new() } else { paths });
    }
    move |kernel, tensor| {
        let inside = || reads[&kernel].iter().filter_map(|path| path.strip_prefix(tensor));
        let axes = inside().filter_map(|rest| if let [STRIDES, axis] = *rest { Some(axis + 1) } else { None });
        axes.max().filter(|_| inside().all(|rest| rest != [DIMENSIONS])).unwrap_or(0)
    }
}

fn path_of(module: &Module, function: &Function, mut value: Value) -> Option<Path> {
    let mut steps = Path::new();
    while let Some(inst) = function.definition(value) {
        match inst.op {
            Op::Extract(index) | Op::FieldPointer(index) => steps.push(index),
            Op::ExtractDynamic | Op::ElementPointer => steps.push(module.defs.as_number(inst.args[1])?.bits as u32),
            _ => return None,
        }
        value = inst.args[0];
    }
    steps.push(function.params.iter().position(|param| Value::Local(param.local) == value)? as u32);
    steps.reverse();
    Some(steps)
}
