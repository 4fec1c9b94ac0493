//! The declarations of globals, and the methods of buffers.

use super::bytes::holds_bytes;
use super::{BlockModel, Hlsl, Printer};
use crate::emit::clike::{Binding, Declaration, Dialect, Expr};
use crate::ir::{
    BufferKind, BufferOp, BufferType, Decoration, GlobalId, Id, Inst, Named, Resource, Scalar, Space, Type,
};
use crate::ir::{TypeId, Value, find_decoration};
use crate::layout::bytes::Rules;
use crate::target::MatrixOrder;

fn binding(decorations: &[Decoration]) -> Option<Binding> {
    find_decoration!(decorations, Decoration::Register { class, index, space } => (*class, *index, *space))
        .map(|(class, index, set)| Binding { class: Some(class), set, index })
}

fn pack_offset(decorations: &[Decoration]) -> String {
    let offset = find_decoration!(decorations, Decoration::PackOffset(offset) => *offset as usize);
    offset.map_or(String::new(), |offset| {
        format!(" : packoffset(c{}{})", offset / 16, ["", ".y", ".z", ".w"][offset / 4 % 4])
    })
}

impl Printer<'_> {
    pub(super) fn declare_global(&mut self, id: GlobalId) {
        let global = &self.module.defs.globals[id];
        self.span = global.span;
        let storage = match global.space {
            Space::Handle if global.is_heap() => return,
            Space::Handle => return self.declare_resource(id),
            Space::Private if global.decorations.contains(&Decoration::Precise) => "static precise",
            Space::Private => "static",
            Space::Constant => "static const",
            // These are uniforms here, and only a size, which is refused, still names the constant itself.
            Space::Specialization | Space::Parameter => return,
            Space::Workgroup | Space::TaskPayload => "groupshared",
            space => return self.error(format!("a variable in the space `{}` is not supported in HLSL", space.name())),
        };
        let name = self.global_name(id);
        let mut declaration = self.declaration_in_parts(storage, global.ty, &name);
        if storage != "groupshared" {
            declaration.value = self.initial_value(id).map(|value| value.text);
        }
        self.dialect.model.parts.variables.push(declaration);
    }

    fn declare_resource(&mut self, id: GlobalId) {
        let global = &self.module.defs.globals[id];
        let (ty, lengths) = self.split_array(global.ty);
        if let Type::Resource(Resource::Buffer(buffer)) = self.kind(ty)
            && holds_bytes(&self.module.defs.types, buffer.element)
        {
            self.unsupported("an 8-bit integer in a constant, append or consume buffer, or in a buffer with matrices,");
        }
        if let Type::Resource(Resource::Buffer(buffer)) = self.kind(ty)
            && buffer.holds_one()
            && (self.bare_fields(id).is_some() || !matches!(self.kind(buffer.element), Type::Struct(_)))
        {
            if !lengths.is_empty() {
                self.unsupported("an array of constant buffers that hold no struct");
            }
            return self.declare_block(id, buffer);
        }
        let mut declaration = String::new();
        for decoration in &global.decorations {
            match decoration {
                Decoration::InputAttachment(index) => {
                    declaration += &format!("[[vk::input_attachment_index({index})]] ")
                }
                Decoration::Coherent | Decoration::Volatile if !declaration.contains("globallycoherent") => {
                    declaration += "globallycoherent "
                }
                _ => {}
            }
        }
        let ty = self.declared_name(id, ty);
        let (name, binding) = (self.global_name(id).to_string(), binding(&global.decorations));
        let qualifiers = declaration.trim_end().to_owned();
        let parts = Declaration { qualifiers, ty, name, lengths, binding, ..Declaration::default() };
        self.dialect.model.parts.resources.push(parts);
    }

    fn qualified_resource_name(&mut self, ty: TypeId, decorations: &[Decoration]) -> String {
        let Type::Resource(resource) = self.kind(ty) else { return self.name_of_type(ty) };
        let qualifier = match (resource, find_decoration!(decorations, Decoration::Normalized { signed } => *signed)) {
            (Resource::Buffer(buffer), _) => self.matrix_order(buffer.element),
            (_, Some(true)) => "snorm ",
            (_, Some(false)) => "unorm ",
            (_, None) => "",
        };
        self.resource_name(resource, qualifier)
    }

    /// What `pointer` points at, if that is an element of a descriptor heap.
    pub(super) fn heap_element(&mut self, pointer: Value) -> Option<Expr> {
        let heap = self.bound_global(pointer).filter(|&global| self.module.defs.globals[global].is_heap())?;
        let ty = self.pointee(pointer);
        let Type::Resource(resource) = self.kind(ty) else { return None };
        // Of two indices, the first is a texture's and the last its sampler's.
        let mut steps = self.function.steps_to_root(pointer);
        let (name, step) = match resource {
            Resource::Sampler { .. } => ("SamplerDescriptorHeap", steps.next()?),
            _ => ("ResourceDescriptorHeap", steps.last()?),
        };
        if let Resource::Buffer(buffer) = resource
            && buffer.holds_one()
            && !matches!(self.kind(buffer.element), Type::Struct(_))
        {
            self.unsupported("a handle to a constant buffer that holds no struct");
        }
        let index = Hlsl::index(self, step.args[1]);
        if self.module.defs.globals[heap].decorations.contains(&Decoration::Coherent) {
            // DXC takes the word only on a declaration.
            let ty = format!("globallycoherent {}", self.declared_name(heap, ty));
            let lines = [&*format!("{ty} resource = {name}[index];"), "return resource;"];
            let hint = format!("coherent_heap_{}", heap.index());
            return Some(Expr::call(&self.helper(&hint, &ty, &["uint index".into()], &lines), [index]));
        }
        let element = Expr::atom(name).index(index);
        // Without the outer parentheses, a statement that starts with this would be read as a declaration.
        Some(Expr::call("", [Expr::call(&self.declared_name(heap, ty), [element])]))
    }

    /// The type of a resource that `global` holds, as its uses need it.
    fn declared_name(&mut self, global: GlobalId, ty: TypeId) -> String {
        match self.dialect.comparing.get(&global) {
            Some(&compares) => self.resource_name(Resource::Sampler { compares }, ""),
            None => self.qualified_resource_name(ty, &self.module.defs.globals[global].decorations),
        }
    }

    /// The type that a parameter needs to take this very resource.
    pub(super) fn handle_type_name(&mut self, handle: Value) -> String {
        let decorations =
            self.bound_global(handle).map_or(&[][..], |global| &self.module.defs.globals[global].decorations);
        self.qualified_resource_name(self.type_of(handle), decorations)
    }

    fn declare_block(&mut self, id: GlobalId, buffer: BufferType) {
        let decorations = &self.module.defs.globals[id].decorations;
        let mut name = self.global_name(id);
        let members = match (self.bare_fields(id).map(<[_]>::to_vec), self.module.defs.types.as_struct(buffer.element))
        {
            (Some(names), Some(block)) => (block.fields.iter().zip(names))
                .map(|(field, name)| self.stored_declaration(field.ty, &name) + &pack_offset(&field.decorations))
                .collect(),
            _ => {
                let member = self.stored_declaration(buffer.element, &name);
                name = self.names.global(&format!("{name}_block"));
                vec![member]
            }
        };
        let keyword = if buffer.kind == BufferKind::Texture { "tbuffer" } else { "cbuffer" };
        self.dialect.model.blocks.push(BlockModel {
            keyword,
            name: name.to_string(),
            register: String::new(),
            binding: binding(decorations),
            members,
        });
    }

    /// `row_major`, where that is how a matrix lies; DXC's default is the other order.
    pub(super) fn matrix_order(&self, ty: TypeId) -> &'static str {
        if self.module.defs.types.innermost(ty).order() == Some(MatrixOrder::RowMajor) { "row_major " } else { "" }
    }

    /// Of something whose layout in memory matters.
    pub(super) fn stored_declaration(&mut self, ty: TypeId, name: &str) -> String {
        format!("{}{}", self.matrix_order(ty), self.common_declaration(ty, name))
    }

    pub(super) fn buffer(&mut self, op: BufferOp, inst: &Inst) -> Expr {
        let args = &inst.args[..];
        let Type::Resource(Resource::Buffer(buffer)) = self.kind(self.type_of(args[0])) else {
            return self.common_operation(inst);
        };
        match op {
            BufferOp::Contents => self.value(args[0]),
            BufferOp::Element => self.value(args[0]).index(Hlsl::index(self, args[1])),
            BufferOp::Length => {
                let lines = match buffer.kind {
                    BufferKind::ByteAddress => ["uint count;", "source.GetDimensions(count);", "return count;"],
                    _ => ["uint count, stride;", "source.GetDimensions(count, stride);", "return count;"],
                };
                let parameter = format!("{} source", self.handle_type_name(args[0]));
                let name = self.helper("bufferLength", "uint", &[parameter], &lines);
                self.spell(&name, inst)
            }
            BufferOp::Stride => Expr::atom(format!(
                "{}u",
                Rules::buffer(self.target, &buffer).array_stride(&self.module.defs, buffer.element)
            )),
            BufferOp::LoadBytes | BufferOp::StoreBytes => {
                let ty = args.get(2).map_or(self.result_type(inst), |&value| self.type_of(value));
                let ending = match self.kind(ty) {
                    Type::Scalar(Scalar::U32) => String::new(),
                    Type::Vector(Scalar::U32, count) => count.to_string(),
                    _ => format!("<{}>", self.name_of_type(ty)),
                };
                let name = format!("{}{ending}", if op == BufferOp::LoadBytes { "Load" } else { "Store" });
                let call = [self.plain_integer(args[1])].into_iter().chain(self.values(&args[2..]));
                self.value(args[0]).method(&name, call)
            }
            BufferOp::IncrementCounter => self.spell("$0.IncrementCounter()", inst),
            BufferOp::DecrementCounter => self.spell("$0.DecrementCounter()", inst),
            BufferOp::Append => self.spell("$0.Append($1)", inst),
            BufferOp::Consume => self.spell("$0.Consume()", inst),
            _ => self.common_operation(inst),
        }
    }
}
