//! The Python module that slangtorch builds beside the CUDA file. It reaches PyTorch through Python's own C interface
//! and launches through one function of the CUDA file, so it includes no header of either and builds in a moment.

use indexmap::IndexMap;
use serde::Serialize;

use super::helpers::{Operand, cells};
use super::types::scalar_name;
use super::{CLEANING, COMMON_RUNTIME, Cuda, LEGALISING, Model, Printer, has_mode, runs_on_host};
use crate::emit::Job;
use crate::emit::clike::{Expr, string_literal};
use crate::emit::templates::{Template, template};
use crate::ir::{Decoration, EntryPoint, ExitKind, Function, Length, Module, Scalar, Struct, Type, TypeId, Value};
use crate::layout::bytes::Rules;
use crate::passes;
use crate::passes::kernels::{Path, tensor_ranks};

const TEMPLATES: &[Template] = &[template!("torch-binding/module.tera"), template!("cuda/declarations.tera")];

const HOST_RUNTIME: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/templates/torch-binding/host.hpp"));

#[derive(Serialize)]
struct Binding {
    #[serde(flatten)]
    code: Model,
    exports: Vec<Export>,
}

/// A function of the module.
#[derive(Serialize)]
struct Export {
    /// As a string literal.
    name: String,
    parameter_count: usize,
    /// They read `args`, and the last returns.
    lines: Vec<String>,
}

/// The first field of the library's `TensorView` and of its `TorchTensor`. Each points to the element type.
const VIEW_FIELD: &str = "__view";
const TENSOR_FIELD: &str = "__tensor";

pub fn emit(mut module: Module, job: &mut Job) -> Option<String> {
    passes::run(CLEANING, &mut module, &mut job.passes).then_some(())?;
    let ranks = tensor_ranks(&module);
    for entry in &module.entry_points {
        let function = &mut module.functions[entry.function];
        if !runs_on_host(function) {
            let body = &mut function.regions[function.body];
            (body.insts, body.exit.kind) = (Vec::new(), ExitKind::Return);
        }
    }
    passes::run(LEGALISING, &mut module, &mut job.passes).then_some(())?;
    let mut printer = Printer::new(Cuda { is_host: true, ..Cuda::default() }, &module, job)?;
    let runtime = printer.start(&[HOST_RUNTIME, COMMON_RUNTIME]);
    let is_kernel = |function: &Function| {
        module.entry_points.iter().any(|it| std::ptr::eq(&module.functions[it.function], function))
    };
    printer.print_functions(|function| runs_on_host(function) || !is_kernel(function));
    let mut binder = Binder { printer, exports: Vec::new(), types: IndexMap::new(), lines: Vec::new() };
    for entry in &module.entry_points {
        binder.bind(entry, &|path| ranks(entry.function, path));
    }
    for ty in module.defs.types.iter().filter_map(|ty| if let Type::Struct(id) = ty { Some(id) } else { None }) {
        if binder.exported_name(&module.defs.types.structs[ty]).is_some() {
            binder.describe(Type::Struct(ty));
        }
    }
    for (name, parts) in std::mem::take(&mut binder.types) {
        let (names, types): (Vec<_>, Vec<_>) = parts.into_iter().unzip();
        binder.constant(format!("__typeinfo__{name}"), &[tuple_of(&names), tuple_of(&types)]);
    }
    let Binder { printer, exports, .. } = binder;
    let more =
        exports.iter().flat_map(|export| &export.lines).fold("exported".to_owned(), |all, line| all + "\n" + line);
    let code = printer.finish(runtime, &more)?;
    job.templates.render(TEMPLATES, &Binding { code, exports }, job.passes.diagnostics)
}

fn text_of(text: &str) -> String {
    format!("to_python({})", string_literal(text))
}

fn tuple_of(texts: &[String]) -> String {
    format!("python_tuple({{{}}})", texts.iter().map(|text| text_of(text)).collect::<Vec<_>>().join(", "))
}

struct Binder<'a> {
    printer: Printer<'a>,
    exports: Vec<Export>,
    /// What slangtorch's wrapper is told of each type: the name and the type of each part.
    types: IndexMap<String, Vec<(String, String)>>,
    /// Of the export being written.
    lines: Vec<String>,
}

/// A part of a parameter.
#[derive(Clone)]
struct Part {
    /// As C++ expressions: the Python object, and the variable that it is read into.
    object: String,
    place: String,
    /// As errors name it.
    name: String,
    path: Path,
}

impl<'a> Binder<'a> {
    fn constant(&mut self, name: String, items: &[String]) {
        let lines = vec![format!("return python_tuple({{{}}});", items.join(", "))];
        self.exports.push(Export { name: string_literal(&name), parameter_count: 0, lines });
    }

