//! The functions that are entry points only on CUDA: kernels, their derivatives, and the host functions that launch
//! them.

use super::{Entry, Linker};
use crate::ir::{Direction, Stage};
use crate::model::{Carries, Decl, DeclId, DeclRef, Derived, Kind, Role, Ty};
use crate::source::Span;
use crate::syntax::attributes::AttributeKind;

#[derive(Clone, Copy, Debug)]
pub struct Kernel<'a> {
    pub entry: Entry<'a>,
    /// The function as it was written: this one, or the one that it is the derivative of.
    pub written: DeclId,
}

impl<'a> Linker<'_, 'a> {
    pub(super) fn kernels(&mut self, declared: &[DeclId]) -> Vec<Kernel<'a>> {
        use AttributeKind::{AutoPyBindCuda, CudaKernel, TorchEntryPoint};
        let mut kernels = Vec::new();
        for &id in declared {
            let decl = self.checker.decls[id];
            let has = |kind| decl.ast.has_attribute(kind);
            if decl.kind != Kind::Function || !(has(CudaKernel) || has(TorchEntryPoint)) || !self.checker.has_body(id) {
                continue;
            }
            if let Some((span, problem)) = self.kernel_problem(id) {
                self.checker.error(span, problem);
                continue;
            }
            let kernel = |name, decl| Kernel {
                entry: Entry { name, function: DeclRef { decl, args: &[] }, stage: Stage::Compute },
                written: id,
            };
            kernels.push(kernel(decl.name, id));
            for direction in Direction::BOTH {
                if has(AutoPyBindCuda) && self.checker.is_differentiable(id, direction) {
                    let derived = self.checker.derived(Derived {
                        of: id,
                        role: Role::Derivative(direction),
                        detaches_this: false,
                    });
                    kernels.push(kernel(
                        self.checker.arena.alloc_str(&format!("{}_{}", decl.name, direction.operator())),
                        derived,
                    ));
                }
            }
        }
        self.check_entry_names(&kernels.iter().map(|kernel| kernel.entry).collect::<Vec<_>>());
        kernels
    }

    pub(super) fn exported_types(&mut self, declared: &[DeclId]) -> Vec<Ty> {
        let is_exported = |decl: &Decl| {
            decl.kind == Kind::Struct && decl.params.is_empty() && decl.ast.has_attribute(AttributeKind::PyExport)
        };
        let exported: Vec<_> = declared.iter().filter(|&&id| is_exported(&self.checker.decls[id])).collect();
        exported.into_iter().map(|&id| self.checker.own_type(id)).collect()
    }

    fn kernel_problem(&mut self, id: DeclId) -> Option<(Span, &'static str)> {
        let (decl, signature) = (self.checker.decls[id], self.checker.signature(id));
        let is_kernel = decl.ast.has_attribute(AttributeKind::CudaKernel);
        if !decl.params.is_empty() || signature.this.is_some() || signature.throws.is_some() {
            return Some((
                decl.span,
                "a kernel or a `[TorchEntryPoint]` cannot be generic or a method, and cannot throw",
            ));
        }
        if is_kernel && signature.result != Ty::VOID {
            return Some((decl.span, "a kernel returns `void`; write its results to a tensor"));
        }
        if let Some(param) = signature.params.iter().find(|param| param.mode.writes()) {
            return Some((
                param.ast.name.span,
                "Python and the host pass arguments by value, so this cannot be `out` or `inout`",
            ));
        }
        let is_differentiable = is_kernel && self.checker.is_differentiable(id, Direction::Forward);
        let carried = is_differentiable.then(|| self.checker.pairings(id).params)?;
        let (param, _) = signature.params.iter().zip(carried).find(|(_, carries)| **carries != Carries::Nothing)?;
        Some((
            param.ast.name.span,
            "a kernel's parameter cannot carry a derivative; mark it `no_diff`, or use a `DiffTensorView`",
        ))
    }
}
