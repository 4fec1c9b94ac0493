//! Writes the entry point that `argotc run --check-gradient` adds to a file. Each of its threads takes one derivative
//! of a function in every way that there is.

use crate::check::{Checker, Overloads, Term};
use crate::ir::Direction;
use crate::model::{Carries, DeclId, Kind, Mode, ModuleId, Ty, TyKind};
use crate::source::Span;

/// How many floats one parameter may hold.
const MAX_FLOATS: usize = 1024;

pub struct GradientHarness {
    /// Thread `(input, output, trial)` writes to `__samples`: the input; the step; the output at two and one steps
    /// below, at the input, and at one and two steps above; and its forward and its backward derivative. Parameter `n`
    /// is drawn at random if bit `n` of `__drawn` is set.
    pub source: String,
    pub parameters: Vec<String>,
    /// The floats that have derivatives, as the source would name them.
    pub inputs: Vec<String>,
    pub outputs: Vec<String>,
    /// Which derivatives the function has, by direction.
    pub directions: [bool; 2],
}

impl GradientHarness {
    pub const ENTRY: &str = "__checkGradient";
    pub const SAMPLE_WIDTH: usize = 9;
}

/// A float in a value, as what follows the value's name.
struct Float {
    path: String,
    /// The same in the value's derivative.
    derivative: Option<String>,
    ty: String,
}

/// A parameter, or the result.
struct Operand {
    name: String,
    ty: String,
    mode: Mode,
    is_paired: bool,
    floats: Vec<Float>,
}

const PREAMBLE: &str = "
RWStructuredBuffer<float> __samples;
uniform uint __drawn;

// Even trials keep to positive numbers, on which more functions are defined.
float __draw(uint trial, uint index)
{
    uint bits = (trial * 4099 + index + 1) * 0x9e3779b1;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6b;
    float share = float((bits ^ (bits >> 13)) & 0xffff) / 65536;
    return trial % 2 == 0 ? 0.05 + 0.9 * share : 4 * share - 2;
}
";

pub fn gradient_harness(checker: &mut Checker, modules: &[ModuleId], name: &str) -> Option<GradientHarness> {
    let root = checker.modules[*modules.first()?].files[0].root;
    let written = checker.syntax.parse_expression("--check-gradient", name)?;
    let term = checker.in_scope(root, |checker| checker.blank_body().quietly(|body| body.term(written)).0);
    let Term::Functions(&Overloads { found, .. }) = term else {
        checker.error(Span::NONE, format!("there is no function `{name}` to check the gradient of"));
        return None;
    };
    let id = found[0].decl;
    let made = match checker.signature(id).this {
        _ if found.iter().filter(|it| checker.has_body(it.decl)).count() > 1 => Err("is overloaded"),
        _ if !checker.decls[id].params.is_empty() => Err("is generic"),
        Some(_) => Err("is a method"),
        None => checker.in_scope(id, |checker| write_harness(checker, id, name)),
    };
    let advice = "`--check-gradient` takes a plain differentiable function of numbers, arrays and structs";
    made.map_err(|problem| checker.error(checker.decls[id].span, format!("`{name}` {problem}; {advice}"))).ok()
}