    fn bind(&mut self, entry: &EntryPoint, rank: &dyn Fn(&[u32]) -> u32) {
        let function = &self.printer.module.functions[entry.function];
        let is_launched = has_mode(function, "autopybindcuda");
        if !is_launched && !runs_on_host(function) {
            return;
        }
        let params: Vec<_> = function.params.iter().map(|param| (&function.locals[param.local], param.span)).collect();
        let names: Vec<_> =
            params.iter().map(|(local, _)| local.name.as_deref().unwrap_or_default().to_owned()).collect();
        let first = if is_launched { 2 } else { 0 };
        let fields =
            self.printer.parameter_types(function).into_iter().zip(0..).map(|(ty, index)| format!("{ty} a{index}; "));
        let sizes = if is_launched { "unsigned grid[3], block[3]; " } else { "" };
        self.lines = vec![format!("struct {{ {sizes}{}}} given{{}};", fields.collect::<String>())];
        if is_launched {
            self.lines.push("read_numbers(args[0], \"blockSize\", given.block, 3);".into());
            self.lines.push("read_numbers(args[1], \"gridSize\", given.grid, 3);".into());
        }
        for (index, (&(local, span), name)) in params.iter().zip(&names).enumerate() {
            self.printer.span = span;
            let (object, place) = (format!("args[{}]", first + index), format!("given.a{index}"));
            self.read(local.ty, &Part { object, place, name: name.clone(), path: vec![index as u32] }, rank);
        }
        self.printer.span = function.span;
        let args: Vec<_> = (0..params.len()).map(|index| format!("given.a{index}")).collect();
        let call = match is_launched {
            true => format!("launch_kernel({}, given)", string_literal(&entry.name)),
            false => format!("{}({})", self.printer.function_name(entry.function), args.join(", ")),
        };
        let result = match function.result {
            TypeId::VOID => (format!("{call};"), "Py_None".to_owned()),
            ty => (format!("auto result = {call};"), self.written(ty, "result")),
        };
        self.lines.extend([result.0, format!("return {};", result.1)]);
        let lines = std::mem::take(&mut self.lines);
        self.exports.push(Export { name: string_literal(&entry.name), parameter_count: first + params.len(), lines });
        if is_launched && !has_mode(function, "derivative") {
            let types: Vec<_> = params.iter().map(|(local, _)| self.describe(self.printer.kind(local.ty))).collect();
            let entries = &self.printer.module.entry_points;
            let derivative = |ending| {
                entries.iter().map(|it| &*it.name).find(|name| name.strip_prefix(&*entry.name) == Some(ending))
            };
            let [forward, backward] =
                ["_fwd_diff", "_bwd_diff"].map(|ending| text_of(derivative(ending).unwrap_or_default()));
            let names = [vec!["__blockSize".to_owned(), "__gridSize".to_owned()], names].concat();
            self.constant(
                format!("__funcinfo__{}", entry.name),
                &[tuple_of(&names), tuple_of(&types), forward, backward],
            );
        }
    }

    /// The element of a tensor, and whether it is a `TensorView`.
    fn tensor(&self, definition: &Struct) -> Option<(TypeId, bool)> {
        let first = definition.fields.first().filter(|first| [VIEW_FIELD, TENSOR_FIELD].contains(&&*first.name))?;
        Some((self.printer.module.defs.types.without_pointer(first.ty), *first.name == *VIEW_FIELD))
    }

    /// The runtime's `Element`.
    fn element(&mut self, ty: TypeId) -> String {
        let (Type::Scalar(scalar) | Type::Vector(scalar, _)) = self.printer.kind(ty) else {
            return self.printer.unsupported("a tensor of anything but scalars or vectors").text;
        };
        let (is_number, rules) = (scalar != Scalar::Bool, Rules::cpu(self.printer.target));
        let alignment = rules.footprint(&self.printer.module.defs, ty).alignment;
        format!(
            "{{{is_number}, {}, {}, {}, {}, {alignment}}}",
            scalar.is_float(),
            scalar.is_signed(),
            scalar.bits(),
            self.printer.width(ty)
        )
    }

