//! Buffers, textures and samplers: their declarations, and the way from a handle to a buffer's contents.
//!
//! Code names a buffer as the source did. A constant buffer of a struct is a block with that struct's fields; any other
//! buffer is the one member of a block without a name, or, in an array of buffers, the member `data`.

use super::blocks::{Member, is_one_member};
use super::opengl::Units;
use super::{BlockModel, Glsl, Printer, features};
use crate::emit::clike::{Binding, Declaration, Dialect, Expr};
use crate::ir::find_decoration;
use crate::ir::{Access, BufferKind, BufferOp, BufferType, Decoration, GlobalId, Inst, Length, Named, Op, Packing};
use crate::ir::{
    Function, FunctionId, Resource, Scalar, StructId, TextureShape, TextureType, Type, TypeId, Value, image_format,
};
use crate::layout::bytes::Rules;

const DATA: &str = "data";

fn is_contents(function: &Function, pointer: Value) -> bool {
    function.definition(pointer).is_some_and(|inst| inst.op == Op::Buffer(BufferOp::Contents))
}

impl Printer<'_> {
    fn buffer_type(&self, ty: TypeId) -> Option<BufferType> {
        if let Type::Resource(Resource::Buffer(buffer)) = self.kind(ty) { Some(buffer) } else { None }
    }

    /// The struct whose fields are the block's members.
    fn spread_struct(&self, buffer: &BufferType) -> Option<StructId> {
        if let (true, Type::Struct(id)) = (buffer.holds_one(), self.kind(buffer.element)) { Some(id) } else { None }
    }

    /// Whether `pointer` points to all of a block that has no struct to load.
    pub(super) fn is_whole_block(&self, pointer: Value) -> bool {
        is_contents(self.function, pointer)
            && matches!(self.kind(self.pointee(pointer)), Type::Struct(_))
            && self.bound_global(pointer).is_none_or(|global| !self.dialect.unspread.contains(&global))
    }

    /// Only on Vulkan: OpenGL wants a block declared alike in every stage, whatever each does with it.
    pub(super) fn find_unspread_blocks(&mut self, functions: &[FunctionId]) {
        for function in functions.iter().map(|&id| &self.module.functions[id]) {
            function.visit_insts(function.body, &mut |_, inst| {
                if inst.op == Op::Load
                    && is_contents(function, inst.args[0])
                    && let Value::Global(id) = function.root(inst.args[0])
                    && let Some(buffer) = self.buffer_type(self.module.defs.globals[id].ty)
                    && self.is_vulkan()
                    && self.bare_fields(id).is_none()
                    && is_one_member(&self.module.defs, buffer.element, Rules::buffer(self.target, &buffer))
                {
                    self.dialect.unspread.insert(id);
                }
            });
        }
    }

    /// What chooses a handle from its array, outermost first.
    pub(super) fn handle_indices(&self, handle: Value) -> Vec<Value> {
        let mut indices = Vec::new();
        let mut step = self.function.definition(handle);
        while let Some(inst) = step {
            indices.extend(inst.args.get(1).filter(|_| inst.op == Op::ElementPointer));
            step = inst.args.first().and_then(|&whole| self.function.definition(whole));
        }
        indices.reverse();
        indices
    }

    pub(super) fn load(&mut self, inst: &Inst) -> Expr {
        let (pointer, ty) = (inst.args[0], self.result_type(inst));
        if self.is_whole_block(pointer) {
            let count = self.module.defs.types.part_count(ty).unwrap_or(0);
            let fields: Vec<_> = (0..count).map(|index| self.field_place(pointer, index)).collect();
            return self.construct(ty, fields);
        }
        let place = self.place(pointer);
        match self.buffer_type(ty) {
            Some(buffer) if self.spread_struct(&buffer).is_none() && !matches!(pointer, Value::Global(_)) => {
                place.member(DATA)
            }
            _ => place,
        }
    }

    pub(super) fn buffer(&mut self, op: BufferOp, inst: &Inst) -> Expr {
        let args = &inst.args[..];
        let Some(buffer) = self.buffer_type(self.type_of(args[0])) else { return self.common_operation(inst) };
        if !buffer.is_constant() {
            self.need(features::STORAGE_BUFFERS);
        }
        match op {
            BufferOp::Contents => self.value(args[0]),
            BufferOp::Element => self.value(args[0]).index(Glsl::index(self, args[1])),
            BufferOp::Length if buffer.kind == BufferKind::ByteAddress => self.spell("uint($0.length()) * 4u", inst),
            BufferOp::Length => self.spell("uint($0.length())", inst),
            BufferOp::Stride => {
                let stride = Rules::buffer(self.target, &buffer).array_stride(&self.module.defs, buffer.element);
                self.small_literal(Scalar::U32, stride.into())
            }
            BufferOp::LoadBytes => self.word(args[0], args[1], Scalar::U32),
            BufferOp::StoreBytes => {
                let word = self.word(args[0], args[1], Scalar::U32);
                self.assignment(word, args[2])
            }
            BufferOp::BytePointer => {
                let scalar = self.module.defs.types.scalar_of(self.pointee(Value::Local(inst.results[0])));
                self.word(args[0], args[1], scalar.unwrap_or(Scalar::U32))
            }
            _ => self.common_operation(inst),
        }
    }

    /// The scalar at a byte offset of a byte-address buffer.
    pub(super) fn word(&mut self, buffer: Value, offset: Value, scalar: Scalar) -> Expr {
        let words = match self.bound_global(buffer).filter(|_| scalar != Scalar::U32) {
            None => self.value(buffer),
            Some(global) => {
                let hint = format!("{}_{}", self.global_name(global), scalar.name());
                let view = self.dialect.views.entry((global, scalar)).or_insert_with(|| self.names.global(&hint));
                let (view, indices) = (Expr::atom(&**view), self.handle_indices(buffer));
                let chosen = indices.iter().fold(view, |array, &index| array.index(Glsl::index(self, index)));
                if indices.is_empty() { chosen } else { chosen.member(DATA) }
            }
        };
        let size = scalar.bits() / 8;
        match self.module.defs.as_number(offset) {
            Some(offset) => words.index(offset.to_int() / i128::from(size)),
            None => words.index(Expr::infix(self.value(offset), "/", self.small_literal(Scalar::U32, size.into()))),
        }
    }

    pub(super) fn declare_resource(&mut self, id: GlobalId, units: Option<&Units>) {
        let global = &self.module.defs.globals[id];
        let (ty, lengths) = self.split_array(global.ty);
        if matches!(self.kind(global.ty), Type::Array(_, Length::Unbounded)) {
            self.need(features::NON_UNIFORM);
        }
        let (binding, mut qualifiers) = self.binding(id, units);
        let name = self.global_name(id);
        let (memory, type_name) = match self.kind(ty) {
            Type::Resource(Resource::Buffer(buffer)) => {
                self.declare_buffer(id, buffer, &name, &lengths, binding, qualifiers.clone());
                for ((_, scalar), view) in self.dialect.views.clone().into_iter().filter(|(key, _)| key.0 == id) {
                    let words = BufferType { element: TypeId::scalar(scalar), ..buffer };
                    self.declare_buffer(id, words, &view, &lengths, binding, qualifiers.clone());
                }
                return;
            }
            Type::Resource(Resource::Sampler { .. }) if !self.is_vulkan() => return,
            Type::Resource(Resource::Texture(texture)) => self.describe_texture(id, texture, &mut qualifiers),
            _ => (String::new(), self.name_of_type(ty)),
        };
        let words = format!("{memory}uniform{}", if self.is_gles() { " highp" } else { "" });
        let (name, layout) = (name.to_string(), qualifiers);
        let declaration = Declaration { layout, qualifiers: words, ty: type_name, name, lengths, binding, value: None };
        self.dialect.model.parts.resources.push(declaration);
    }

    /// With the other layout qualifiers that say where the resource is.
    fn binding(&mut self, id: GlobalId, units: Option<&Units>) -> (Option<Binding>, Vec<String>) {
        if let Some(units) = units {
            let unit = units.of(id).filter(|_| self.has(features::BINDINGS));
            return (unit.map(|index| Binding { class: None, set: 0, index }), Vec::new());
        }
        let decorations = &self.module.defs.globals[id].decorations;
        let qualifiers = decorations.iter().filter_map(|decoration| match *decoration {
            Decoration::InputAttachment(index) => Some(format!("input_attachment_index = {index}")),
            Decoration::PushConstant => Some("push_constant".to_owned()),
            Decoration::ShaderRecord => Some(format!("shaderRecord{}", self.ray_suffix())),
            _ => None,
        });
        let binding = find_decoration!(decorations, Decoration::Binding { set, binding } => (*set, *binding));
        (binding.map(|(set, index)| Binding { class: None, set, index }), qualifiers.collect())
    }

    /// `access` is what code does, and `declared` what the type allows.
    fn memory_qualifiers(&self, id: GlobalId, declared: Access, access: Access) -> String {
        let has = |decoration| self.module.defs.globals[id].decorations.contains(&decoration);
        let words = [
            (has(Decoration::Coherent) || declared == Access::RasterOrdered, "coherent "),
            (has(Decoration::Volatile), "volatile "),
            (has(Decoration::Restrict), "restrict "),
            (access == Access::Read || has(Decoration::ReadOnly), "readonly "),
            (access == Access::Write || has(Decoration::WriteOnly), "writeonly "),
        ];
        words.into_iter().filter_map(|(is_wanted, word)| is_wanted.then_some(word)).collect()
    }

    fn declare_buffer(
        &mut self,
        id: GlobalId,
        buffer: BufferType,
        name: &str,
        lengths: &str,
        binding: Option<Binding>,
        mut qualifiers: Vec<String>,
    ) {
        let decorations = &self.module.defs.globals[id].decorations;
        let is_record = decorations.contains(&Decoration::ShaderRecord);
        let is_uniform = buffer.is_constant() && !is_record;
        let mut rules = Rules::buffer(self.target, &buffer);
        if decorations.contains(&Decoration::PushConstant) {
            // OpenGL has none, and takes them as one more uniform block.
            rules.packing = if self.is_vulkan() { rules.packing } else { Packing::Std140 };
        } else if is_uniform && rules.packing == Packing::Std430 {
            self.need(features::SCALAR_LAYOUT);
        }
        if buffer.kind == BufferKind::ByteAddress {
            rules.packing = Packing::Std430;
        }
        let spread = self.spread_struct(&buffer).filter(|_| !self.dialect.unspread.contains(&id));
        let members = match spread {
            Some(owner) => self.spread_members(owner, rules, self.bare_fields(id).map(<[_]>::to_vec)),
            None => {
                let name = if lengths.is_empty() { name } else { DATA }.into();
                vec![Member { name, ty: buffer.element, rules, offset: 0, is_repeated: !buffer.holds_one() }]
            }
        };
        let members = self.lay_out(&members, &mut qualifiers);
        let storage = match (is_uniform, is_record) {
            (true, _) => "uniform".to_owned(),
            (_, true) => "buffer".to_owned(),
            _ => self.memory_qualifiers(id, buffer.access, buffer.access) + "buffer",
        };
        let is_bare = self.bare_fields(id).is_some();
        let has_instance = !is_bare && (spread.is_some() || !lengths.is_empty());
        let block = BlockModel {
            qualifiers: String::new(),
            binding,
            layout: qualifiers,
            storage,
            name: if is_bare { name.to_owned() } else { self.names.global(&format!("{name}_block")).to_string() },
            members,
            instance: if has_instance { format!("{name}{lengths}") } else { String::new() },
        };
        self.dialect.model.blocks.push(block);
    }

    /// Its memory qualifiers and its type. Adds an image's format to `qualifiers`.
    fn describe_texture(
        &mut self,
        id: GlobalId,
        mut texture: TextureType,
        qualifiers: &mut Vec<String>,
    ) -> (String, String) {
        let uses = self.dialect.texture_uses.get(&id).copied().unwrap_or_default();
        if texture.access == Access::Read {
            // A shadow sampler can do nothing but compare.
            texture.is_shadow = uses.is_compared || texture.is_shadow && !uses.is_read && !texture.is_multisampled;
            if uses.is_compared && uses.is_read && (texture.is_combined || !self.is_vulkan()) {
                self.unsupported("both comparing with and reading from one combined sampler");
            }
            if texture.shape == TextureShape::Subpass && !qualifiers.iter().any(|it| it.starts_with("input_attachment"))
            {
                qualifiers.push("input_attachment_index = 0".to_owned());
            }
            return (String::new(), self.texture_name(&texture));
        }
        let needs_format = uses.is_atomic || self.is_gles() || uses.is_read && !self.is_vulkan();
        let format = self.image_format(id, texture.texel, needs_format);
        if format.is_none() && uses.is_read {
            self.need(features::FORMATLESS_LOAD);
        }
        if self.is_gles()
            && let Some(format) = &format
        {
            self.check_gles_format(format, uses.is_read && uses.is_written);
        }
        qualifiers.extend(format);
        let access = match (uses.is_read || uses.is_atomic, uses.is_written || uses.is_atomic) {
            (false, _) => Access::Write,
            (true, false) => Access::Read,
            (true, true) => texture.access,
        };
        (self.memory_qualifiers(id, texture.access, access), self.texture_name(&texture))
    }

    fn check_gles_format(&mut self, format: &str, is_read_and_written: bool) {
        if format.starts_with("r32") {
            return;
        }
        if !format.starts_with("rgba") {
            self.error(format!("OpenGL ES has no image format `{format}`"));
        } else if is_read_and_written {
            self.error("OpenGL ES can both read and write only a texture of one 32-bit channel".to_owned());
        }
    }

    fn image_format(&mut self, id: GlobalId, texel: TypeId, is_needed: bool) -> Option<String> {
        let (types, decorations) = (&self.module.defs.types, &self.module.defs.globals[id].decorations);
        match image_format::declared(types, texel, decorations) {
            Ok(None | Some("unknown")) => is_needed.then(|| image_format::exact(types, texel, decorations)),
            Ok(Some(format)) => Some(format.to_owned()),
            Err(problem) => {
                self.error(problem);
                None
            }
        }
    }
}
