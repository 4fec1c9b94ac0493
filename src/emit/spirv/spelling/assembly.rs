//! `spirv_asm` blocks. Each instruction goes to its own section of the module, once if it may be there only once.

use rspirv::dr::Operand;
use rspirv::grammar::{INSTRUCTION_TABLE, OperandKind, reflect};
use rspirv::spirv::{BuiltIn, Capability, Decoration as Mark, ExecutionMode, Op as Spv, StorageClass, Word};
use rustc_hash::FxHashMap;

use crate::emit::spirv::Emitter;
use crate::emit::spirv::constants::number_words;
use crate::emit::spirv::instructions::widened;
use crate::emit::spirv::math::GLSL_SET;
use crate::emit::spirv::memory::{Base, Place};
use crate::emit::spirv::types::{Form, Shape};
use crate::emit::spirv::writer::{Words, text_of};
use crate::ir::{
    BufferKind, Builtin, Decoration, GlobalId, Length, Module, Named, Number, Resource, Scalar, Space, Struct, Type,
    TypeId, Value,
};
use crate::syntax::assembly::items::{Item, Opcode, Use, from_spelling};
use crate::target::Language;

const MALFORMED: &str = "this inline SPIR-V is malformed";

/// The block that these decorations spell, if they do.
fn block_in(decorations: &[Decoration]) -> Option<Vec<Item>> {
    decorations
        .iter()
        .find_map(|it| if let Decoration::Spelling(Language::Spirv, text) = it { from_spelling(text) } else { None })
}

fn needs_vulkan_memory_model(module: &Module) -> bool {
    let wanted = Item::capability(Capability::VulkanMemoryModel);
    let of_functions = module.functions.iter().map(|(_, function)| &function.decorations);
    let of_structs = module.defs.types.structs.iter().map(|(_, definition)| &definition.decorations);
    let mut blocks = of_functions.chain(of_structs).filter_map(|decorations| block_in(decorations));
    blocks.any(|block| block.windows(2).any(|pair| pair == wanted))
}

/// What a block is given.
#[derive(Clone, Copy)]
pub enum Given<'g> {
    Arguments(&'g [Value]),
    /// The types of the fields of a struct that the block stands for.
    Types(&'g [TypeId]),
}

struct Block<'g> {
    given: Given<'g>,
    result_type: TypeId,
    ids: FxHashMap<u32, Word>,
    result: Option<Word>,
}

impl Block<'_> {
    fn value(&self, index: u32) -> Option<Value> {
        if let Given::Arguments(values) = self.given { values.get(index as usize).copied() } else { None }
    }

    fn define(&mut self, name: Item, id: Word) -> Option<()> {
        match name {
            Item::Id(number) => _ = self.ids.insert(number, id),
            Item::Result => self.result = Some(id),
            _ => return None,
        }
        Some(())
    }
}

/// Whether it only says something about ids, which may be defined further down.
fn is_remark(instruction: &[Item]) -> bool {
    let Item::Opcode(Opcode::Core(code)) = instruction[0] else { return false };
    Spv::from_u32(code).is_some_and(|op| op.is_annotation() || matches!(op, Spv::Name | Spv::MemberName))
}

