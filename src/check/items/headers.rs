//! What a declaration says of itself, without its body: types, signatures, bases.

use crate::check::Checker;
use crate::model::{DeclId, DeclRef, Kind, Mode, Param, Signature, Ty, TyKind};
use crate::source::Span;
use crate::syntax::ast::{self, DeclKind, GenericParamKind};
use crate::syntax::attributes::AttributeKind;
use crate::syntax::modifiers::ModifierKind;

impl<'a> Checker<'a> {
    /// The type that a type declaration names.
    pub fn declared_type(&mut self, declared: DeclRef<'a>) -> Ty {
        match self.decls[declared.decl].kind {
            Kind::Alias => {
                let target = self.type_of(declared.decl);
                self.substitute(target, declared.args)
            }
            Kind::AssociatedType => self.associated(declared),
            _ => self.types.intern(TyKind::Named(declared)),
        }
    }

    /// What `This` means inside a struct, enum, interface or extension.
    pub fn self_type(&mut self, owner: DeclId) -> Ty {
        let decl = &self.decls[owner];
        match decl.kind {
            Kind::Interface => decl.member_params[decl.params.len()],
            Kind::Extension => self.type_of(owner),
            _ => self.own_type(owner),
        }
    }

    /// The type of a variable, field, property or generic value; the target of an alias or extension; an enum's tag.
    pub fn type_of(&mut self, id: DeclId) -> Ty {
        self.remember(id, |known| &mut known.types, Ty::ERROR, |checker| checker.find_type(id))
    }

    pub fn type_of_ref(&mut self, declared: DeclRef<'a>) -> Ty {
        let ty = self.type_of(declared.decl);
        self.substitute(ty, declared.args)
    }

    fn find_type(&mut self, id: DeclId) -> Ty {
        let decl = self.decls[id];
        if let (Kind::GenericParam, Some(generics)) = (decl.kind, decl.ast.generics) {
            let param = generics.params.iter().find(|param| param.name.text == decl.name);
            return match param.map(|param| (param.kind, param.default.map(|default| &default.kind))) {
                Some((GenericParamKind::Value(Some(written)), _)) => self.blank_body().type_expr(written),
                Some((GenericParamKind::Value(None), Some(ast::ExprKind::Bool(_)))) => Ty::BOOL,
                Some((GenericParamKind::Value(None), Some(ast::ExprKind::Int { .. }))) => Ty::INT,
                _ => Ty::ERROR,
            };
        }
        match decl.ast.kind {
            DeclKind::Variable { ty, init, .. } => {
                let declared = ty.map(|written| self.blank_body().type_in(written, decl.ast));
                match (declared, init) {
                    (Some(declared), None) => declared,
                    (Some(declared), _) if !matches!(self.types[declared], TyKind::Array(_, None)) => declared,
                    (_, Some(_)) => self.initializer(id).map_or(Ty::ERROR, |checked| checked.root.ty),
                    (None, None) => {
                        self.error(decl.span, format!("`{}` needs a type or an initial value", decl.name));
                        Ty::ERROR
                    }
                }
            }
            DeclKind::Alias(ty)
            | DeclKind::Struct { alias: Some(ty), .. }
            | DeclKind::Extension { target: ty, .. }
            | DeclKind::Property { ty, .. }
            | DeclKind::Subscript { ty, .. } => self.blank_body().type_in(ty, decl.ast),
            DeclKind::Enum { .. } => {
                self.bases(id).iter().copied().find(|base| base.as_scalar().is_some()).unwrap_or(Ty::INT)
            }
            DeclKind::BufferBlock { is_texture_buffer, .. } => {
                let buffer = self.library_type(if is_texture_buffer { "TextureBuffer" } else { "ConstantBuffer" });
                let contents = self.types.named(id, &[]);
                self.apply_generic(DeclRef { decl: buffer, args: &[] }, &[contents], decl.span)
            }
            _ => Ty::ERROR,
        }
    }