/// Adds the floats of a `ty` that is found at `path`. Its derivative, if it has one, is of a type and at a path too.
fn find_floats(
    checker: &mut Checker,
    ty: Ty,
    path: &str,
    derivative: Option<(Ty, &str)>,
    found: &mut Vec<Float>,
) -> Result<(), &'static str> {
    let theirs = derivative.map(|(ty, _)| checker.stored_types(ty)).unwrap_or_default();
    let mut elements = |checker: &mut Checker, count: Ty, element: Ty, spell: fn(i64) -> String| {
        (0..checker.types.as_int(count).unwrap_or(0)).map(spell).try_for_each(|step| {
            let inner =
                derivative.map(|(_, path)| (theirs.first().copied().unwrap_or(element), format!("{path}{step}")));
            let inner = inner.as_ref().map(|(ty, path)| (*ty, &path[..]));
            find_floats(checker, element, &format!("{path}{step}"), inner, found)
        })
    };
    match checker.types[ty] {
        TyKind::Vector(element, count) => {
            elements(checker, count, element, |at| format!(".{}", &"xyzw"[at as usize..][..1]))
        }
        TyKind::Matrix(element, rows, columns, _) => {
            let row = checker.types.intern(TyKind::Array(element, Some(columns)));
            elements(checker, rows, row, |at| format!("[{at}]"))
        }
        TyKind::Array(element, Some(count)) => elements(checker, count, element, |at| format!("[{at}]")),
        TyKind::Scalar(_) if found.len() == MAX_FLOATS => Err("has a parameter of over 1024 floats"),
        TyKind::Scalar(scalar) => {
            let derivative = derivative.map(|(_, path)| path.into());
            found.extend(scalar.is_float().then(|| Float { path: path.into(), derivative, ty: checker.show(ty) }));
            Ok(())
        }
        TyKind::Named(named) if checker.decls[named.decl].kind == Kind::Struct => {
            let members = derivative.map(|(theirs, _)| checker.derivative_members(ty, theirs, Carries::Value));
            let step = |checker: &mut Checker, ty: Ty, slot: usize| {
                let field = checker.types.as_named(ty).and_then(|named| checker.fields(named.decl).slots[slot].field);
                field.map_or(String::new(), |field| format!(".{}", checker.decls[field].name))
            };
            checker.stored_types(ty).into_iter().enumerate().try_for_each(|(slot, field)| {
                let member = derivative.zip(members.as_ref().and_then(|members| members[slot]).map(|it| it as usize));
                let inner = member.map(|((ty, path), at)| (theirs[at], format!("{path}{}", step(checker, ty, at))));
                let path = format!("{path}{}", step(checker, ty, slot));
                find_floats(checker, field, &path, inner.as_ref().map(|(ty, path)| (*ty, &path[..])), found)
            })
        }
        _ if derivative.is_some() => Err("has derivatives in a type that cannot be filled in"),
        _ => Ok(()),
    }
}

fn write_harness(checker: &mut Checker, id: DeclId, name: &str) -> Result<GradientHarness, &'static str> {
    let (signature, pairings) = (checker.signature(id), checker.pairings(id));
    let directions = Direction::BOTH.map(|direction| checker.states_derivative(id, direction));
    let params =
        signature.params.iter().zip(pairings.params).map(|(it, &carries)| (it.ast.name.text, it.ty, it.mode, carries));
    let result = (pairings.result == Carries::Value).then_some(("result", signature.result, Mode::Out, Carries::Value));
    let mut operands = Vec::new();
    for (name, ty, mode, carries) in params.chain(result) {
        if carries == Carries::Pointer {
            return Err("keeps derivatives behind a pointer");
        }
        let (is_paired, mut floats) = (carries == Carries::Value, Vec::new());
        let derivative = is_paired.then(|| (checker.differential(ty, carries), ""));
        find_floats(checker, ty, "", derivative, &mut floats)?;
        operands.push(Operand { name: name.into(), ty: checker.show(ty), mode, is_paired, floats });
    }
    let writer = Writer { name, operands: &operands, count: signature.params.len() };
    let names = |side| writer.floats(side).map(|(at, float)| format!("{}{}", operands[at].name, float.path)).collect();
    let (inputs, outputs): (Vec<_>, Vec<_>) = (names(Side::Input), names(Side::Output));
    if directions == [false; 2] || inputs.is_empty() || outputs.is_empty() {
        return Err("has no derivative");
    } else if writer.count > u32::BITS as usize {
        return Err("has over 32 parameters");
    }
    let parameters = operands[..writer.count].iter().map(|operand| operand.name.clone()).collect();
    Ok(GradientHarness { source: writer.source(directions), parameters, inputs, outputs, directions })
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Input,
    Output,
}

/// In the code that it writes, `__p0` is the first operand as it was chosen, and `__a0` the copy for one call.
struct Writer<'w> {
    name: &'w str,
    operands: &'w [Operand],
    /// How many of them are parameters.
    count: usize,
}