impl Emitter<'_> {
    /// The memory model decides how each access is written, so it must be known before any is.
    pub fn adopt_inline_memory_model(&mut self) {
        if needs_vulkan_memory_model(self.module) {
            self.out.use_vulkan_memory_model();
        }
    }

    /// Gives the id of the block's `result`.
    pub fn inline_assembly(&mut self, items: &[Item], given: Given, result_type: TypeId) -> Option<Word> {
        let mut block = Block { given, result_type, ids: FxHashMap::default(), result: None };
        let instructions = || items.chunk_by(|_, next| !matches!(next, Item::Opcode(_)));
        for instruction in instructions().filter(|it| !is_remark(it)).chain(instructions().filter(|it| is_remark(it))) {
            if self.inline_instruction(instruction, &mut block).is_none() {
                return Some(self.error(MALFORMED));
            }
        }
        if matches!(given, Given::Arguments(_)) && !self.body.is_specialization && self.body.has_ended() {
            let label = self.out.id();
            self.open(label);
        }
        block.result
    }

    /// The type that a struct stands for, if it has a spelling. It is the same in every form.
    pub fn spelled_type(&mut self, definition: &Struct, form: Form) -> Option<Word> {
        let block = block_in(&definition.decorations)?;
        if form != Form::Logical {
            return Some(self.error(format!("`{}` has no layout, so a buffer cannot hold it", definition.name)));
        }
        let types: Vec<_> = definition.fields.iter().map(|field| field.ty).collect();
        self.inline_assembly(&block, Given::Types(&types), TypeId::VOID)
    }

    fn inline_instruction(&mut self, instruction: &[Item], block: &mut Block) -> Option<()> {
        let (code, operands) = match *instruction {
            [Item::Opcode(Opcode::Core(code)), ref operands @ ..] => (code, operands),
            [Item::Opcode(Opcode::Element), ty, name, Item::Argument(_, memory), Item::Argument(_, index)] => {
                let pointer = self.element_in(block.value(memory)?, block.value(index)?, self.item_type(ty, block)?)?;
                return block.define(name, pointer);
            }
            [Item::Opcode(conversion), to, name, from, value] => {
                let types = [to, from].map(|ty| self.item_type(ty, block));
                let value = *self.item_words(&[value], block)?.first()?;
                let converted = match (conversion, types) {
                    (Opcode::Regroup, [Some(to), Some(from)]) => self.regroup(value, from, to)?,
                    (_, [Some(to), Some(from)]) => {
                        let is_sampled = matches!(instruction[3], Item::Argument(Use::SampledType, _));
                        let from = if is_sampled { self.sampled_shape(from) } else { self.shape(from) };
                        self.resize(value, from, self.shape(to))
                    }
                    _ => self.error("`__truncate` takes Slang's types, as `$$T` or `__sampledType(T)`"),
                };
                return block.define(name, converted);
            }
            _ => return None,
        };
        let Some(grammar) = INSTRUCTION_TABLE.lookup_opcode(code) else {
            let words = self.item_words(operands, block)?;
            self.body.code.push_by_number(code, &[], &words);
            return Some(());
        };
        let op = grammar.opcode;
        if let Some(position) = grammar.operands.iter().position(|operand| operand.kind == OperandKind::IdResult)
            && (op.is_type() || op.is_constant() || matches!(op, Spv::Undef | Spv::String | Spv::ExtInstImport))
        {
            let (before, (&name, after)) = (operands.get(..position)?, operands.get(position..)?.split_first()?);
            let (ty, mut words) = (self.item_words(before, block)?, self.item_words(after, block)?);
            if let (&[ty], &[literal @ (Item::Integer(_) | Item::Float(_))]) = (before, after) {
                words = self.typed_literal(literal, ty, block).unwrap_or(words);
            }
            let id = self.declare_inline(op, ty.first().copied(), &words);
            return block.define(name, id);
        }
        let words = self.item_words(operands, block)?;
        self.place_instruction(op, &words)
    }

    fn declare_inline(&mut self, op: Spv, ty: Option<Word>, words: &[Word]) -> Word {
        match (op, ty) {
            (Spv::String, _) => self.out.string(&text_of(words)),
            (Spv::ExtInstImport, _) => self.out.import(&text_of(words)),
            (Spv::SpecConstant | Spv::SpecConstantTrue | Spv::SpecConstantFalse, Some(ty)) => {
                self.out.declare(op, ty, words)
            }
            (_, Some(ty)) => self.out.constant(op, ty, words),
            // Equal structs are different types, since their decorations may differ.
            (Spv::TypeStruct, _) => {
                let id = self.out.id();
                self.out.declarations.push(op, &[id], words);
                id
            }
            _ => self.out.ty(op, words),
        }
    }

    fn place_instruction(&mut self, op: Spv, words: &[Word]) -> Option<()> {
        match (op, words) {
            (Spv::Capability, &[number]) => match Capability::from_u32(number) {
                Some(capability) => self.out.require(capability),
                None => _ = self.out.require_by_number(number),
            },
            (Spv::Extension, _) => self.out.extension(&text_of(words)),
            (Spv::ExecutionMode, &[_, mode, ref rest @ ..])
                if rest.is_empty() && ExecutionMode::from_u32(mode).is_some() =>
            {
                self.mode(ExecutionMode::from_u32(mode)?, &[]);
            }
            (Spv::ExecutionMode | Spv::ExecutionModeId, _) => self.out.modes.push_once(op, words),
            (Spv::Name | Spv::MemberName, _) => self.out.names.push_once(op, words),
            (Spv::TypeForwardPointer, _) => self.out.declarations.push(op, &[], words),
            _ if op.is_annotation() => self.out.annotations.push_once(op, words),
            _ if op.is_debug() && !reflect::is_location_debug(op) => self.out.strings.push_once(op, words),
            (Spv::Variable, &[_, id, class, ..]) => match StorageClass::from_u32(class)? {
                StorageClass::Function => self.body.variables.push(op, &[], words),
                class => {
                    self.out.declarations.push(op, &[], words);
                    self.add_to_interface(id, class);
                }
            },
            (Spv::Label, &[label]) => {
                if !self.body.has_ended() {
                    self.terminate(Spv::Branch, &[label]);
                }
                self.open(label);
            }
            _ if reflect::is_block_terminator(op) => self.terminate(op, words),
            _ => self.effect(op, words),
        }
        Some(())
    }

    fn typed_literal(&mut self, literal: Item, ty: Item, block: &Block) -> Option<Words> {
        let scalar = self.module.defs.types.scalar_of(self.item_type(ty, block)?)?;
        Some(number_words(match literal {
            Item::Float(value) => Number::from_float(scalar, value),
            Item::Integer(bits) => Number::from_bits(scalar, bits),
            _ => return None,
        }))
    }

    /// The Slang type that an operand names.
    fn item_type(&self, item: Item, block: &Block) -> Option<TypeId> {
        match (item, block.given) {
            (Item::ResultType, _) => Some(block.result_type),
            (Item::Argument(_, index), Given::Types(types)) => types.get(index as usize).copied(),
            (Item::Argument(_, index), _) => Some(self.type_of(block.value(index)?)),
            _ => None,
        }
    }

    fn item_words(&mut self, items: &[Item], block: &mut Block) -> Option<Words> {
        let mut words = Words::new();
        for &item in items {
            words.push(match item {
                Item::Opcode(_) => return None,
                Item::Word(word) => word,
                Item::Integer(value) => value as Word,
                Item::Float(value) => (value as f32).to_bits(),
                Item::Constant(value) => self.uint(value),
                Item::Flag(value) => self.number(Number::from_bool(value)),
                Item::Id(number) => *block.ids.entry(number).or_insert_with(|| self.out.id()),
                Item::Result => *block.result.get_or_insert_with(|| self.out.id()),
                Item::ResultType => self.ty(block.result_type),
                Item::Void => self.ty(TypeId::VOID),
                Item::GlslSet => self.out.import(GLSL_SET),
                Item::PrintfSet => self.out.import("NonSemantic.DebugPrintf"),
                Item::EntryPoint => self.function_id(self.entry.point.function),
                Item::Argument(Use::Captures, index) if block.value(index).is_none() => continue,
                Item::Argument(Use::Parts, index) => {
                    let whole = block.value(index)?;
                    let (id, parts) = (self.operand(whole), self.parts(self.type_of(whole), Form::Logical));
                    for (index, (part, _)) in (0..).zip(parts) {
                        let ty = self.ty(part);
                        words.push(self.value(Spv::CompositeExtract, ty, &[id, index]));
                    }
                    continue;
                }
                Item::Argument(usage, index) => match block.given {
                    Given::Types(types) => self.ty(*types.get(index as usize)?),
                    Given::Arguments(_) => self.argument(usage, block.value(index)?),
                },
            });
        }
        Some(words)
    }

    fn argument(&mut self, usage: Use, value: Value) -> Word {
        let ty = self.type_of(value);
        let is_bound = matches!(self.module.defs.types[ty], Type::Resource(_)) && !matches!(value, Value::Constant(_));
        match usage {
            Use::Value | Use::Function | Use::PlainFunction | Use::Captures | Use::Parts => self.operand(value),
            Use::Address => {
                let place = self.place(value);
                self.address(&place)
            }
            Use::Type if is_bound => {
                let place = self.place(value);
                self.type_in(place.ty, place.form)
            }
            Use::Type => self.ty(ty),
            Use::Literal | Use::Constant => match self.module.defs.as_number(value) {
                Some(number) if usage == Use::Literal => number_words(number)[0],
                Some(number) => self.number(number),
                None => self.error("SPIR-V needs a value here that is known while compiling"),
            },
            Use::Builtin(code) => self.inline_builtin(code, ty),
            Use::SampledType => self.shape_type(self.sampled_shape(ty)),
            Use::Texel => {
                let texel = self.operand(value);
                self.resize(texel, self.shape(ty), self.sampled_shape(ty))
            }
            Use::ImageType | Use::SampledImageType => {
                let Some(image) = self.image_type_of(value) else { return self.error("expected a texture") };
                if usage == Use::ImageType { image } else { self.out.ty(Spv::TypeSampledImage, &[image]) }
            }
            Use::Elements => self.elements_of(value).unwrap_or_else(|| self.error("expected a buffer or a pointer")),
        }
    }

    fn image_type_of(&mut self, texture: Value) -> Option<Word> {
        let place = self.place(texture);
        match (self.module.defs.types[place.ty], place.form) {
            (Type::Resource(Resource::Texture(texture)), Form::Handle(global)) => {
                Some(self.image_type(&texture, global))
            }
            _ => None,
        }
    }

    fn sampled_shape(&self, ty: TypeId) -> Shape {
        Shape { scalar: widened(self.shape(ty).scalar), count: 4 }
    }

    /// Drops the last components, or repeats the last one.
    fn resize(&mut self, value: Word, from: Shape, to: Shape) -> Word {
        if from.count == to.count {
            return self.convert(value, from, to.scalar);
        }
        let parts: Words = (0..to.count).map(|index| self.component(value, from, index.min(from.count - 1))).collect();
        let resized = to.with(from.scalar);
        let value = self.assemble(resized, &parts);
        self.convert(value, resized, to.scalar)
    }

    fn regroup(&mut self, value: Word, from: TypeId, to: TypeId) -> Option<Word> {
        let types = &self.module.defs.types;
        let (array, element) = [from, to].into_iter().find_map(|ty| match types[ty] {
            Type::Array(element, _) => Some((ty, element)),
            _ => None,
        })?;
        let (count, element, to) = (types.part_count(array)?, self.ty(element), self.ty(to));
        let parts: Words =
            (0..count).map(|index| self.value(Spv::CompositeExtract, element, &[value, index])).collect();
        Some(self.value(Spv::CompositeConstruct, to, &parts))
    }

    fn inline_builtin(&mut self, code: Word, ty: TypeId) -> Word {
        let Some(name) = BuiltIn::from_u32(code) else { return self.error(MALFORMED) };
        let Some(&known) = Builtin::ALL.iter().find(|builtin| builtin.name().parse() == Ok(name)) else {
            return self.builtin_input(&format!("{name:?}"), ty, |emitter, new| {
                emitter.out.decorate(new, Mark::BuiltIn, &[code]);
                // The others that the grammar lists are older names, or for other clients.
                let needed = Operand::BuiltIn(name).required_capabilities();
                needed.last().into_iter().for_each(|&capability| emitter.out.require(capability));
            });
        };
        // A stage has one variable for each built-in, and that of a parameter may be of another type.
        let globals = &self.module.defs.globals;
        let is_taken = |&id: &GlobalId| {
            let global = &globals[id];
            global.space == Space::Input && global.decorations.contains(&Decoration::Builtin(known))
        };
        if known != Builtin::WorkgroupSize && !self.entry.point.varyings.iter().any(is_taken) {
            return self.builtin_input(known.name(), ty, |emitter, new| emitter.decorate_builtin(new, known));
        }
        let (value, copy) = (self.system_value(known, ty), self.local_variable(ty));
        self.store(&Place::whole(copy, StorageClass::Function, ty), value);
        copy
    }

    fn element_in(&mut self, memory: Value, index: Value, byte_element: TypeId) -> Option<Word> {
        let (mut place, index) = (self.place(memory), self.operand(index));
        match self.module.defs.types[place.ty] {
            Type::Pointer(Space::Device, _) => {
                let (ty, pointer) = (self.ty(place.ty), self.load(&place));
                return Some(self.value(Spv::PtrAccessChain, ty, &[pointer, index]));
            }
            Type::Array(element, _) if place.class == StorageClass::Workgroup => place.ty = element,
            Type::Resource(Resource::Buffer(buffer)) => {
                (place.ty, place.form) = (buffer.element, self.buffer_place(memory)?.2);
                if let (BufferKind::ByteAddress, Base::Global(_, view)) = (buffer.kind, &mut place.base) {
                    (place.ty, *view) = (byte_element, Some(byte_element).filter(|&ty| ty != TypeId::U32));
                }
                place.indices.push(self.uint(0));
            }
            _ => {
                return Some(
                    self.error("a cooperative matrix lies in a buffer, behind a pointer, or in `groupshared`"),
                );
            }
        }
        place.indices.push(index);
        Some(self.address(&place))
    }

    fn elements_of(&mut self, value: Value) -> Option<Word> {
        if self.space_of(value) == Some(Space::Device) {
            let word = self.scalar_type(Scalar::U32);
            let array = self.out.strided_type(Spv::TypeRuntimeArray, &[word], Some(4));
            let (ty, pointer) = (self.pointer_type(StorageClass::PhysicalStorageBuffer, array), self.operand(value));
            return Some(self.value(Spv::Bitcast, ty, &[pointer]));
        }
        let (handle, buffer, form) = self.buffer_place(value)?;
        let array = self.array_type(buffer.element, Length::Unbounded, form);
        let (ty, operands) = (self.pointer_type(handle.class, array), [self.address(&handle), self.uint(0)]);
        let pointer = self.value(Spv::AccessChain, ty, &operands);
        Some(self.mark_non_uniform(pointer, &handle))
    }
}
