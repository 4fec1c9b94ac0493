//! Slang's capabilities, by the names that `-capability`, `[require]` and `__target_switch` use.
//!
//! `capabilities.txt` has a line for each, sorted without regard to case: `NAME = TARGETS: IMPLIED | ... | in: STAGES`.
//! It exists only on the targets and in the stages that its line lists. A name that implies itself is an atom of that
//! target; any other is an alias for the atoms that it leads to. The facts are slangc's answers to `[require]` on pairs
//! of functions, but for NVIDIA's forms of ray tracing and reordering, which here choose that form on GLSL and SPIR-V.

const TABLE: &str = include_str!("capabilities.txt");
const LINE_COUNT: usize = line_starts(&mut []);

/// With the end of the table last.
static LINE_STARTS: [u32; LINE_COUNT + 1] = {
    let mut starts = [0; LINE_COUNT + 1];
    line_starts(&mut starts);
    starts
};

/// Fills as many as there is room for, and counts the lines.
const fn line_starts(starts: &mut [u32]) -> usize {
    let (mut at, mut count) = (0, 0);
    while at < TABLE.len() {
        at += 1;
        if TABLE.as_bytes()[at - 1] == b'\n' {
            count += 1;
            if count < starts.len() {
                starts[count] = at as u32;
            }
        }
    }
    count
}

/// Atoms, each once.
pub type Atoms = Vec<&'static str>;

#[derive(Clone, Copy, Debug)]
pub struct Capability {
    pub name: &'static str,
    meaning: &'static str,
}

impl Capability {
    fn read(line: &'static str) -> Capability {
        let (name, meaning) = line.split_once('=').unwrap_or((line, ""));
        Capability { name: name.trim_ascii_end(), meaning }
    }

    pub fn all() -> impl Iterator<Item = Capability> {
        TABLE.lines().map(Capability::read)
    }

    /// In any case. Slang's own library writes `_sm_6_6` for the atom behind the alias `sm_6_6`.
    pub fn find(name: &str) -> Option<Capability> {
        let name = name.strip_prefix('_').unwrap_or(name).bytes().map(|byte| byte.to_ascii_lowercase());
        let order = |&start: &u32| {
            let word = TABLE.as_bytes()[start as usize..].iter().take_while(|&&byte| byte != b' ');
            word.map(u8::to_ascii_lowercase).cmp(name.clone())
        };
        let index = LINE_STARTS[..LINE_COUNT].binary_search_by(order).ok()?;
        Some(Capability::read(TABLE[LINE_STARTS[index] as usize..LINE_STARTS[index + 1] as usize].trim_ascii_end()))
    }

    /// The words after the colon of the part that has `head` before it.
    fn part(self, is_head: impl Fn(&str) -> bool) -> Option<impl Iterator<Item = &'static str>> {
        let mut parts = self.meaning.split('|').map(|part| part.split_once(':').unwrap_or((part, "")));
        parts
            .find(|(heads, _)| heads.split_ascii_whitespace().any(&is_head))
            .map(|(_, words)| words.split_ascii_whitespace())
    }

    /// What it directly implies on a target; `None` if that target cannot have it.
    pub fn implied(self, target: &str) -> Option<impl Iterator<Item = &'static str>> {
        self.part(move |head| head == target || head == "any")
    }

    /// `None` if every stage can have it.
    pub fn stages(self) -> Option<Vec<&'static str>> {
        self.part(|head| head == "in").map(Iterator::collect)
    }

    pub fn is_atom(self, target: &str) -> bool {
        self.implied(target).is_some_and(|mut implied| implied.any(|name| name == self.name))
    }

    /// Adds the atoms that it stands for on a target.
    pub fn add_atoms(self, target: &str, atoms: &mut Atoms) {
        if atoms.contains(&self.name) {
            return;
        }
        atoms.extend(self.is_atom(target).then_some(self.name));
        let others = self.implied(target).into_iter().flatten().filter(|&name| name != self.name);
        others.filter_map(Capability::find).for_each(|other| other.add_atoms(target, atoms));
    }
}

#[cfg(test)]
mod tests {
    use super::Capability;
    use crate::target::Language;

    #[test]
    fn every_line_is_found_and_implies_known_names() {
        for capability in Capability::all() {
            assert_eq!(Capability::find(capability.name).map(|found| found.name), Some(capability.name));
            for target in Language::ALL.iter().map(|language| language.name()) {
                let mut implied = capability.implied(target).into_iter().flatten();
                assert!(implied.all(|name| Capability::find(name).is_some()), "{}", capability.name);
                capability.add_atoms(target, &mut Vec::new());
            }
        }
    }
}
