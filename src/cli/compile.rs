//! `argotc FILE ...`: one compilation.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use super::console::{self, Console};
use super::invocation::{Destination, Invocation};
use super::{depfile, embed};
use crate::driver::disk;
use crate::driver::flags::Arguments;
use crate::driver::pipeline::{Artifact, Compiled, Product, Request};
use crate::{Compiler, Error};

/// What the input `-` is called in diagnostics.
const STANDARD_INPUT: &str = "<stdin>";

pub fn main(arguments: Arguments, console: &Console) -> Result<(), Error> {
    let invocation = Invocation::read(arguments)?;
    if let Some(information) = &invocation.information {
        // Tools that were written for slangc, such as slangtorch, read its version from the other stream.
        if invocation.shows_version && !std::io::stderr().is_terminal() {
            eprint!("{information}");
        }
        return console::print(information.as_bytes());
    }
    let Invocation { inputs, options, extras, .. } = &invocation;
    if inputs.is_empty() {
        return Err(Error::plain("no input file; `argotc -h` shows the usage"));
    }
    let (products, destinations) = invocation.plan()?;
    if products.is_empty() && (invocation.reflection.is_some() || invocation.model.is_some()) {
        return Err(Error::plain("`-reflection-json` and `-emit-model` need a `-target`"));
    }
    let (compiler, inputs) = with_standard_input(inputs)?;
    let mut compiled = compiler.run(&Request { inputs: &inputs, options, products: &products, extras: *extras });
    compiled.files_read.retain(|path| path.as_os_str() != STANDARD_INPUT);
    show_insights(&invocation, &mut compiled)?;
    compiled.check()?;
    console.show(&compiled.diagnostics);
    if invocation.model.is_some() && compiled.model.is_some() {
        return Err(Error::plain("`-emit-model` needs a target that is rendered through templates"));
    }
    deliver(&invocation, compiled, &products, &destinations)
}

fn with_standard_input(inputs: &[String]) -> Result<(Compiler, Vec<String>), Error> {
    let mut compiler = Compiler::new();
    if inputs.iter().any(|input| input == "-") {
        let text = disk::decode_all(Ok(std::io::stdin()));
        let text = text.map_err(|error| disk::cannot("read", STANDARD_INPUT.as_ref(), &error))?;
        compiler = compiler.with_source(STANDARD_INPUT, text);
    }
    Ok((compiler, inputs.iter().map(|input| if input == "-" { STANDARD_INPUT } else { input }.into()).collect()))
}

/// Puts out what helps to understand a compilation, even a failed one.
fn show_insights(invocation: &Invocation, compiled: &mut Compiled) -> Result<(), Error> {
    if let Some(dump) = &compiled.ir_dump {
        console::tell(dump);
    }
    for (phase, time) in compiled.timings.iter().filter(|_| invocation.reports_time) {
        console::tell(&format!("{:10.3} ms  {phase}\n", time.as_secs_f64() * 1e3));
    }
    match (&invocation.model, compiled.model.take_if(|model| !model.is_empty())) {
        (Some(path), Some(model)) if path.as_os_str() == "-" => console::print(model.as_bytes()),
        (Some(path), Some(model)) => disk::write_files(&[(path.clone(), model.into_bytes())], &compiled.files_read),
        _ => Ok(()),
    }
}

fn deliver(
    invocation: &Invocation,
    compiled: Compiled,
    products: &[Product],
    destinations: &[Destination],
) -> Result<(), Error> {
    let mut files: Vec<(PathBuf, Vec<u8>)> = Vec::new();
    let mut printed = Vec::new();
    for Artifact { product, mut bytes, .. } in compiled.artifacts {
        let mut destination = destinations[product].clone();
        match products.get(product).filter(|_| bytes.is_empty()) {
            Some(_) if invocation.options.skips_code => continue,
            Some(product) if product.format.is_binary() && destination.is_some() => {
                return Err(Error::plain("there is no entry point to write; for reflection alone, pass `-no-codegen`"));
            }
            _ => {}
        }
        if let (Some(style), Some(product)) = (invocation.embed_style, products.get(product)) {
            let name = invocation.embed_name.as_deref().unwrap_or("data");
            bytes = embed::declare(name, style, product.format, &bytes).into_bytes();
            destination = destination.as_deref().map(embed::header_path);
        }
        match destination {
            Some(path) => files.push((path, bytes)),
            None => printed.extend(bytes),
        }
    }
    let outputs = files.iter().map(|(path, _)| path.as_path()).chain(files.is_empty().then_some(Path::new("-")));
    let rules = invocation.depfile.as_ref().map(|_| depfile::text(outputs, &compiled.files_read)).transpose()?;
    for (path, text) in invocation
        .depfile
        .clone()
        .zip(rules)
        .into_iter()
        .chain(invocation.reflection.clone().zip(compiled.reflection.map(|it| it.json)))
    {
        if path.as_os_str() == "-" { printed.extend(text.bytes()) } else { files.push((path, text.into_bytes())) }
    }
    disk::write_files(&files, &compiled.files_read)?;
    if printed.is_empty() { Ok(()) } else { console::print(&printed) }
}
