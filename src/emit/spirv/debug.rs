//! Source lines at `-g1`, and from `-g2` the instructions of NonSemantic.Shader.DebugInfo.100. Sources, scopes, types
//! and variables are declared at their first use.

use rspirv::spirv::{NonsemanticShaderDebuginfo100Op as Debug, Op as Spv, SourceLanguage, StorageClass, Word};
use rustc_hash::FxHashMap;

use super::Emitter;
use super::writer::Words;
use crate::ir::debug::{DebugInfo, Location, PartId, ScopeId, ScopeKind, SourceTypeId, SourceTypeKind, VariableId};
use crate::ir::{Number, Scalar, TypeId, Value};
use crate::model::scalar_name;
use crate::source::{FileId, Span};

pub const DEBUG_SET: &str = "NonSemantic.Shader.DebugInfo.100";
const VERSION: u32 = 100;
const DWARF_VERSION: u32 = 5;
const COMPILER: &str = concat!("argotc ", env!("CARGO_PKG_VERSION"));

/// The bytes of source text in one `OpString`, whose length in words has 16 bits.
const TEXT_CHUNK: usize = 200_000;

const FLAG_NONE: u32 = 0;
const FLAG_PUBLIC: u32 = 3;
const FLAG_LOCAL: u32 = 4;
const FLAG_DEFINITION: u32 = 8;
const TAG_STRUCTURE: u32 = 1;

/// Something that is declared once. A function that is written twice has two of each scope and variable, which the
/// number tells apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Item {
    Source(FileId),
    Unit,
    Expression,
    Nothing,
    Type(SourceTypeId),
    Scope(ScopeId, u32),
    Variable(VariableId, u32),
    Call(Span, u32),
}

#[derive(Default)]
pub struct State {
    declared: FxHashMap<Item, Word>,
    /// How often each function has been written.
    copies: FxHashMap<ScopeId, u32>,
    /// The one being written, if it is the user's.
    function: Option<ScopeId>,
    /// With the call that it was inlined at.
    scope: Option<(ScopeId, Option<Span>)>,
}

impl<'m> Emitter<'m> {
    /// Errors from here on belong at `span`, and with `-g` so do the instructions.
    pub fn locate(&mut self, span: Span) {
        self.span = span.or(self.span);
        if self.target.debug_level == 0 || self.body.is_specialization {
            return;
        }
        if self.target.describes_source() {
            return self.enter_location(span);
        }
        let Some(place) = self.sources.location(span) else { return };
        let declared_before = self.out.strings.words.len();
        let file = self.out.string(place.path);
        if self.out.strings.words.len() > declared_before {
            self.out.strings.push(Spv::Source, &[SourceLanguage::Slang as Word, 1, file], &[]);
        }
        if self.body.line.replace((file, place.line)) != Some((file, place.line)) {
            self.effect(Spv::Line, &[file, place.line, place.column]);
        }
    }

    /// At the start of the first block of the function with this id.
    pub fn describe_function(&mut self, id: Word, is_entry: bool) {
        self.debug.function = self.info().location(self.body.function.span).map(|location| location.scope);
        let Some(scope) = self.debug.function else { return };
        *self.debug.copies.entry(scope).or_default() += 1;
        let function = self.debug_scope(scope);
        self.debug_instruction(Debug::DebugFunctionDefinition, &[function, id]);
        if is_entry {
            let (unit, arguments) = (self.debug_unit(), format!("-entry {}", self.entry.point.name));
            let operands = [function, unit, self.out.string(COMPILER), self.out.string(&arguments)];
            self.debug_declaration(Debug::DebugEntryPoint, &operands);
        }
    }

    /// `value` is `None` where it has been optimised away.
    pub fn describe_value(&mut self, part: PartId, value: Option<Value>) {
        if self.debug.function.is_none() {
            return;
        }
        let part = &self.info().parts[part];
        let (variable, value) = match (self.debug_variable(part.variable), value) {
            (variable, Some(value)) => (variable, self.operand(value)),
            (variable, None) => (variable, self.undefined(TypeId::U32)),
        };
        let expression = self.once(Item::Expression, |emitter| emitter.debug_declaration(Debug::DebugExpression, &[]));
        let mut operands = Words::from_slice(&[variable, value, expression]);
        operands.extend(part.path.iter().map(|&index| self.uint(index)));
        self.debug_instruction(Debug::DebugValue, &operands);
    }

    /// Once all functions are written, as only the variables that they use exist.
    pub fn describe_globals(&mut self) {
        for &(id, ty) in &self.info().globals {
            let global = &self.module.defs.globals[id];
            let Some(&(_, variable)) = self.variables.get(&id).and_then(|views| views.first()) else { continue };
            let (name, ty, [source, line, column]) =
                (self.out.string(&global.name), self.debug_type(ty), self.debug_place(global.span));
            let operands =
                [name, ty, source, line, column, self.debug_unit(), name, variable, self.uint(FLAG_DEFINITION)];
            self.debug_declaration(Debug::DebugGlobalVariable, &operands);
        }
    }

