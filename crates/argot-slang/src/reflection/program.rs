//! `ProgramLayout` and `EntryPointReflection`.

use std::ffi::{CString, c_char};
use std::sync::OnceLock;

use argotc::ProgramEntry;
use argotc::reflect::declared::DeclarationKind;
use argotc::reflect::{self, Reflection};

use super::catalog::Catalog;
use super::declarations::{Declaration, DeclarationRef};
use super::layouts::{Home, LayoutRef, TypeLayout, VariableLayout, VariableRef};
use super::types::{Type, TypeRef};
use crate::abi::object::Object;
use crate::abi::values::{List, Out, Status, Text, Unused, c_string};
use crate::abi::{exports, numbers};
use crate::blob::{Blob, Failure, OutBlob, Said, deliver};
use crate::component::specialize::Given;
use crate::session::Session;

pub struct ProgramLayout {
    pub catalog: &'static Catalog,
    target: isize,
    /// `None` for a module whose parameters have no layout before it is linked.
    data: Option<&'static Reflection>,
    /// Says why any part is missing.
    pub lack: String,
    globals: OnceLock<VariableLayout>,
    entries: Vec<EntryLayout>,
    hashed_strings: Vec<CString>,
}

struct EntryLayout {
    home: Home,
    data: Option<&'static reflect::EntryPoint>,
    chosen: ProgramEntry,
    name: CString,
    output_name: CString,
    function: OnceLock<DeclarationRef>,
    scope: OnceLock<VariableLayout>,
    result: OnceLock<Option<VariableLayout>>,
}

impl ProgramLayout {
    pub fn new(
        catalog: &'static Catalog,
        target: isize,
        data: Option<&'static Reflection>,
        chosen: &[ProgramEntry],
        lack: String,
    ) -> Self {
        let home = Home { catalog, pointees: data.map_or(&[], |data| &data.pointees) };
        let entry = |(index, chosen): (usize, &ProgramEntry)| {
            let name =
                chosen.name.split('<').next().and_then(|path| path.rsplit([':', '.']).next()).unwrap_or_default();
            let (name, output_name) = (c_string(name), c_string(chosen.new_name.as_deref().unwrap_or(name)));
            let (data, (function, scope, result)) =
                (data.and_then(|it| it.entry_points.get(index)), Default::default());
            EntryLayout { home, data, chosen: chosen.clone(), name, output_name, function, scope, result }
        };
        let entries = chosen.iter().enumerate().map(entry).collect();
        let hashed_strings = data.iter().flat_map(|it| &it.hashed_strings).map(|text| c_string(text)).collect();
        ProgramLayout { catalog, target, data, lack, globals: OnceLock::new(), entries, hashed_strings }
    }

    fn globals(&self) -> Option<&VariableLayout> {
        let (data, catalog) = (self.data?, self.catalog);
        let home = Home { catalog, pointees: &data.pointees };
        Some(self.globals.get_or_init(|| VariableLayout::of_scope(home, &data.scope(), catalog.parameters())))
    }

