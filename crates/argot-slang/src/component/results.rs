//! `IMetadata`, and `IComponentType2` with its `ICompileResult`.

use std::ops::Range;
use std::sync::Arc;

use argotc::reflect::Reflection;

use super::Component;
use crate::abi::foreign::Foreign;
use crate::abi::object::{Class, Method, Object, Ref, Uuid};
use crate::abi::values::{Out, Status, Unused};
use crate::abi::{methods, numbers, table};
use crate::blob::{Blob, Failure, OutBlob, Outcome, Said};

pub struct Metadata {
    pub reflection: Arc<Reflection>,
    pub entries: Range<usize>,
}

impl Metadata {
    pub fn tell_use(&self, category: u32, space: usize, index: usize, out: Out<bool>) -> Option<Status> {
        let (space, index) = (space.try_into().ok()?, index.try_into().ok()?);
        let uses = |entry| self.reflection.uses_slot(entry, numbers::category(category)?, space, index);
        let answers: Option<Vec<bool>> = self.entries.clone().map(uses).collect();
        Some(answers.map_or(Status::NOT_IMPLEMENTED, |answers| out.set(answers.contains(&true))))
    }
}

impl Class for Metadata {
    fn interfaces(&self) -> (&'static [Method], &'static [Uuid]) {
        (table!(Metadata: METADATA), const { &[Uuid::CASTABLE, Uuid::new(0x8044a8a3_ddc0_4b7f_af8e_026e905d7332)] })
    }
}

methods! {
    METADATA for this: Metadata;
    castAs(id: Option<&Uuid>) -> Option<&'static Object<Metadata>> = this.serves(*id?).then_some(this);
    isParameterLocationUsed(category: u32, space: usize, index: usize, out: Out<bool>) -> Status =
        this.tell_use(category, space, index, out)?;
    getDebugBuildIdentifier() -> Unused = c"".as_ptr().cast();
}

pub const RESULTS_ID: Uuid = Uuid::new(0x9c2a4b3d_7f68_4e91_a52c_8b193e457a9f);

/// A component's second interface.
pub struct Results(pub Ref<Component>);

impl Results {
    fn compiled(&self, entry: Option<isize>, target: isize) -> Outcome<Ref<Compiled>> {
        let (code, metadata) = (self.0.code(entry, target)?.blob.share(), self.0.metadata(entry, target)?);
        Ok(Ref::new(Compiled { code, metadata }))
    }
}

impl Class for Results {
    fn interfaces(&self) -> (&'static [Method], &'static [Uuid]) {
        (table!(Results: RESULTS), &[RESULTS_ID])
    }

    fn delegate(this: &'static Object<Self>, id: Uuid) -> Option<Foreign> {
        this.0.serves(id).then(|| this.0.share().into_foreign())
    }
}

methods! {
    RESULTS for this: Results;
    getTargetCompileResult(target: isize, out: Out<Option<Ref<Compiled>>>, said: Said) -> Status =
        said.deliver(this.compiled(None, target), out);
    getEntryPointCompileResult(entry: isize, target: isize, out: Out<Option<Ref<Compiled>>>, said: Said) -> Status =
        said.deliver(this.compiled(Some(entry), target), out);
    getTargetHostCallable(_: i32, out: OutBlob, said: Said) -> Status =
        said.deliver(Err(Failure::not_built("host-callable code")), out);
}

struct Compiled {
    code: Ref<Blob>,
    metadata: Ref<Metadata>,
}

impl Class for Compiled {
    fn interfaces(&self) -> (&'static [Method], &'static [Uuid]) {
        (table!(Compiled: COMPILED), const { &[Uuid::CASTABLE, Uuid::new(0x5fa9380e_b62f_41e5_9f12_4bad4d9eaae4)] })
    }
}

methods! {
    COMPILED for this: Compiled;
    castAs(id: Option<&Uuid>) -> Option<&'static Object<Compiled>> = this.serves(*id?).then_some(this);
    getItemCount() -> u32 = 1;
    getItemData(index: u32, out: OutBlob) -> Status = out.set(Some((index == 0).then(|| this.code.share())?));
    getMetadata(out: Out<Option<Ref<Metadata>>>) -> Status = out.set(Some(this.metadata.share()));
}