    fn read(&mut self, ty: TypeId, part: &Part, rank: &dyn Fn(&[u32]) -> u32) {
        let (Part { object, place, .. }, name) = (part, string_literal(&part.name));
        let (kind, types) = (self.printer.kind(ty), &self.printer.module.defs.types);
        let parts: Vec<_> = match kind {
            Type::Scalar(_) | Type::Vector(..) | Type::Matrix { .. } => {
                let (mut places, whole) = (cells(kind), Operand { name: "it", ty: kind });
                places.sort();
                let stores =
                    places.iter().zip(0..).map(|(&cell, index)| format!(" {} = numbers[{index}];", whole.cell(cell)));
                let (scalar, count) = (scalar_name(kind.scalar().unwrap_or(Scalar::I32)), places.len());
                let read = format!("{scalar} numbers[{count}]; read_numbers({object}, {name}, numbers, {count});");
                return self.lines.push(format!("{{ auto& it = {place}; {read}{} }}", stores.collect::<String>()));
            }
            Type::Pointer(..) => return self.lines.push(format!("read_address({object}, {name}, {place});")),
            Type::Struct(id) => match self.tensor(&types.structs[id]) {
                Some((element, is_view)) => {
                    let element = self.element(element);
                    return self.lines.push(match is_view {
                        true => format!("read_view({place}, {object}, {element}, {}, {name});", rank(&part.path)),
                        false => format!("read_tensor({place}, {object}, {element}, {name});"),
                    });
                }
                None => (types.structs[id].fields.iter().zip(0..))
                    .map(|(field, index)| {
                        (field.ty, format!(".{}", self.printer.field_name(id, index)), format!(".{}", field.name))
                    })
                    .collect(),
            },
            Type::Array(element, Length::Fixed(count)) => {
                (0..count).map(|at| (element, format!("[{at}]"), format!("[{at}]"))).collect()
            }
            _ => return self.printer.error("Python cannot pass a resource, or an array without a length".into()),
        };
        let (items, count) = (format!("items{}", self.lines.len()), parts.len());
        self.lines.push(format!("PyObject** {items} = items_of({object}, {name}, {count});"));
        for ((ty, step, shown), index) in parts.into_iter().zip(0..) {
            let (place, name, path) =
                (format!("{place}{step}"), part.name.clone() + &shown, [&part.path[..], &[index]].concat());
            self.read(ty, &Part { object: format!("{items}[{index}]"), place, name, path }, rank);
        }
    }

    /// The Python object for the variable `place`. All that has parts becomes a tuple.
    fn written(&mut self, ty: TypeId, place: &str) -> String {
        let types = &self.printer.module.defs.types;
        let parts: Vec<_> = match self.printer.kind(ty) {
            Type::Scalar(_) => return format!("to_python({place})"),
            kind @ Type::Matrix { rows, columns, .. } => {
                let cell = |row, column| Operand { name: "", ty: kind }.cell((row, column));
                let row = |row| {
                    (0..columns).map(|column| format!("to_python({place}{})", cell(row, column))).collect::<Vec<_>>()
                };
                (0..rows).map(|index| format!("python_tuple({{{}}})", row(index).join(", "))).collect()
            }
            Type::Struct(id) if let Some((_, is_view)) = self.tensor(&types.structs[id]) => {
                let whole = format!("(PyObject*){place}.{}", self.printer.field_name(id, 0));
                return if is_view {
                    self.printer.unsupported("returning a `TensorView` to Python").text
                } else {
                    whole
                };
            }
            Type::Struct(_) | Type::Vector(..) | Type::Array(_, Length::Fixed(_)) => {
                (0..types.part_count(ty).unwrap_or(0))
                    .map(|index| {
                        let part = self.printer.part(Expr::atom(place), ty, index);
                        let part_type = match types[ty] {
                            Type::Struct(id) => types.structs[id].fields[index as usize].ty,
                            Type::Array(element, _) => element,
                            other => TypeId::scalar(other.scalar().unwrap_or(Scalar::I32)),
                        };
                        self.written(part_type, &part.text)
                    })
                    .collect()
            }
            _ => return self.printer.unsupported("returning a resource or a pointer to Python").text,
        };
        format!("python_tuple({{{}}})", parts.join(", "))
    }

    /// From `[PyExport("Name")]`.
    fn exported_name(&self, definition: &Struct) -> Option<&'a str> {
        let args = definition.decorations.iter().find_map(|decoration| match decoration {
            Decoration::UserAttribute { name, args } if name.eq_ignore_ascii_case("PyExport") => Some(args),
            _ => None,
        })?;
        self.printer.module.defs.as_string(Value::Constant(*args.first()?)).map(|name| &**name)
    }

    /// The name under which slangtorch finds out about `ty`; none for what it hands on as it is.
    fn describe(&mut self, ty: Type) -> String {
        let types = &self.printer.module.defs.types;
        let (name, parts) = match ty {
            Type::Array(element, Length::Fixed(count)) => {
                let element = self.describe(types[element]);
                (format!("Array_{element}_{count}"), vec![("type".into(), element), ("size".into(), count.to_string())])
            }
            Type::Struct(id) if self.tensor(&types.structs[id]).is_none() => {
                let definition = &types.structs[id];
                let parts =
                    definition.fields.iter().map(|field| (field.name.to_string(), self.describe(types[field.ty])));
                let parts: Vec<_> = parts.collect();
                // Python knows one `DiffTensorView` for all element types. Another kind of gradient needs another name.
                let is_usual = definition.name.starts_with("DiffTensorView<")
                    && self.types.get("DiffTensorView").is_none_or(|known| *known == parts);
                let own = if is_usual { "DiffTensorView" } else { &definition.name };
                let own = own.trim_end_matches('>').replace(|letter: char| !letter.is_alphanumeric(), "_");
                (self.exported_name(definition).map_or(own, str::to_owned), parts)
            }
            _ => return String::new(),
        };
        self.types.insert(name.clone(), parts);
        name
    }
}