    /// A type as this program has it, with its link-time constants settled.
    fn own(&self, ty: &'static Type) -> &'static Type {
        self.catalog.adopt(ty).unwrap_or(ty)
    }

    fn members(&self, ty: &'static Type, name: &str) -> Vec<&'static Declaration> {
        let ty = self.own(ty);
        ty.catalog.declarations(|it| it.find_members(ty.id, name))
    }
}

impl EntryLayout {
    fn function(&self) -> DeclarationRef {
        *self.function.get_or_init(|| self.home.catalog.entry_function(&self.chosen))
    }

    fn parameters(&self) -> &'static [&'static Declaration] {
        self.function().map_or(&[], Declaration::children)
    }

    fn scope(&self) -> Option<&VariableLayout> {
        let data = self.data?;
        Some(self.scope.get_or_init(|| VariableLayout::of_scope(self.home, &data.scope(), self.parameters())))
    }

    fn result(&self) -> Option<&VariableLayout> {
        let make = |data: &reflect::VariableLayout| {
            let declared = self.function().and_then(Declaration::type_node);
            VariableLayout::new(data, None, TypeLayout::new(self.home, data.ty.clone(), declared))
        };
        self.result.get_or_init(|| self.data?.result.as_ref().map(make)).as_ref()
    }
}

/// `SlangReflectionGenericArg`
#[repr(C)]
union GenericArgument {
    ty: TypeRef,
    integer: i64,
    truth: u8,
}

impl GenericArgument {
    fn read(&self, kind: u32) -> Option<Given> {
        // SAFETY: `kind` says which the union holds.
        match kind {
            0 => unsafe { self.ty }.map(Given::Type),
            1 => Some(Given::Text(unsafe { self.integer }.to_string())),
            2 => Some(Given::Text((unsafe { self.truth } != 0).to_string())),
            _ => None,
        }
    }
}

type EntryRef = Option<&'static EntryLayout>;

exports! {
    for this: ProgramLayout;
    spReflection_GetParameterCount() -> u32 =
        this.data.map_or_else(|| this.catalog.parameters().len(), |data| data.parameters.len()) as u32;
    spReflection_GetParameterByIndex(index: u32) -> VariableRef = this.globals()?.parameters().get(index as usize);
    spReflection_getGlobalParamsVarLayout() -> VariableRef = this.globals();
    spReflection_getGlobalParamsTypeLayout() -> LayoutRef = Some(&this.globals()?.ty);
    spReflection_getGlobalConstantBufferBinding() -> usize = this.data?.uniform_buffer?.binding.index as usize;
    spReflection_getGlobalConstantBufferSize() -> usize = this.data?.uniform_buffer?.size as usize;
    spReflection_getBindlessSpaceIndex() -> isize = this.data?.bindless_space.map_or(-1, |space| space as isize);
    spReflection_getEntryPointCount() -> usize = this.entries.len();
    spReflection_getEntryPointByIndex(index: usize) -> EntryRef = this.entries.get(index);
    spReflection_findEntryPointByName(name: Text) -> EntryRef =
        this.entries.iter().find(|entry| Some(entry.name.as_bytes()) == name.bytes());
    spReflection_ToJson(_: Unused, out: OutBlob) -> Status =
        deliver(this.data?.to_json().map(Blob::new).map_err(Failure::from), out);

    spReflection_FindTypeByName(name: Text) -> TypeRef = this.catalog.find_type(&name.get()?).ok();
    spReflection_GetTypeLayout(ty: TypeRef, rules: u32) -> LayoutRef = this.own(ty?).layout(this.target, rules).ok();
    spReflection_FindFunctionByName(name: Text) -> DeclarationRef = this.catalog.find_function(None, &name.get()?);
    spReflection_FindFunctionByNameInType(ty: TypeRef, name: Text) -> DeclarationRef =
        this.own(ty?).catalog.functions(this.members(ty?, &name.get()?));
    spReflection_FindVarByNameInType(ty: TypeRef, name: Text) -> DeclarationRef = {
        let mut members = this.members(ty?, &name.get()?).into_iter();
        members.find(|it| it.is(DeclarationKind::Variable) || it.is(DeclarationKind::Case))
    };
    spReflection_TryResolveOverloadedFunction(count: u32, functions: List<DeclarationRef>) -> DeclarationRef =
        if let [only] = functions.take(count)? { *only } else { None };
    spReflection_isSubType(ty: TypeRef, other: TypeRef) -> bool = this.own(ty?).is_subtype(other?);
    spReflection_specializeType(ty: TypeRef, count: isize, types: List<TypeRef>, said: Said) -> TypeRef = {
        let arguments = types.take(count)?.iter().map(|ty| ty.map(Given::Type)).collect::<Option<Vec<_>>>()?;
        said.report(ty?.specialize(&arguments))
    };
    spReflection_specializeGeneric(
        generic: DeclarationRef, count: isize, kinds: List<u32>, values: List<GenericArgument>, said: Said
    ) -> DeclarationRef = {
        let arguments = values.take(count)?.iter().zip(kinds.take(count)?).map(|(value, &kind)| value.read(kind));
        said.report(generic?.specialize(&arguments.collect::<Option<Vec<_>>>()?))?.generic_around()
    };

    // A module with a global `type_param` does not load.
    spReflection_GetTypeParameterCount() -> u32 = 0;
    spReflection_GetTypeParameterByIndex(_: u32) -> Unused = None?;
    spReflection_FindTypeParameter(_: Text) -> Unused = None?;

    spReflection_getHashedStringCount() -> usize = this.hashed_strings.len();
    spReflection_getHashedString(index: usize, size: Out<usize>) -> *const c_char = {
        let text = this.hashed_strings.get(index)?;
        size.set(text.count_bytes());
        text.as_ptr()
    };
}

/// The header declares this outside `extern "C"`.
#[cfg_attr(
    target_env = "msvc",
    unsafe(export_name = "?spReflection_GetSession@@YAPEAUISession@slang@@PEAUSlangProgramLayout@@@Z")
)]
#[cfg_attr(not(target_env = "msvc"), unsafe(export_name = "_Z23spReflection_GetSessionP18SlangProgramLayout"))]
extern "C" fn spReflection_GetSession(this: Option<&'static ProgramLayout>) -> Option<&'static Object<Session>> {
    Some(this?.catalog.session)
}

exports! {
    for this: EntryLayout;
    spReflectionEntryPoint_getName() -> *const c_char = this.name.as_ptr();
    spReflectionEntryPoint_getNameOverride() -> *const c_char = this.output_name.as_ptr();
    spReflectionEntryPoint_getFunction() -> DeclarationRef = this.function();
    spReflectionEntryPoint_getStage() -> u32 = numbers::of_stage(this.chosen.stage?);
    spReflectionEntryPoint_getParameterCount() -> u32 =
        this.data.map_or_else(|| this.parameters().len(), |data| data.parameters.len()) as u32;
    spReflectionEntryPoint_getParameterByIndex(index: u32) -> VariableRef =
        this.scope()?.parameters().get(index as usize);
    spReflectionEntryPoint_getVarLayout() -> VariableRef = this.scope();
    spReflectionEntryPoint_getResultVarLayout() -> VariableRef = this.result();
    spReflectionEntryPoint_hasDefaultConstantBuffer() -> i32 = this.data?.uniform_buffer.is_some().into();
    spReflectionEntryPoint_usesAnySampleRateInput() -> i32 = this.data?.is_at_sample_rate.into();
    spReflectionEntryPoint_getComputeWaveSize(out: Out<usize>) = _ = out.set(this.data?.wave_size? as usize);
    spReflectionEntryPoint_getComputeThreadGroupSize(axes: usize, out: Out<usize>) = {
        let size = this.data?.group_size;
        let extent = |axis: usize| match size.and_then(|size| size.get(axis).copied()) {
            Some(extent) if extent.is_specialized => 0,
            extent => extent.map_or(1, |extent| extent.count as usize),
        };
        out.fill((0..axes).map(extent));
    };
}
