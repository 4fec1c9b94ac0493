//! `argotc FILE ...`: one compilation.

use std::path::{Path, PathBuf};

use super::console::{self, Console};
use super::invocation::{Destination, Invocation};
use super::{depfile, embed};
use crate::driver::disk;
use crate::driver::flags::Arguments;
use crate::driver::pipeline::{Artifact, Compiled, Product, Request};
use crate::{Compiler, Error};

pub fn main(arguments: Arguments, console: &Console) -> Result<(), Error> {
    let invocation = Invocation::read(arguments)?;
    if let Some(information) = &invocation.information {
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
    let mut compiled = Compiler::new().run(&Request { inputs, options, products: &products, extras: *extras });
    show_insights(&invocation, &mut compiled)?;
    compiled.check()?;
    console.show(&compiled.diagnostics);
    if invocation.model.is_some() && compiled.model.is_some() {
        return Err(Error::plain("`-emit-model` needs a target that is rendered through templates"));
    }
    deliver(&invocation, compiled, &products, &destinations)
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
    let dependencies = invocation.depfile.clone().map(|path| {
        let outputs = files.iter().map(|(path, _)| path.as_path()).chain(files.is_empty().then_some(Path::new("-")));
        (path, depfile::text(outputs, &compiled.files_read))
    });
    for (path, text) in dependencies.into_iter().chain(invocation.reflection.clone().zip(compiled.reflection)) {
        if path.as_os_str() == "-" { printed.extend(text.bytes()) } else { files.push((path, text.into_bytes())) }
    }
    disk::write_files(&files, &compiled.files_read)?;
    if printed.is_empty() { Ok(()) } else { console::print(&printed) }
}
