//! Takes apart the buffer accesses whose bytes HLSL would not find where layout puts them.

use rustc_hash::FxHashMap;

use super::bytes::holds_bytes;
use crate::ir::{Binary, BufferKind, BufferOp, BufferType, Builder, Definitions, Inst, InstId, Module, Op, Packing};
use crate::ir::{Resource, Rewrite, Scalar, Space, Type, TypeId, Types, Value};
use crate::layout::bytes::Rules;
use crate::passes::{self, Context, Pass};
use crate::target::{BufferPacking, Target};

/// `Load<T>` and `Store<T>` know no bytes and pack as C does, and versions of DXC disagree about the order of a matrix
/// in them.
pub const EXPAND_AWKWARD_ACCESS: Pass = Pass {
    name: "expand-awkward-access",
    run: |module, context| {
        if has_awkward_access(module, context.target) {
            (passes::EXPAND_BYTE_ACCESS.run)(module, context);
        }
    },
};

/// Makes a byte-address buffer of each structured buffer that holds 8-bit integers. Run it after resources are bound.
pub const ADDRESS_BYTES: Pass = Pass { name: "address-bytes", run: address_bytes };

fn holds_matrix(types: &Types, ty: TypeId) -> bool {
    types.contains(ty, &|part| matches!(part, Type::Matrix { .. }))
}

fn has_awkward_access(module: &Module, target: &Target) -> bool {
    let (defs, rules) = (&module.defs, Rules::byte_address(target));
    let is_packed_otherwise = |ty| {
        let size_in_c = Rules::new(Packing::C, target).footprint(defs, ty).size;
        matches!(defs.types[ty], Type::Struct(_) | Type::Array(..))
            && (rules.packing != Packing::Scalar || rules.footprint(defs, ty).size != size_in_c)
    };
    // DXC 1.8 crashes on `Load<RayDesc>`.
    let is_ray = |part: &Type| matches!(*part, Type::Struct(id) if &*defs.types.structs[id].name == "RayDesc");
    let is_awkward = |ty| {
        defs.types.contains(ty, &is_ray)
            || holds_bytes(&defs.types, ty)
            || holds_matrix(&defs.types, ty)
            || is_packed_otherwise(ty)
    };
    module.functions.iter().any(|(_, function)| {
        function.insts.iter().any(|(_, inst)| match inst.op {
            Op::Buffer(BufferOp::LoadBytes) => inst.results.iter().any(|&value| is_awkward(function.locals[value].ty)),
            Op::Buffer(BufferOp::StoreBytes) => is_awkward(defs.type_of(function, inst.args[2])),
            _ => false,
        })
    })
}

/// `ty`, if it is a structured buffer to replace.
fn replaced_buffer(types: &Types, ty: Type) -> Option<BufferType> {
    let Type::Resource(Resource::Buffer(buffer)) = ty else { return None };
    let is_replaced = holds_bytes(types, buffer.element) && !holds_matrix(types, buffer.element);
    (buffer.kind == BufferKind::Structured && is_replaced).then_some(buffer)
}

fn raw_type(types: &mut Types, ty: TypeId) -> TypeId {
    let raw = match (types[ty], replaced_buffer(types, types[ty])) {
        (_, Some(buffer)) => Type::Resource(Resource::Buffer(BufferType {
            kind: BufferKind::ByteAddress,
            element: TypeId::U32,
            ..buffer
        })),
        (Type::Array(element, length), _) => Type::Array(raw_type(types, element), length),
        (Type::Pointer(space, pointee), _) => Type::Pointer(space, raw_type(types, pointee)),
        _ => return ty,
    };
    types.intern(raw)
}

fn address_bytes(module: &mut Module, context: &mut Context) {
    let types = &module.defs.types;
    if types.iter().all(|ty| replaced_buffer(types, ty).is_none()) {
        return;
    }
    // The elements keep a structured buffer's packing, whatever the flags say of byte-address buffers.
    let target = Target { packing: BufferPacking::Standard, ..context.target.clone() };
    for id in module.reachable_functions() {
        let (defs, function) = (&mut module.defs, &mut module.functions[id]);
        let mut addresser = Addresser { rules: Rules::byte_address(&target), places: FxHashMap::default() };
        function.rewrite(defs, |builder, inst| {
            addresser.inst(builder, inst).unwrap_or_else(|| {
                let message = "this use of a buffer that holds 8-bit integers is not supported in HLSL";
                context.diagnostics.error(builder.span, message);
                Rewrite::Keep
            })
        });
        function.locals.iter_mut().for_each(|(_, local)| local.ty = raw_type(&mut defs.types, local.ty));
    }
    retype_globals(&mut module.defs);
    (passes::EXPAND_BYTE_ACCESS.run)(module, &mut Context::new(&target, context.diagnostics));
}

