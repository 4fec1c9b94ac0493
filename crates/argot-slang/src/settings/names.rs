//! The numbers that stand for profiles and capabilities. They are handed out on demand and hold for the whole process,
//! since hosts carry them from one global session to another.

use std::sync::Mutex;

use argotc::Options;

use crate::abi::lock;

static NAMES: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// 0 if `flag` does not take the name.
pub fn number(flag: &str, name: String) -> u32 {
    if Options::default().flags([flag, &name]).is_err() {
        return 0;
    }
    let mut names = lock(&NAMES);
    let index = names.iter().position(|known| *known == name).unwrap_or_else(|| {
        names.push(name);
        names.len() - 1
    });
    index as u32 + 1
}

/// A number that was never handed out gives a name that no flag takes.
pub fn name(number: u32) -> String {
    lock(&NAMES).get((number as usize).wrapping_sub(1)).cloned().unwrap_or_else(|| format!("number {number}"))
}
