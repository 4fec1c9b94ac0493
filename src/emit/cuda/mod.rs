//! CUDA C++, and the Python module that launches its kernels from PyTorch. That module's own functions are printed by
//! the same dialect, for the host.
//!
//! Vectors are CUDA's own, which have no operators, so the output defines each operation that it uses on each type.
//! Statics belong to a kernel, which hands them to its callees.

mod dialect;
mod geometry;
mod helpers;
mod matrices;
mod operations;
mod python;
mod scalars;
mod textures;
mod types;

use indexmap::IndexSet;
use rustc_hash::FxHashSet;
use serde::Serialize;

pub use python::emit as emit_torch_binding;

use super::Job;
use super::clike::{self, FunctionModel, StructModel};
use super::cpp::exported_name;
use super::runtime::Runtime;
use super::templates::{Template, template};
use crate::ir::{Decoration, Function, FunctionId, GlobalId, Module, Space, StructId, TypeId};
use crate::layout::bytes::Rules;
use crate::passes::{self, Pass, explicit, kernels, lanes, printable};

const TEMPLATES: &[Template] = &[template!("cuda/module.tera"), template!("cuda/declarations.tera")];

const COMMON_RUNTIME: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/templates/cuda/common.hpp"));
const DEVICE_RUNTIME: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/templates/cuda/device.hpp"));

/// The name by which hosts look the global parameters up.
pub const PARAMETERS: &str = "SLANG_globalParams";

const CLEANING: &[Pass] = &[kernels::READ_INPUTS, lanes::PREPARE, passes::CLEAN_UP_READABLY];

const LEGALISING: &[Pass] = &[
    printable::INDEX_PARAMETERS,
    passes::EXPAND_BYTE_ACCESS,
    passes::SPLIT_MATRIX_OPERATIONS,
    explicit::EXPAND_WAVES,
    explicit::EXPAND_OPERATIONS,
    passes::REMOVE_EMPTY_TYPES,
    passes::MASK_SHIFTS,
    passes::TIDY_READABLY,
    lanes::FENCE_COHERENT_READS,
    explicit::SPLIT_SWIZZLE_STORES,
    passes::HOIST_CONSTANT_TABLES,
    kernels::TRACK_ACTIVE_LANES,
    passes::FLATTEN_EXITS_FOR_C,
    printable::RESULTS_TO_VARIABLES,
    explicit::COMPLETE_RETURNS,
];

/// What both templates receive; `docs/templates.md` describes it.
#[derive(Default, Serialize)]
struct Model {
    runtime: String,
    /// Definitions of the vectors and matrices that are not built in.
    types: Vec<String>,
    structs: Vec<StructModel>,
    parameters: Vec<String>,
    variables: Vec<String>,
    helpers: Vec<FunctionModel>,
    functions: Vec<QualifiedFunction>,
    kernels: Vec<Kernel>,
}

#[derive(Serialize)]
struct QualifiedFunction {
    #[serde(flatten)]
    function: FunctionModel,
    qualifiers: String,
}

/// A `[CudaKernel]`, as the host launches it.
#[derive(Serialize)]
struct Kernel {
    /// What the binding asks for.
    name: String,
    symbol: String,
    parameter_types: Vec<String>,
}

#[derive(Default)]
struct Cuda {
    is_host: bool,
    is_precise: bool,
    defined_types: FxHashSet<String>,
    /// By name and parameters.
    defined_helpers: FxHashSet<(String, Vec<TypeId>)>,
    named_structs: IndexSet<StructId>,
    model: Model,
}

type Printer<'a> = clike::Printer<'a, Cuda>;

fn has_mode(function: &Function, mode: &str) -> bool {
    function.decorations.iter().any(|decoration| matches!(decoration, Decoration::Mode(name) if **name == *mode))
}

fn runs_on_host(function: &Function) -> bool {
    has_mode(function, "torchentrypoint")
}

/// The symbol of a kernel. It has C linkage, so it cannot share a name with C's library or with CUDA's.
pub fn kernel_symbol(name: &str) -> String {
    const CUDA_LIBRARY: &str = "main min max norm normf rnorm rsqrt rsqrtf rcbrt saturate sinpi cospi erfinv normcdf";
    if clike::is_listed(CUDA_LIBRARY, name) { format!("{name}_0") } else { exported_name(name) }
}

pub fn emit(mut module: Module, job: &mut Job) -> Option<String> {
    let is_precise = job.passes.target.is_precise || module.mentions_precise();
    let Module { entry_points, functions, .. } = &mut module;
    // A file of host functions alone still gets its part for the device, with nothing in it.
    let has_only_hosts = entry_points.iter().all(|entry| runs_on_host(&functions[entry.function]));
    if has_only_hosts {
        return job.templates.render(TEMPLATES, &Model::default(), job.passes.diagnostics);
    }
    entry_points.retain(|entry| !runs_on_host(&functions[entry.function]));
    passes::run(&[CLEANING, LEGALISING].concat(), &mut module, &mut job.passes).then_some(())?;
    let mut printer = Printer::new(Cuda { is_precise, ..Cuda::default() }, &module, job)?;
    let runtime = printer.start(&[DEVICE_RUNTIME, COMMON_RUNTIME]);
    for entry in &module.entry_points {
        let function = &module.functions[entry.function];
        let symbol = match has_mode(function, "autopybindcuda") {
            true => format!("__kernel__{}", entry.name),
            false => kernel_symbol(&entry.name),
        };
        printer.span = function.span;

        let symbol = if dialect::is_keyword(&symbol) { symbol + "_0" } else { symbol };
        printer.set_function_name(entry.function, &symbol);
        if has_mode(function, "cudakernel") {
            let parameter_types = printer.parameter_types(function);
            printer.dialect.model.kernels.push(Kernel { name: entry.name.to_string(), symbol, parameter_types });
        }
    }
    printer.declare_parameters();
    printer.print_functions(|_| true);
    let model = printer.finish(runtime, "")?;
    job.templates.render(TEMPLATES, &model, job.passes.diagnostics)
}