fn retype_globals(defs: &mut Definitions) {
    for id in defs.globals.ids() {
        if defs.globals[id].space == Space::Handle {
            let raw = raw_type(&mut defs.types, defs.globals[id].ty);
            defs.retype_global(id, Space::Handle, raw);
        }
    }
}

/// A buffer, and an offset in it.
type Place = [Value; 2];

struct Addresser {
    rules: Rules,
    /// What each pointer into a replaced buffer has become.
    places: FxHashMap<Value, Place>,
}

impl Addresser {
    /// `None` for what a byte-address buffer cannot do.
    fn inst(&mut self, builder: &mut Builder, id: InstId) -> Option<Rewrite> {
        let inst = builder.function.insts[id].clone();
        let Some(&first) = inst.args.first() else { return Some(Rewrite::Keep) };
        let types = &builder.defs.types;
        match (self.places.get(&first), replaced_buffer(types, types[builder.type_of(first)])) {
            (Some(&place), _) => self.through_pointer(builder, id, place),
            (_, Some(buffer)) => self.on_buffer(builder, &inst, buffer.element),
            _ => inst.args.iter().all(|arg| !self.places.contains_key(arg)).then_some(Rewrite::Keep),
        }
    }

    fn on_buffer(&mut self, builder: &mut Builder, inst: &Inst, element: TypeId) -> Option<Rewrite> {
        let (stride, zero) = (self.stride(builder, element), builder.defs.int(Scalar::U32, 0));
        Some(match inst.op {
            Op::Buffer(BufferOp::Element) => {
                let place = self.element(builder, [inst.args[0], zero], inst.args[1], element);
                self.leads_to(inst, place)
            }
            Op::Buffer(BufferOp::Length) => {
                let size = builder.value(Op::Buffer(BufferOp::Length), &inst.args, TypeId::U32);
                Rewrite::Replace(builder.binary(Binary::Divide, size, stride))
            }
            Op::Buffer(BufferOp::Stride) => Rewrite::Replace(stride),
            _ => return None,
        })
    }

    fn through_pointer(
        &mut self,
        builder: &mut Builder,
        id: InstId,
        place @ [buffer, start]: Place,
    ) -> Option<Rewrite> {
        let inst = &builder.function.insts[id].clone();
        let (_, ty) = builder.pointer_type(inst.args[0]);
        let part = |builder: &mut Builder| builder.defs.types.part(ty, 0);
        Some(match (&inst.op, builder.defs.types[ty]) {
            (&Op::FieldPointer(index), Type::Struct(owner)) => {
                let offset = self.rules.field_offsets(builder.defs, owner)[index as usize];
                let offset = builder.defs.int(Scalar::U32, offset.into());
                self.leads_to(inst, [buffer, builder.binary(Binary::Add, start, offset)])
            }
            (Op::ElementPointer, _) => {
                let element = part(builder);
                let place = self.element(builder, place, inst.args[1], element);
                self.leads_to(inst, place)
            }
            (Op::Load, _) => Rewrite::Replace(builder.value(Op::Buffer(BufferOp::LoadBytes), &place, ty)),
            (Op::Store, _) => {
                builder.effect(Op::Buffer(BufferOp::StoreBytes), &[buffer, start, inst.args[1]]);
                Rewrite::Remove
            }
            (Op::StoreSwizzle(swizzle), _) => {
                for (&component, source) in swizzle.components().iter().zip(0..) {
                    let (index, scalar) = (builder.defs.int(Scalar::U32, component.into()), part(builder));
                    let [_, offset] = self.element(builder, place, index, scalar);
                    let value = builder.extract(inst.args[1], source);
                    builder.effect(Op::Buffer(BufferOp::StoreBytes), &[buffer, offset, value]);
                }
                Rewrite::Remove
            }
            (Op::Atomic(_), _) => {
                let pointer = builder.value(Op::Buffer(BufferOp::BytePointer), &place, builder.type_of(inst.args[0]));
                builder.function.insts[id].args[0] = pointer;
                Rewrite::Keep
            }
            _ => return None,
        })
    }

    fn stride(&self, builder: &mut Builder, element: TypeId) -> Value {
        builder.defs.int(Scalar::U32, self.rules.array_stride(builder.defs, element).into())
    }

    fn element(&self, builder: &mut Builder, [buffer, start]: Place, index: Value, element: TypeId) -> Place {
        let (index, stride) = (builder.convert(index, Scalar::U32), self.stride(builder, element));
        let offset = builder.binary(Binary::Multiply, index, stride);
        [buffer, builder.binary(Binary::Add, start, offset)]
    }

    fn leads_to(&mut self, step: &Inst, place: Place) -> Rewrite {
        self.places.insert(Value::Local(step.results[0]), place);
        Rewrite::Remove
    }
}
