//! `SessionDesc` and `TargetDesc`: read from the host, and written for it from a command line.

use std::ffi::CString;

use super::entries::{self, Entry, Value};
use super::{Flags, Settings, Target};
use crate::abi::foreign::Borrowed;
use crate::abi::object::{Class, Method, Object, Ref, Uuid};
use crate::abi::values::{Descriptor, List, Text, Versioned, c_string, lent};

#[repr(C)]
pub struct TargetDesc {
    size: usize,
    format: u32,
    profile: u32,
    flags: u32,
    float_mode: u32,
    line_directives: u32,
    forces_scalar_layout: u8,
    entries: List<Entry>,
    entry_count: u32,
}

#[repr(C)]
pub struct SessionDesc {
    size: usize,
    targets: Versioned<TargetDesc>,
    target_count: isize,
    flags: u32,
    matrix_layout: u32,
    search_paths: List<Text>,
    search_path_count: isize,
    macros: List<[Text; 2]>,
    macro_count: isize,
    file_system: Borrowed,
    enables_effect_annotations: u8,
    allows_glsl: u8,
    entries: List<Entry>,
    entry_count: u32,
    skips_validation: u8,
}

// SAFETY: it has only integers and pointers that may be null.
unsafe impl Descriptor for TargetDesc {
    fn set_defaults(&mut self) {
        self.size = size_of::<Self>();
    }
}

// SAFETY: as above.
unsafe impl Descriptor for SessionDesc {
    fn set_defaults(&mut self) {
        (self.size, self.matrix_layout) = (size_of::<Self>(), 1);
    }
}

pub fn flags_of(list: &List<Entry>, count: u32) -> Option<Flags> {
    Some(list.take(count)?.iter().flat_map(Entry::flags).collect())
}

impl TargetDesc {
    fn read(&self) -> Option<Target> {
        let flags = [
            entries::flags(entries::PROFILE, self.profile),
            entries::flags(entries::FLOAT_MODE, self.float_mode),
            entries::flags(entries::LINE_DIRECTIVES, self.line_directives),
            entries::flags(entries::SCALAR_LAYOUT, self.forces_scalar_layout),
            flags_of(&self.entries, self.entry_count)?,
        ];
        Some(Target { format: self.format, flags: flags.concat() })
    }
}

impl Versioned<SessionDesc> {
    pub fn settings(&self) -> Option<Settings> {
        let own = self.read(1)?.pop()?;
        let mut flags = entries::matrix_layout(own.matrix_layout);
        for path in own.search_paths.words(own.search_path_count)? {
            flags.extend(["-I".into(), path]);
        }
        for [name, value] in own.macros.take(own.macro_count)? {
            flags.extend(entries::define(&name.get()?, &value.get().unwrap_or_default()));
        }
        flags.extend(entries::flags(entries::EFFECT_ANNOTATIONS, own.enables_effect_annotations));
        flags.extend(entries::flags(entries::ALLOW_GLSL, own.allows_glsl));
        // In Slang each target's own field overrides this entry, and hosts lay their buffers out accordingly.
        let heeded = own.entries.take(own.entry_count)?.iter().filter(|entry| entry.name != entries::SCALAR_LAYOUT);
        flags.extend(heeded.flat_map(Entry::flags));
        let targets = own.targets.read(own.target_count)?.iter().map(TargetDesc::read).collect::<Option<_>>()?;
        Some(Settings { flags, targets, file_system: (*own.file_system).clone() })
    }
}

/// All that a descriptor for the host points to.
#[derive(Default)]
pub struct Storage {
    words: Vec<CString>,
    entries: Vec<Vec<Entry>>,
    targets: Vec<TargetDesc>,
}

// SAFETY: its pointers are to its own memory, which never changes once it is shared.
unsafe impl Send for Storage {}
// SAFETY: as above.
unsafe impl Sync for Storage {}

impl Class for Storage {
    fn interfaces(&self) -> (&'static [Method], &'static [Uuid]) {
        (const { &Object::<Storage>::UNKNOWN }, &[])
    }
}

impl Storage {
    pub fn describe(settings: &Settings) -> (SessionDesc, Ref<Storage>) {
        let mut storage = Storage::default();
        for target in &settings.targets {
            let (entries, entry_count) = storage.add(&target.flags);
            storage.targets.push(TargetDesc { format: target.format, entries, entry_count, ..TargetDesc::blank() });
        }
        let (entries, entry_count) = storage.add(&settings.flags);
        // SAFETY: the host keeps the storage while it uses the descriptor.
        let (targets, target_count) = (unsafe { lent::descriptors(&storage.targets) }, storage.targets.len() as isize);
        (SessionDesc { targets, target_count, entries, entry_count, ..SessionDesc::blank() }, Ref::new(storage))
    }

    fn add(&mut self, flags: &Flags) -> (List<Entry>, u32) {
        let words: Vec<_> = flags.iter().map(|word| c_string(word)).collect();
        // SAFETY: both vectors move into `self`, and what they hold stays where it is.
        unsafe {
            let entry = |word: &CString| Entry {
                name: entries::RAW_WORD,
                value: Value { kind: 1, numbers: [0; 2], texts: [lent::text(word); 2] },
            };
            let own: Vec<_> = words.iter().map(entry).collect();
            let list = lent::list(&own);
            self.words.extend(words);
            self.entries.push(own);
            (list, flags.len() as u32)
        }
    }
}
