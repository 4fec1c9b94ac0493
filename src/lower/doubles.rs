//! Functions of doubles. GPUs have none beyond arithmetic and roots, and C libraries differ. So where the library
//! declares `__double_name`, a call of `name` on doubles becomes a call of that for each component.

use super::Lowerer;
use super::numeric::Values;
use super::passing::Operand;
use super::places::Place;
use crate::ir::{Named, Op, Scalar, Type, TypeId, Value};
use crate::model::{DeclId, DeclRef, Ty, TyKind};
use crate::syntax::{ast, library};

const DOUBLE: Ty = Ty::scalar(Scalar::F64);

impl<'a> Lowerer<'_, 'a> {
    /// `None` unless `callee` is a library function that needs its version for doubles here.
    pub(super) fn call_on_doubles(&mut self, callee: DeclId, operands: &[Operand<'a>], result: Ty) -> Option<Value> {
        let element = match self.model.kind(result) {
            TyKind::Vector(element, _) | TyKind::Matrix(element, ..) => element,
            _ => result,
        };
        let decl = self.model.decl(callee);
        if element != DOUBLE
            || self.has_own_double_maths(decl.ast)
            || !decl.is_library()
            || operands.iter().any(|operand| operand.ty != result)
        {
            return None;
        }
        let op = decl.ast.intrinsic_op().and_then(Op::from_name);
        let name = match &op {
            Some(Op::Math(op)) => op.name(),
            Some(_) => return None,
            None => decl.name,
        };
        let name = format!("__double_{name}");
        library::find(&name).next()?;
        let version = self.model.library_type(&name);
        let values: Values = operands.iter().map(|operand| self.read(&operand.place)).collect();
        let ty = self.ir_type(result);
        let constants: Option<Vec<_>> = values.iter().map(|value| value.as_constant()).collect();
        let folded = op.zip(constants).and_then(|(op, constants)| self.module.defs.evaluate(&op, &constants, ty));
        Some(folded.map_or_else(|| self.call_on_components(version, &values, ty), Value::Constant))
    }

    fn has_own_double_maths(&self, decl: &ast::Decl) -> bool {
        self.target.language.has_double_maths() && decl.intrinsic_op().is_some()
    }

    fn call_on_components(&mut self, function: DeclId, args: &[Value], ty: TypeId) -> Value {
        if let Type::Scalar(_) = self.module.defs.types[ty] {
            let operands = args.iter().map(|&arg| Operand { place: Place::Value(arg), ty: DOUBLE }).collect();
            return self.invoke(DeclRef { decl: function, args: &[] }, operands);
        }
        let parts = (0..self.module.defs.types.part_count(ty).unwrap_or(0)).map(|index| {
            let args: Values = args.iter().map(|&arg| self.build().extract(arg, index)).collect();
            let part = self.module.defs.types.part(ty, index);
            self.call_on_components(function, &args, part)
        });
        let parts: Values = parts.collect();
        self.construct(&parts, ty)
    }
}