    fn info(&self) -> &'m DebugInfo {
        &self.module.defs.debug
    }

    fn enter_location(&mut self, span: Span) {
        let Some(Location { span, scope, inlined_at }) = self.debug.function.and(self.info().location(span)) else {
            return;
        };
        // A scope and a line hold to the end of their block.
        if self.debug.scope.replace((scope, inlined_at)) != Some((scope, inlined_at)) || self.body.line.is_none() {
            let mut operands = Words::from_slice(&[self.debug_scope(scope)]);
            operands.extend(inlined_at.and_then(|call| self.debug_call(call)));
            self.debug_instruction(Debug::DebugScope, &operands);
            self.body.line = None;
        }
        let [source, line, column] = self.debug_place(span);
        if self.body.line.replace((source, line)) != Some((source, line)) {
            self.debug_instruction(Debug::DebugLine, &[source, line, line, column, column]);
        }
    }

    fn debug_head(&mut self, op: Debug) -> [Word; 4] {
        [self.ty(TypeId::VOID), self.out.id(), self.out.import(DEBUG_SET), op as Word]
    }

    fn debug_instruction(&mut self, op: Debug, operands: &[Word]) {
        let head = self.debug_head(op);
        self.body.code.push(Spv::ExtInst, &head, operands);
    }

    fn debug_declaration(&mut self, op: Debug, operands: &[Word]) -> Word {
        let head = self.debug_head(op);
        self.out.declarations.push(Spv::ExtInst, &head, operands);
        head[1]
    }

    fn once(&mut self, item: Item, declare: impl FnOnce(&mut Self) -> Word) -> Word {
        if let Some(&known) = self.debug.declared.get(&item) {
            return known;
        }
        let id = declare(self);
        *self.debug.declared.entry(item).or_insert(id)
    }

    fn copy_of(&self, scope: ScopeId) -> u32 {
        // One that has only been inlined so far is the one that its first definition will name.
        self.debug.copies.get(&self.info().scopes[scope].function).copied().unwrap_or(1)
    }

    /// The file, line and column. They ignore `#line`, since a debugger shows the text that is embedded. What has no
    /// place in the user's files is put at the entry point.
    fn debug_place(&mut self, span: Span) -> [Word; 3] {
        let entry = self.module.functions[self.module.entry_points[0].function].span;
        let span = if self.sources.is_built_in(span) { entry } else { span.or(entry) };
        let Some((file, line, column)) = self.sources.position(span) else { return [self.debug_nothing(); 3] };
        [self.debug_source(file), self.uint(line), self.uint(column)]
    }

    fn debug_source(&mut self, file: FileId) -> Word {
        self.once(Item::Source(file), |emitter| {
            let mut rest = emitter.sources.text(file);
            let mut chunks = std::iter::from_fn(|| {
                let end = (0..=TEXT_CHUNK.min(rest.len())).rfind(|&end| rest.is_char_boundary(end))?;
                let chunk;
                (chunk, rest) = rest.split_at(end);
                Some(chunk).filter(|chunk| !chunk.is_empty())
            })
            .map(|chunk| emitter.out.string(chunk))
            .collect::<Vec<_>>()
            .into_iter();
            let mut operands = Words::from_slice(&[emitter.out.string(emitter.sources.path(file))]);
            operands.extend(chunks.next());
            let source = emitter.debug_declaration(Debug::DebugSource, &operands);
            chunks.for_each(|chunk| _ = emitter.debug_declaration(Debug::DebugSourceContinued, &[chunk]));
            source
        })
    }

    fn debug_unit(&mut self) -> Word {
        self.once(Item::Unit, |emitter| {
            let [source, ..] = emitter.debug_place(Span::NONE);
            let [version, dwarf, language] =
                [VERSION, DWARF_VERSION, SourceLanguage::Slang as u32].map(|number| emitter.uint(number));
            emitter.debug_declaration(Debug::DebugCompilationUnit, &[version, dwarf, source, language])
        })
    }

    fn debug_nothing(&mut self) -> Word {
        self.once(Item::Nothing, |emitter| emitter.debug_declaration(Debug::DebugInfoNone, &[]))
    }

    fn debug_scope(&mut self, id: ScopeId) -> Word {
        self.once(Item::Scope(id, self.copy_of(id)), |emitter| {
            let scope = &emitter.info().scopes[id];
            let [source, line, column] = emitter.debug_place(scope.span);
            match &scope.kind {
                &ScopeKind::Block { parent } => {
                    let parent = emitter.debug_scope(parent);
                    emitter.debug_declaration(Debug::DebugLexicalBlock, &[source, line, column, parent])
                }
                ScopeKind::Function { name, signature } => {
                    let flags = emitter.uint(FLAG_PUBLIC);
                    let result = signature[0].map(|ty| emitter.debug_type(ty));
                    let mut types = vec![flags, result.unwrap_or_else(|| emitter.ty(TypeId::VOID))];
                    types.extend(signature[1..].iter().flatten().map(|&ty| emitter.debug_type(ty)));
                    let ty = emitter.debug_declaration(Debug::DebugTypeFunction, &types);
                    let (name, unit) = (emitter.out.string(name), emitter.debug_unit());
                    let operands = [name, ty, source, line, column, unit, name, flags, line];
                    emitter.debug_declaration(Debug::DebugFunction, &operands)
                }
            }
        })
    }

    fn debug_call(&mut self, call: Span) -> Option<Word> {
        let Location { span, scope, inlined_at } = self.info().location(call)?;
        let copy = self.debug.function.map_or(0, |function| self.copy_of(function));
        Some(self.once(Item::Call(call, copy), |emitter| {
            let mut operands = Words::from_slice(&[emitter.debug_place(span)[1], emitter.debug_scope(scope)]);
            operands.extend(inlined_at.and_then(|outer| emitter.debug_call(outer)));
            emitter.debug_declaration(Debug::DebugInlinedAt, &operands)
        }))
    }

    fn debug_variable(&mut self, id: VariableId) -> Word {
        let variable = &self.info().variables[id];
        self.once(Item::Variable(id, self.copy_of(variable.scope)), |emitter| {
            let mut operands =
                Words::from_slice(&[emitter.out.string(&variable.name), emitter.debug_type(variable.ty)]);
            operands.extend(emitter.debug_place(variable.span));
            operands.extend([emitter.debug_scope(variable.scope), emitter.uint(FLAG_LOCAL)]);
            operands.extend(variable.position.map(|position| emitter.uint(position)));
            emitter.debug_declaration(Debug::DebugLocalVariable, &operands)
        })
    }

    fn debug_type(&mut self, id: SourceTypeId) -> Word {
        self.once(Item::Type(id), |emitter| {
            let (op, operands) = emitter.debug_type_parts(id);
            emitter.debug_declaration(op, &operands)
        })
    }

    fn debug_type_parts(&mut self, id: SourceTypeId) -> (Debug, Vec<Word>) {
        let (types, no_flags) = (&self.info().types, self.uint(FLAG_NONE));
        match types[id].kind {
            SourceTypeKind::Scalar(scalar) => (Debug::DebugTypeBasic, self.basic_type(scalar)),
            SourceTypeKind::Vector(part, count) => {
                (Debug::DebugTypeVector, vec![self.debug_type(part), self.uint(count)])
            }
            SourceTypeKind::Array(part, count) => {
                (Debug::DebugTypeArray, vec![self.debug_type(part), self.uint(count)])
            }
            SourceTypeKind::Matrix(row, count) => {
                // As in the code, a row of the source's is one of SPIR-V's columns.
                let is_column_major = self.number(Number::from_bool(true));
                (Debug::DebugTypeMatrix, vec![self.debug_type(row), self.uint(count), is_column_major])
            }
            SourceTypeKind::Pointer(pointee) => {
                let pointee = pointee.map(|pointee| self.debug_type(pointee)).unwrap_or_else(|| {
                    let bytes = self.basic_type(Scalar::U8);
                    self.debug_declaration(Debug::DebugTypeBasic, &bytes)
                });
                (
                    Debug::DebugTypePointer,
                    vec![pointee, self.uint(StorageClass::PhysicalStorageBuffer as u32), no_flags],
                )
            }
            SourceTypeKind::Struct { ref name, span, ref members } => {
                let (name, [source, line, column]) = (self.out.string(name), self.debug_place(span));
                let (tag, unit, size) = (self.uint(TAG_STRUCTURE), self.debug_unit(), self.uint(types[id].bits));
                let (mut operands, mut offset) = (vec![name, tag, source, line, column, unit, name, size, no_flags], 0);
                for member in members {
                    let mut own = Words::from_slice(&[self.out.string(&member.name), self.debug_type(member.ty)]);
                    own.extend(self.debug_place(member.span));
                    own.extend([offset, types[member.ty].bits, FLAG_PUBLIC].map(|number| self.uint(number)));
                    operands.push(self.debug_declaration(Debug::DebugTypeMember, &own));
                    offset = offset.saturating_add(types[member.ty].bits);
                }
                (Debug::DebugTypeComposite, operands)
            }
        }
    }

    fn basic_type(&mut self, scalar: Scalar) -> Vec<Word> {
        const BOOLEAN: u32 = 2;
        const FLOAT: u32 = 3;
        const SIGNED: u32 = 4;
        const UNSIGNED: u32 = 6;
        let encoding = match scalar {
            Scalar::Bool => BOOLEAN,
            _ if scalar.is_float() => FLOAT,
            _ if scalar.is_signed() => SIGNED,
            _ => UNSIGNED,
        };
        let name = self.out.string(scalar_name(scalar));
        vec![name, self.uint(scalar.bits()), self.uint(encoding), self.uint(FLAG_NONE)]
    }
}