impl Printer<'_> {
    fn start(&mut self, files: &[&'static str]) -> Runtime {
        let runtime = Runtime::new(files);
        runtime.names().chain([PARAMETERS, "GlobalParams"]).for_each(|name| self.names.reserve(name));
        runtime
    }

    fn parameter_types(&mut self, function: &Function) -> Vec<String> {
        function.params.iter().map(|param| self.name_of_type(function.locals[param.local].ty)).collect()
    }

    fn is_parameter(&self, id: GlobalId) -> bool {
        let global = &self.module.defs.globals[id];
        global.space == Space::Parameter || global.decorations.iter().any(|it| matches!(it, Decoration::ConstantId(_)))
    }

    /// Every one, used or not, since hosts fill them in by their offsets.
    fn declare_parameters(&mut self) {
        let (defs, rules) = (&self.module.defs, Rules::cpu(self.target));
        for (id, global) in defs.globals.iter() {
            if self.is_parameter(id) && rules.footprint(defs, global.ty).size > 0 {
                self.span = global.span;
                let declaration = format!("{} {}", self.name_of_type(global.ty), self.global_name(id));
                self.dialect.model.parameters.push(declaration);
            }
        }
    }

    fn print_functions(&mut self, is_wanted: impl Fn(&Function) -> bool) {
        let (mut functions, globals) = self.contents();
        functions.retain(|&id| is_wanted(&self.module.functions[id]));
        let defs = &self.module.defs;
        self.name_file_scope(&functions, &globals);
        self.pass_globals(&functions, |id| defs.globals[id].space == Space::Private);
        functions.into_iter().for_each(|id| self.whole_function(id));
        for id in globals {
            let global = &defs.globals[id];
            self.span = global.span;
            let qualifiers = match (global.space, self.dialect.is_host) {
                (Space::Constant, false) => "static __device__ const",
                (Space::Constant, true) => "static const",
                (Space::Workgroup, false) => "static __shared__",
                (Space::Private, _) | (Space::Parameter | Space::Specialization, false) => continue,
                _ => &self.unsupported(&format!("the variable `{}`", global.name)).text,
            };
            let declaration = self.variable(id);
            self.dialect.model.variables.push(format!("{qualifiers} {declaration}"));
        }
    }

    fn variable(&mut self, id: GlobalId) -> String {
        let (ty, name) = (self.name_of_type(self.module.defs.globals[id].ty), self.global_name(id));
        format!("{ty} {name}{}", self.initial_value(id).map(|value| format!(" = {value}")).unwrap_or_default())
    }

    fn whole_function(&mut self, id: FunctionId) {
        let (mut function, mut prologue) = (self.print_function(id), String::new());
        let is_entry = self.entry_point().is_some();
        for &global in self.passed_to(id).iter() {
            if is_entry {
                prologue += &format!("    {};\n", self.variable(global));
            } else {
                let ty = self.name_of_type(self.module.defs.globals[global].ty);
                function.parameters.push(format!("{ty}& {}", self.global_name(global)));
            }
        }
        function.body.insert_str(0, &prologue);
        let decorations = &self.function.decorations;
        if decorations.iter().any(|decoration| matches!(*decoration, Decoration::WaveSize(size) if size != 32)) {
            self.span = self.function.span;
            self.unsupported("a wave size other than 32");
        }
        let qualifiers = match () {
            _ if self.dialect.is_host => "static",
            _ if is_entry => "extern \"C\" __global__",
            _ if decorations.contains(&Decoration::NoInline) => "static __device__ __noinline__",
            _ => "static __device__",
        };
        self.dialect.model.functions.push(QualifiedFunction { function, qualifiers: qualifiers.to_owned() });
    }

    /// `more` is further code that uses the runtime.
    fn finish(mut self, mut runtime: Runtime, more: &str) -> Option<Model> {
        let structs = self.ordered_structs();
        let (has_errors, model) = (self.has_errors(), self.dialect.model);
        let functions = model.functions.iter().map(|it| &it.function).chain(&self.helpers);
        let code = functions.flat_map(|function| function.parameters.iter().chain([&function.result, &function.body]));
        let declarations = structs.iter().flat_map(|it| &it.fields).chain(&model.types).chain(&model.parameters);
        code.chain(declarations).chain(&model.variables).for_each(|code| runtime.serve(code));
        runtime.serve(more);
        (!has_errors).then(|| Model { runtime: runtime.text(), structs, helpers: self.helpers, ..model })
    }
}
