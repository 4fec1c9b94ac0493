//! From a word of SPIR-V with line numbers back to the source.

use std::ops::Range;

use rspirv::spirv::Op;
use rustc_hash::FxHashMap;

use crate::emit::spirv::{HEADER_WORDS, instructions};
use crate::ir::Module;
use crate::source::{Sources, Span};

/// naga would stop at an extension that it lacks, which has no line; so it stops at the instruction that needs one.
pub fn without_extensions(words: &[u32]) -> Vec<u32> {
    let kept =
        instructions(words).filter(|(opcode, _)| *opcode != Op::Extension as u32).flat_map(|(_, range)| &words[range]);
    words[..HEADER_WORDS].iter().chain(kept).copied().collect()
}

/// The place of the statement or the global that the instruction at `word` was made for.
pub fn find(module: &Module, sources: &Sources, words: &[u32], word: usize) -> Option<Span> {
    let mut texts = FxHashMap::default();
    let mut line = None;
    for (opcode, Range { start, end }) in instructions(words).take_while(|(_, range)| range.start <= word) {
        match (Op::from_u32(opcode)?, words.get(start + 1..end)?) {
            (Op::String | Op::Name, [id, text @ ..]) => _ = texts.insert(*id, string(text)),
            (Op::Line, &[file, row, column]) => line = Some((file, row, column)),
            (Op::Function, _) => line = None,
            (Op::Variable, [_, id, ..]) if end > word && line.is_none() => {
                let name = texts.get(id)?;
                return module
                    .defs
                    .globals
                    .iter()
                    .find(|(_, global)| *global.name == **name)
                    .map(|(_, global)| global.span);
            }
            _ => {}
        }
    }
    let (file, row, column) = line?;
    let wanted = (texts.get(&file)?.as_str(), row, column);
    let mut spans = module.functions.iter().flat_map(|(_, function)| function.insts.iter().map(|(_, inst)| inst.span));
    spans.find(|&span| sources.location(span).is_some_and(|place| (place.path, place.line, place.column) == wanted))
}

fn string(words: &[u32]) -> String {
    let bytes: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0).collect();
    String::from_utf8_lossy(&bytes).into_owned()
}
