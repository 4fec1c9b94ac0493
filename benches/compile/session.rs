//! A program of many modules, compiled again after an edit.

use std::fmt::Write;
use std::path::Path;

use argotc::{Compiler, Format, Options, Session};

use crate::generate::{FIELD, step};
use crate::timing::{best_of, header};

const MODULES: usize = 50;
const FUNCTIONS_IN_MODULE: usize = 40;

/// Module 0 holds the entry point and imports the rest. Of each module, the entry point reaches a tenth of the
/// functions. `edit` goes into one of those.
fn module_text(module: usize, edit: usize) -> String {
    let mut text = "import field;\n".to_string();
    for function in 0..FUNCTIONS_IN_MODULE {
        let rest = match function {
            0 => format!(" * {edit}.5 + stir{module}_1(velocity, heat)"),
            _ if function + 1 == FUNCTIONS_IN_MODULE / 10 || function + 1 == FUNCTIONS_IN_MODULE => String::new(),
            _ => format!(" + stir{module}_{}(velocity, heat)", function + 1),
        };
        let steps = step(module * FUNCTIONS_IN_MODULE + function);
        writeln!(
            text,
            "float stir{module}_{function}(float3 velocity, float heat) {{\n{steps}    return heat{rest};\n}}"
        )
        .unwrap();
    }
    if module == 0 {
        text.extend((1..MODULES).map(|other| format!("import part{other};\n")));
        text += "[shader(\"compute\")] [numthreads(64, 1, 1)] void main(uint id : SV_DispatchThreadID) {\n";
        text += "    float4 particle = particles[id];\n";
        text.extend((0..MODULES).map(|each| format!("    particle.w = stir{each}_0(particle.xyz, particle.w);\n")));
        text += "    particles[id] = particle;\n}\n";
    }
    text
}

/// 50 modules of 400 lines on disk, compiled again after an edit to one function.
pub fn session(scratch: &Path) {
    let path = |module: usize| scratch.join(format!("part{module}.slang"));
    let edit = |module: usize, edit: usize| std::fs::write(path(module), module_text(module, edit)).unwrap();
    std::fs::write(scratch.join("field.slang"), FIELD).unwrap();
    (0..MODULES).for_each(|module| edit(module, 0));
    let (options, mut session) = (Options::new(Format::Spirv), Session::new());
    session.compile(path(0), &options).unwrap();
    header(&["edit in", "cold, ms", "again, ms", "share of cold", "mean of again, ms"]);
    for (name, module) in [("the entry point's module", 0), ("a module that it imports", MODULES / 2)] {
        let (mut cold, mut warm) = (f64::INFINITY, Vec::new());
        for round in 1..=200 {
            edit(module, round);
            warm.push(best_of(1, || drop(session.compile(path(0), &options).unwrap())));
            if round % 5 == 0 {
                cold = cold.min(best_of(1, || drop(Compiler::new().compile(path(0), &options).unwrap())));
            }
        }
        let (least, mean) = (warm.iter().copied().fold(f64::INFINITY, f64::min), warm.iter().sum::<f64>() / 200.0);
        println!("| {name} | {cold:.1} | {least:.1} | {:.2} | {mean:.1} |", least / cold);
    }
}
