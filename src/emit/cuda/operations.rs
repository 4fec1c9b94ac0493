//! Each operation as an expression.

use super::helpers::cells;
use super::matrices::component_at;
use super::scalars::convert;
use super::{Cuda, Printer};
use crate::emit::clike::{Dialect, Expr, binary_operator};
use crate::ir::{
    AtomicOp, Barrier, BufferKind, BufferOp, Builtin, Decoration, Inst, Named, Op, Resource, Scalar, Space,
};
use crate::ir::{Type, TypeId, Value};
use crate::layout::bytes::Rules;

impl Printer<'_> {
    pub(super) fn operand_types(&self, inst: &Inst) -> Vec<TypeId> {
        inst.args.iter().map(|&arg| self.type_of(arg)).collect()
    }

    pub(super) fn spell_operation(&mut self, inst: &Inst) -> Expr {
        if let Some(printed) = self.on_scattered_row(inst) {
            return printed;
        }
        let (args, ty) = (&inst.args[..], self.result_type(inst));
        let is_pointer = |ty| matches!(self.kind(ty), Type::Pointer(..));
        let is_vector = |ty| matches!(self.kind(ty), Type::Vector(..));
        match inst.op {
            Op::Select if self.type_of(args[0]) == TypeId::BOOL => self.common_operation(inst),
            Op::Bitcast if is_pointer(ty) && is_pointer(self.type_of(args[0])) => {
                self.spell("reinterpret_cast<$TR>($0)", inst)
            }
            Op::Bitcast => self.spell("bit_cast<$TR>($0)", inst),
            Op::Math(op) if !op.is_componentwise() => self.geometry(op, inst),
            Op::Unary(_) | Op::Binary(_) | Op::Compare(_) | Op::Select | Op::Convert | Op::Math(_) => {
                self.componentwise(inst)
            }
            Op::Construct | Op::Splat => self.construct(inst),
            Op::Swizzle(swizzle) => {
                let name = Expr::atom("swizzle").swizzle(swizzle.components()).text.replace('.', "_");
                self.define_by_cells(&name, (ty, &self.operand_types(inst)), |_, operands, (_, position)| {
                    operands[0].cell((0, swizzle.components()[usize::from(position)]))
                });
                Expr::call(&name, self.values(args))
            }
            Op::ExtractDynamic if is_vector(self.type_of(args[0])) => {
                let pick = format!("return {};", component_at(Expr::atom("a"), Expr::atom("b")));
                self.define("element", (ty, &[self.type_of(args[0]), TypeId::U32]), |_, _| vec![pick]);
                Expr::call("element", self.values(args))
            }
            Op::ElementPointer if is_vector(self.pointee(args[0])) && self.module.defs.as_number(args[1]).is_none() => {
                component_at(self.place(args[0]), self.value(args[1]))
            }
            Op::Load if self.is_cached(args[0]) => Expr::call("read_constant", [self.place(args[0])]),
            Op::Call(callee) if self.spelling(callee).is_none() => {
                let mut printed = self.values(args);
                printed.extend(self.passed_to(callee).iter().map(|&global| Expr::atom(&*self.global_name(global))));
                Expr::call(&self.function_name(callee), printed)
            }
            Op::Call(callee) => {
                for decoration in &self.module.functions[callee].decorations {
                    if let Decoration::Requires(_, side) = decoration {
                        self.require_side(**side == *"host");
                    }
                }
                self.common_operation(inst)
            }
            Op::Printf => self.printf(args),
            Op::Buffer(_) | Op::Texture(_) | Op::Atomic(_) | Op::Barrier(_) | Op::SystemValue(_) => {
                self.require_side(false);
                self.device_operation(inst)
            }
            Op::Derivative(_) => self.unsupported("a derivative between pixels"),
            Op::Ray(_) => self.unsupported("ray tracing"),
            _ => self.common_operation(inst),
        }
    }

    fn require_side(&mut self, is_host: bool) {
        match (is_host, self.dialect.is_host) {
            (true, false) => self.error("only a `[TorchEntryPoint]` can do this, and not a kernel".into()),
            (false, true) => self.error("only a kernel can do this, and not a `[TorchEntryPoint]`".into()),
            _ => {}
        }
    }

    /// Whether it points to a number of a constant buffer, which may come through the read-only cache.
    fn is_cached(&self, pointer: Value) -> bool {
        let Type::Pointer(Space::Uniform, pointee) = self.kind(self.type_of(pointer)) else { return false };
        let (Type::Scalar(scalar) | Type::Vector(scalar, 2 | 4)) = self.kind(pointee) else { return false };
        scalar.bits() == 32 && scalar != Scalar::Bool
    }

    fn componentwise(&mut self, inst: &Inst) -> Expr {
        let (ty, last) = (self.result_type(inst), inst.args[inst.args.len() - 1]);
        let (Some(from), Some(to)) = (self.scalar_of(last), self.kind(ty).scalar()) else {
            return self.spell("($TR)$0", inst);
        };
        let mut args = self.values(&inst.args);
        if let Type::Scalar(_) = self.kind(ty) {
            return self.on_scalars(&inst.op, (from, to), args);
        }
        let name = match inst.op {
            Op::Binary(op) => format!("operator{}", binary_operator(op)),
            Op::Convert => format!("{}_of", self.name_of_type(ty)),
            Op::Math(op) => format!("vec_{}", op.name()),
            ref op => format!("vec_{op}"),
        };
        // A conversion and a construction from one vector are the same helper.
        self.define_by_cells(&name, (ty, &self.operand_types(inst)), |printer, operands, cell| {
            printer.on_scalars(&inst.op, (from, to), operands.iter().map(|operand| operand.cell(cell)).collect())
        });
        match inst.op {
            // Made anew, so that it never becomes `+=`, which is not defined.
            Op::Binary(op) => Expr::infix(args.remove(0), binary_operator(op), args.remove(0)).without_update(),
            _ => Expr::call(&name, args),
        }
    }

    fn construct(&mut self, inst: &Inst) -> Expr {
        let (ty, types, parts) = (self.result_type(inst), self.operand_types(inst), self.values(&inst.args));
        let is_listed = match self.kind(ty) {
            Type::Vector(_, count) => parts.len() == usize::from(count),
            _ => inst.op == Op::Construct && !self.is_by_columns(ty),
        };
        if is_listed {
            return self.braced(ty, parts);
        }
        let (name, kind) = (format!("{}_of", self.name_of_type(ty)), self.kind(ty));
        self.define_by_cells(&name, (ty, &types), |_, operands, (row, column)| match (&inst.op, kind) {
            (Op::Splat, _) => operands[0].cell((0, 0)),
            (_, Type::Matrix { .. }) => operands[usize::from(row)].cell((0, column)),
            _ => operands.iter().flat_map(|operand| operand.numbers()).collect::<Vec<_>>().swap_remove(column.into()),
        });
        Expr::call(&name, parts)
    }

    /// C's `printf` takes neither halves nor vectors.
    fn printf(&mut self, args: &[Value]) -> Expr {
        if args.iter().any(|&arg| cells(self.kind(self.type_of(arg))).len() > 1) {
            return self.unsupported("a vector in `printf`");
        }
        let printed = |&arg| match self.scalar_of(arg) {
            Some(Scalar::F16) => convert(Scalar::F16, Scalar::F32, self.value(arg)),
            _ => self.value(arg),
        };
        Expr::call("printf", args.iter().map(printed).collect::<Vec<_>>())
    }

    fn device_operation(&mut self, inst: &Inst) -> Expr {
        match inst.op {
            Op::Buffer(op) => self.buffer(op, inst),
            Op::Texture(op) => self.texture(op, inst),
            Op::Atomic(op) => self.atomic(op, inst),
            Op::Barrier(barrier) => Expr::atom(match barrier {
                Barrier::Group | Barrier::Wave => "__threadfence_block()",
                Barrier::Device | Barrier::All => "__threadfence()",
                Barrier::GroupSync | Barrier::WaveSync => "__syncthreads()",
                Barrier::DeviceSync | Barrier::AllSync => "fence_and_wait()",
            }),
            Op::SystemValue(builtin) => self.system_value(builtin),
            _ => self.common_operation(inst),
        }
    }

    fn system_value(&mut self, builtin: Builtin) -> Expr {
        Expr::atom(match builtin {
            Builtin::LocalInvocationId => "thread_in_group()",
            Builtin::WorkgroupId => "group_in_grid()",
            Builtin::WorkgroupSize => "group_size()",
            Builtin::NumWorkgroups => "grid_size()",
            Builtin::GlobalInvocationId => "thread_in_grid()",
            Builtin::LocalInvocationIndex => "thread_index()",
            Builtin::SubgroupSize => "32u",
            Builtin::SubgroupLocalInvocationId => "lane_index()",
            Builtin::SubgroupId => "wave_index()",
            Builtin::NumSubgroups => "wave_count()",
            _ => return self.unsupported(&format!("the system value `{}`", builtin.name())),
        })
    }

    fn buffer(&mut self, op: BufferOp, inst: &Inst) -> Expr {
        let Type::Resource(Resource::Buffer(buffer)) = self.kind(self.type_of(inst.args[0])) else {
            return self.common_operation(inst);
        };
        let has_counter = matches!(buffer.kind, BufferKind::Append | BufferKind::Consume);
        let mut whole = self.value(inst.args[0]);
        let at_byte = |printer: &mut Self, whole, ty| {
            let name = format!("at_byte<{}>", printer.name_of_type(ty));
            Expr::call(&name, [whole, printer.value(inst.args[1])])
        };
        match op {
            BufferOp::Contents => Expr::prefix("*", whole),
            BufferOp::Element => whole.index(Cuda::index(self, inst.args[1])),
            BufferOp::Length => {
                whole = if has_counter { whole.member("elements") } else { whole };
                convert(Scalar::U64, Scalar::U32, whole.member("count"))
            }
            BufferOp::Stride => {
                Expr::atom(format!("{}u", Rules::cpu(self.target).array_stride(&self.module.defs, buffer.element)))
            }
            BufferOp::LoadBytes => at_byte(self, whole, TypeId::U32),
            BufferOp::BytePointer => at_byte(self, whole, self.pointee(Value::Local(inst.results[0]))),
            BufferOp::StoreBytes => {
                let place = at_byte(self, whole, TypeId::U32);
                self.assignment(place, inst.args[2])
            }
            BufferOp::Append => Expr::call("append_element", [whole, self.value(inst.args[1])]),
            BufferOp::Consume => Expr::call("consume_element", [whole]),
            BufferOp::IncrementCounter | BufferOp::DecrementCounter => {
                self.unsupported("the counter of a structured buffer")
            }
        }
    }

    fn atomic(&mut self, op: AtomicOp, inst: &Inst) -> Expr {
        let (space, ty) = (self.module.defs.space_of(self.function, inst.args[0]), self.pointee(inst.args[0]));
        if matches!(space, Some(Space::Function | Space::Private | Space::Image)) {
            return self.unsupported("an atomic operation outside buffers and group memory");
        }
        if self.kind(ty).scalar().is_some_and(|scalar| scalar.bits() < 16) {
            return self.unsupported("an atomic operation on 8 bits");
        }
        let place = Expr::prefix("&", self.place(inst.args[0]));
        Expr::call(&format!("atomic_{}", op.name()), [vec![place], self.values(&inst.args[1..])].concat())
    }
}