impl Writer<'_> {
    /// The floats with derivatives, each with its operand's number.
    fn floats(&self, side: Side) -> impl Iterator<Item = (usize, &Float)> {
        let operands = self.operands.iter().enumerate().filter(move |(_, operand)| match side {
            Side::Input => operand.mode != Mode::Out,
            Side::Output => matches!(operand.mode, Mode::Out | Mode::InOut),
        });
        operands
            .flat_map(|(at, it)| it.floats.iter().filter(|it| it.derivative.is_some()).map(move |float| (at, float)))
    }

    /// Code that runs a statement for this thread's float. In `statement`, `$` is that float, `#` its type and `@`
    /// its derivative.
    fn for_chosen(&self, side: Side, statement: &str) -> String {
        let case = |(index, (at, float)): (usize, (usize, &Float))| {
            let derivative = format!("__a{at}.d{}", float.derivative.as_deref().unwrap_or_default());
            let statement = statement.replace('$', &format!("__a{at}{}", float.path)).replace('@', &derivative);
            format!("if (__thread[{}] == {index}) {}\n", side as usize, statement.replace('#', &float.ty))
        };
        self.floats(side).enumerate().map(case).collect()
    }

    fn copies(&self, are_paired: bool) -> String {
        let copy = |(at, operand): (usize, &Operand)| {
            format!("var __a{at} = {}(__p{at});\n", if are_paired && operand.is_paired { "diffPair" } else { "" })
        };
        self.operands.iter().enumerate().map(copy).collect()
    }

    fn call(&self, function: &str) -> String {
        let args: Vec<_> = (0..self.count).map(|at| format!("__a{at}")).collect();
        let result = if self.count < self.operands.len() { format!("__a{} = ", self.count) } else { String::new() };
        format!("{result}{function}({});\n", args.join(", "))
    }

    fn source(&self, [has_forward, has_backward]: [bool; 2]) -> String {
        let (name, mut uniforms, mut body) = (self.name, String::new(), String::new());
        for (at, Operand { name, ty, mode, floats, .. }) in self.operands.iter().enumerate() {
            if *mode == Mode::Out {
                body += &format!("{ty} __p{at} = {{}};\n");
                continue;
            }
            uniforms += &format!(", uniform {ty} {name}");
            body += &format!("var __p{at} = {name};\n");
            for (index, Float { path, ty, .. }) in floats.iter().enumerate() {
                let draw = format!("{ty}(__draw(__thread.z, {}))", at * MAX_FLOATS + index);
                body += &format!("if (((__drawn >> {at}) & 1) == 1) __p{at}{path} = {draw};\n");
            }
        }
        let (inputs, outputs) = (self.floats(Side::Input).count(), self.floats(Side::Output).count());
        let width = GradientHarness::SAMPLE_WIDTH;
        body += &format!("uint __at = {width} * ((__thread.z * {outputs} + __thread.y) * {inputs} + __thread.x);\n");
        let shift = "{ __x = float($); __step = max(abs(__x), 0.5) / 512; $ += #((__k - 2) * __step); }";
        body += &format!(
            "for (int __k = 0; __k < 5; __k++) {{\nfloat __x = 0, __step = 0;\n{}{}{}{}\
             __samples[__at] = __x; __samples[__at + 1] = __step;\n}}\n",
            self.copies(false),
            self.for_chosen(Side::Input, shift),
            self.call(name),
            self.for_chosen(Side::Output, "__samples[__at + 2 + __k] = float($);"),
        );
        let mut derive = |from: Side, call: String, to: Side, slot: usize| {
            let read = self.for_chosen(to, &format!("__samples[__at + {slot}] = float(@);"));
            body += &format!("{{\n{}{}{call}{read}}}\n", self.copies(true), self.for_chosen(from, "@ = #(1);"));
        };
        if has_forward {
            derive(Side::Input, self.call(&format!("fwd_diff({name})")), Side::Output, 7);
        }
        if has_backward {
            let args = self.operands.iter().enumerate().filter_map(|(at, operand)| match operand.mode {
                Mode::Out => operand.is_paired.then(|| format!("__a{at}.d")),
                _ => Some(format!("__a{at}")),
            });
            derive(Side::Output, format!("bwd_diff({name})({});\n", Vec::from_iter(args).join(", ")), Side::Input, 8);
        }
        let header = format!("void {}(uint3 __thread : SV_DispatchThreadID{uniforms})", GradientHarness::ENTRY);
        format!("{PREAMBLE}[numthreads(1, 1, 1)]\n{header}\n{{\n{body}}}\n")
    }
}
