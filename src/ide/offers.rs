//! The names that a scope or a value offers, for completion.

use indexmap::IndexSet;

use super::analysis::Analysis;
use super::names::Meaning;
use super::{Completion, Sort};
use crate::base::Id;
use crate::check::Term;
use crate::check::trace::{CURSOR, Cursor, Referent};
use crate::model::{DeclId, DeclRef, Kind, Opener, SCALARS, Ty, TyKind};
use crate::syntax::attributes::AttributeKind;
use crate::syntax::library;

const KEYWORDS: &str = "if else for while do switch case default break continue return discard defer true false this \
    This none nullptr is as let var struct class enum interface extension typedef typealias associatedtype property \
    get set func __init __subscript where cbuffer tbuffer namespace using import module implementing __include sizeof \
    static const uniform groupshared in out inout public private internal extern export override inline precise \
    nointerpolation noperspective linear centroid sample row_major column_major globallycoherent no_diff fwd_diff \
    bwd_diff";
const STRUCTURAL_TYPES: &str = "void vector matrix Array Ptr Optional Tuple";
/// The scalars whose vectors and matrices are offered too.
const COMMON_SCALARS: usize = 6;

impl<'a> Analysis<'_, 'a> {
    fn offer(&mut self, name: &str, meaning: Meaning<'a>) -> Completion {
        let comment = if let Meaning::Decl(declared) = meaning { self.comment(declared.decl) } else { String::new() };
        Completion { label: name.into(), sort: self.sort(meaning), summary: self.summary(name, meaning), comment }
    }

    /// The same for every program.
    pub fn built_ins(&mut self) -> Vec<Completion> {
        let (library, mut all) = (DeclId::from_index(0), Vec::new());
        all.extend(KEYWORDS.split(' ').map(|word| Completion::plain(word, Sort::Keyword)));
        let scalars = SCALARS.iter().map(|&(name, _)| name).chain(STRUCTURAL_TYPES.split(' '));
        all.extend(scalars.map(|name| Completion::plain(name, Sort::Type)));
        for (scalar, _) in &SCALARS[..COMMON_SCALARS] {
            let shapes =
                (2..=4).flat_map(|rows| ["", "x2", "x3", "x4"].map(|columns| format!("{scalar}{rows}{columns}")));
            all.extend(shapes.map(|name| Completion::plain(name, Sort::Type)));
        }
        for name in
            IndexSet::<&str>::from_iter(library::names().filter(|name| is_typable(name) && !name.starts_with('_')))
        {
            let first = library::find(name).next().map(|item| self.library_decl(item, library));
            all.extend(first.map(|id| self.offer(name, Meaning::Decl(self.own_ref(id)))));
        }
        all
    }

    /// The user's own names that are in scope. Without a `cursor`, those of the declaration before `offset` are.
    pub fn in_view(
        &mut self,
        cursor: Option<Cursor<'a>>,
        offset: usize,
        wanted: &dyn Fn(&str) -> bool,
    ) -> Vec<Completion> {
        let nearest = || {
            let before = self.declared().into_iter().rfind(|&(start, _)| start <= offset);
            before
                .and_then(|(_, id)| self.decls[id].parent)
                .or_else(|| Some(self.modules.iter().nth(1)?.1.files[0].root))
        };
        let Some(scope) = cursor.as_ref().map(|cursor| cursor.scope).or_else(nearest) else { return Vec::new() };
        let mut all = Vec::new();
        for local in cursor.map(|cursor| cursor.locals).unwrap_or_default().into_iter().rev() {
            let name = match local {
                Referent::Decl(declared) => self.decls[declared.decl].name,
                Referent::Local(local) => local.name.text,
            };
            all.extend(wanted(name).then(|| self.offer(name, local.into())));
        }
        let own = self.decls.iter().filter(|(_, decl)| !decl.is_library()).map(|(_, decl)| decl.name);
        for name in IndexSet::<&str>::from_iter(own.filter(|name| wanted(name) && is_typable(name))) {
            all.extend(self.visible(name, scope).map(|found| self.offer(name, Meaning::Decl(found))));
        }
        for found in self.macros().into_iter().filter(|found| wanted(found.define.name.text)) {
            all.push(self.offer(found.define.name.text, Meaning::Macro(found)));
        }
        all.retain(|item| item.label != CURSOR);
        all
    }

    fn visible(&mut self, name: &'a str, scope: DeclId) -> Option<DeclRef<'a>> {
        self.in_scope(scope, |checker| {
            Vec::from_iter(checker.enclosing(scope)).into_iter().find_map(|around| {
                let generic = checker.decls[around].own_params().iter().find_map(|&param| match checker.types[param] {
                    TyKind::Param(decl, _) if checker.decls[decl].name == name => Some(DeclRef { decl, args: &[] }),
                    _ => None,
                });
                generic.or_else(|| {
                    let found = checker.found_in(around, name).into_iter().find(|it| checker.is_accessible(it.decl))?;
                    Some(DeclRef { decl: found.decl, args: found.outer })
                })
            })
        })
    }

    /// What may follow `base` and a dot, as seen from `scope`.
    pub fn members(&mut self, base: Term<'a>, scope: DeclId) -> Vec<Completion> {
        let (mut all, mut found) = (Vec::new(), Vec::new());
        match base {
            _ if base.is_error() => {}
            Term::Value(value) => {
                let inner = self
                    .in_scope(scope, |checker| checker.contents_type(value.ty).or(checker.described_type(value.ty)));
                let ty = inner.or(self.types.pointee(value.ty)).unwrap_or(value.ty);
                all = self.parts(ty);
                found = self.members_of(ty, scope);
                found.retain(|member| !self.is_static(member.decl) || self.decls[member.decl].kind == Kind::Function);
            }
            Term::Type(ty) => {
                // `Base::method()` inside a method is a call on `this`.
                let this = self.owner(scope).map(|owner| self.self_type(owner));
                let is_own = this.is_some_and(|this| this == ty || self.ancestors(this).contains(&ty));
                found = self.members_of(ty, scope);
                found.retain(|member| is_own || self.is_static(member.decl));
            }
            Term::Namespace(namespace) => {
                let names = self.decls[namespace].table.map(|table| self.tables[table].by_name.keys().copied());
                let mut names = Vec::from_iter(names.into_iter().flatten());
                names.sort_unstable();
                self.in_scope(scope, |checker| {
                    for name in names {
                        let seen = checker.found_in_namespace(namespace, name).into_iter().map(|found| found.decl);
                        let first = seen.into_iter().find(|&decl| checker.is_accessible(decl));
                        found.extend(first.map(|decl| DeclRef { decl, args: &[] }));
                    }
                });
            }
            _ => {}
        }
        found.retain(|member| is_typable(self.decls[member.decl].name));
        all.extend(found.into_iter().map(|member| self.offer(self.decls[member.decl].name, Meaning::Decl(member))));
        all
    }

    fn members_of(&mut self, ty: Ty, scope: DeclId) -> Vec<DeclRef<'a>> {
        self.in_scope(scope, |checker| {
            let names = IndexSet::<&str>::from_iter(checker.member_names(ty));
            // An interface value has the members of the type that it holds.
            let ty =
                if checker.is_interface(ty) { checker.types.intern(TyKind::Opened(ty, Opener::Given(0))) } else { ty };
            let member = |name| {
                let found = checker.find_members(ty, name).into_iter().find(|it| checker.is_accessible(it.decl))?;
                Some(DeclRef { decl: found.decl, args: found.outer })
            };
            names.into_iter().filter(|name| !name.starts_with("__")).filter_map(member).collect()
        })
    }

    /// The swizzles and other members that no declaration gives.
    fn parts(&mut self, ty: Ty) -> Vec<Completion> {
        let length = |count| self.types.as_int(count).unwrap_or(4).clamp(1, 4) as usize;
        let named: Vec<(String, Ty)> = match self.types[ty] {
            TyKind::Vector(element, count) => {
                let count = length(count);
                let singles =
                    ["xyzw", "rgba"].iter().flat_map(|letters| (0..count).map(|index| &letters[index..=index]));
                let runs = ["xyzw", "rgba"].iter().flat_map(|letters| (2..=count).map(|end| &letters[..end]));
                let mut typed =
                    |name: &str| if name.len() == 1 { element } else { self.types.vector(element, name.len()) };
                singles.chain(runs).map(|name| (name.into(), typed(name))).collect()
            }
            TyKind::Matrix(element, rows, columns, _) => {
                let cells = (0..length(rows)).flat_map(|row| (0..length(columns)).map(move |column| (row, column)));
                let names =
                    cells.flat_map(|(row, column)| [format!("_m{row}{column}"), format!("_{}{}", row + 1, column + 1)]);
                names.map(|name| (name, element)).collect()
            }
            TyKind::Optional(value) => vec![("value".into(), value), ("hasValue".into(), Ty::BOOL)],
            TyKind::Tuple(parts) => {
                parts.iter().enumerate().map(|(index, &part)| (format!("_{index}"), part)).collect()
            }
            _ => Vec::new(),
        };
        let part = |(name, ty): (String, Ty)| Completion {
            summary: format!("{} {name}", self.show(ty)),
            ..Completion::plain(name, Sort::Field)
        };
        named.into_iter().map(part).collect()
    }

    pub fn user_attributes(&mut self) -> Vec<Completion> {
        let defining = self.decls.iter().filter(|(_, decl)| decl.ast.has_attribute(AttributeKind::Usage));
        let defining = Vec::from_iter(defining.map(|(id, decl)| (decl.name.trim_end_matches("Attribute"), id)));
        defining.into_iter().map(|(name, id)| self.offer(name, Meaning::Decl(self.own_ref(id)))).collect()
    }
}

/// Operators, constructors and directives have names that nobody types.
fn is_typable(name: &str) -> bool {
    let is_word = !name.is_empty() && name.chars().all(super::text::is_word_part);
    is_word && !matches!(name, "__init" | "__subscript") && !name.starts_with("__anonymous")
}