    /// The integer type behind an enum; any other type is given back.
    pub fn tag_type(&mut self, ty: Ty) -> Ty {
        self.named_of_kind(ty, Kind::Enum).map_or(ty, |named| self.type_of(named.decl))
    }

    /// What follows the `:` of a type, extension or associated type, with conjunctions taken apart.
    pub fn bases(&mut self, id: DeclId) -> &'a [Ty] {
        let written = self.decls[id].ast.bases();
        if written.is_empty() {
            return &[];
        }
        // Looking up a base's name may ask for this same type's bases. That is no cycle, so it just finds none.
        if let Some(None) = self.known.bases.get(&id) {
            self.caches.supertypes.may_be_partial = true;
            return &[];
        }
        self.remember(
            id,
            |known| &mut known.bases,
            &[],
            |checker| {
                let mut bases = Vec::new();
                for base in written {
                    let base = checker.blank_body().type_expr(base);
                    bases.extend(checker.conjuncts(base).into_iter().filter(|&base| !checker.types.has_error(base)));
                }
                checker.caches.supertypes.forget_partial(checker.query_depth == 1);
                checker.alloc_slice(&bases)
            },
        )
    }

    /// A function's signature. A property or subscript has its getter's, and a constant that of a function without
    /// parameters.
    pub fn signature(&mut self, id: DeclId) -> Signature<'a> {
        let fallback = Signature { this: None, params: &[], throws: None, result: Ty::ERROR };
        self.remember(id, |known| &mut known.signatures, fallback, |checker| checker.find_signature(id))
    }

    fn find_signature(&mut self, id: DeclId) -> Signature<'a> {
        let decl = self.decls[id];
        let (this, throws) = (self.this_param(id), self.error_param(id));
        match (decl.ast.kind, decl.parent) {
            (DeclKind::Function(accessor), Some(storage)) if decl.kind == Kind::Accessor => {
                let Signature { params, result, .. } = self.signature(storage);
                if decl.name != "set" {
                    return Signature { this, throws, params, result };
                }
                // The parser takes the lone word in `set(value)` for a type, though it is the parameter's name.
                let name = accessor.params.first().and_then(|param| {
                    Some(param.name.text).filter(|name| !name.is_empty()).or(param.written_type()?.as_word())
                });
                let ast = self.made_up_param(name.unwrap_or("newValue"), decl.span);
                let params = [params, &[Param { ty: result, mode: Mode::In, is_pack: false, ast }]].concat();
                Signature { this, throws, params: self.alloc_slice(&params), result: Ty::VOID }
            }
            (DeclKind::Function(function), _) => {
                let params = self.params(function.params);
                let result = function.result.map(|result| self.referred_type(result).unwrap_or(result));
                Signature {
                    this,
                    throws,
                    params,
                    result: result.map_or(Ty::VOID, |result| self.blank_body().type_in(result, decl.ast)),
                }
            }
            (DeclKind::Constructor(function), _) => {
                let result = self.owner(id).map_or(Ty::ERROR, |owner| self.self_type(owner));
                Signature { this, throws, params: self.params(function.params), result }
            }
            (DeclKind::Subscript { params, .. }, _) => {
                Signature { this, throws, params: self.params(params), result: self.type_of(id) }
            }
            _ => Signature { this, throws, params: &[], result: self.type_of(id) },
        }
    }

    fn this_param(&mut self, member: DeclId) -> Option<Param<'a>> {
        let owner = self.owner(member).filter(|_| !self.is_static(member))?;
        let (decl, ty) = (self.decls[member], self.self_type(owner));
        let has = |name| decl.ast.has_attribute(name);
        let mode = if has(AttributeKind::Ref) {
            Mode::Ref
        } else if has(AttributeKind::ConstRef) {
            Mode::ConstRef
        } else if has(AttributeKind::Mutating)
            || decl.kind == Kind::Accessor && decl.name == "set" && !has(AttributeKind::NonMutating)
        {
            Mode::InOut
        } else if decl.kind != Kind::Subscript && !decl.is_library() && self.gives_place(member) {
            Mode::ConstRef
        } else {
            Mode::In
        };
        Some(Param { ty, mode: self.mode_for(ty, mode), is_pack: false, ast: self.made_up_param("this", decl.span) })
    }

    fn error_param(&mut self, function: DeclId) -> Option<Param<'a>> {
        let written = self.decls[function].ast.function()?.throws?;
        let thrown = self.blank_body().type_expr(written);
        let ty = self.types.intern(TyKind::Optional(thrown));
        Some(Param { ty, mode: Mode::Out, is_pack: false, ast: self.made_up_param("error", written.span) })
    }

    /// The `T` of a result or a parameter that is written `Ref<T>`.
    fn referred_type(&self, written: &'a ast::Expr<'a>) -> Option<&'a ast::Expr<'a>> {
        let ast::ExprKind::Specialize(&(generic, [referred])) = written.kind else { return None };
        (generic.as_word() == Some("Ref") && !self.user_names.contains("Ref")).then_some(referred)
    }

    /// Whether a call of this function or accessor names a place, not a value.
    pub fn gives_place(&self, id: DeclId) -> bool {
        let decl = &self.decls[id];
        let returns_ref = || decl.ast.function().and_then(|it| self.referred_type(it.result?)).is_some();
        match decl.kind {
            Kind::Accessor => decl.name == "ref",
            Kind::Function => decl.ast.has_modifier(ModifierKind::Ref) || returns_ref(),
            kind => kind == Kind::Subscript,
        }
    }

    pub fn made_up_param(&self, name: &'a str, span: Span) -> &'a ast::Decl<'a> {
        self.alloc(ast::Decl::synthetic(name, span, DeclKind::Variable { ty: None, init: None, is_let: false }))
    }

    pub fn params(&mut self, written: &'a [ast::Decl<'a>]) -> &'a [Param<'a>] {
        let mut params = Vec::with_capacity(written.len());
        for ast in written {
            let pack = ast.written_type().and_then(|ty| self.blank_body().pack_parameter(ty));
            let referred = ast.written_type().and_then(|ty| self.referred_type(ty));
            let ty = match ast.kind {
                DeclKind::Variable { ty: Some(ty), .. } => {
                    pack.unwrap_or_else(|| self.blank_body().type_in(referred.unwrap_or(ty), ast))
                }
                _ => {
                    self.error(ast.name.span, format!("the parameter `{}` needs a type", ast.name.text));
                    Ty::ERROR
                }
            };
            let has = |name| ast.has_modifier(name);
            let mode = match () {
                _ if referred.is_some() || has(ModifierKind::Ref) || has(ModifierKind::GroupShared) => Mode::Ref,
                _ if has(ModifierKind::ConstRef) => Mode::ConstRef,
                _ if has(ModifierKind::MeshOutput) => Mode::Ref,
                _ if has(ModifierKind::InOut) || has(ModifierKind::In) && has(ModifierKind::Out) => Mode::InOut,
                _ if has(ModifierKind::Out) => Mode::Out,
                _ => Mode::In,
            };
            if pack.is_some() && mode.writes() {
                self.error(ast.name.span, "a pack of parameters cannot be `out` or `inout`");
            }
            if !ast.is_void() {
                params.push(Param { ty, mode: self.mode_for(ty, mode), is_pack: pack.is_some(), ast });
            }
        }
        self.alloc_slice(&params)
    }

    /// How a parameter of type `ty` is passed. Some built-in types have a fixed mode, whatever was declared.
    fn mode_for(&self, ty: Ty, declared: Mode) -> Mode {
        match self.intrinsic_of(ty).map(|(kind, _)| kind) {
            Some("array.vertices" | "array.indices" | "array.primitives" | "ray_query" | "atomic") => Mode::Ref,
            Some(kind) if kind.starts_with("stream") => Mode::In,
            _ => declared,
        }
    }
}
