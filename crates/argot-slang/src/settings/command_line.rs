//! A command line that a host hands over. Only what names inputs and targets is read here.

use argotc::{Options, Stage};

use super::{Settings, Target};
use crate::abi::numbers::{STAGES, TARGETS};
use crate::abi::values::Status;
use crate::blob::{Failure, Outcome};

pub enum Input {
    File(String),
    Entry(String),
    /// Of the latest entry point.
    Stage(Stage),
}

impl Settings {
    /// Takes in the flags and targets, and gives the rest in order.
    pub fn read_command_line(&mut self, mut words: &[String]) -> Outcome<Vec<Input>> {
        let mut inputs = Vec::new();
        let unknown = |what, name| Failure::new(Status::FAIL, format_args!("unknown {what} `{name}`"));
        while let [word, rest @ ..] = words {
            let length = match (word.as_str(), rest.first()) {
                ("-target", Some(name)) => {
                    let usual = name.replace("-assembly", "-asm").replace("c++", "cpp");
                    let format = TARGETS.iter().position(|it| *it == usual).ok_or_else(|| unknown("target", name))?;
                    self.targets.push(Target { format: format as u32, flags: Vec::new() });
                    2
                }
                ("-entry", Some(name)) => {
                    inputs.push(Input::Entry(name.clone()));
                    2
                }
                ("-stage", Some(name)) => {
                    let usual = name.replace("pixel", "fragment").replace("task", "amplification");
                    let stage = STAGES.iter().find(|it| it.1 == usual).ok_or_else(|| unknown("stage", name))?;
                    inputs.push(Input::Stage(stage.0));
                    2
                }
                _ if !word.starts_with('-') => {
                    inputs.push(Input::File(word.clone()));
                    1
                }
                (flag, _) => {
                    let length = Options::flag_length(words)?;
                    let target = self.targets.last_mut().filter(|_| matches!(flag, "-profile" | "-capability"));
                    target.map_or(&mut self.flags, |target| &mut target.flags).extend_from_slice(&words[..length]);
                    length
                }
            };
            words = &words[length..];
        }
        Ok(inputs)
    }
}
