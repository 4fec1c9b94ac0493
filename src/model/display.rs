//! Types and declarations as messages name them.

use super::Model;
use super::scalars::scalar_name;
use super::tree::Expr;
use super::types::{DeclRef, IntOp, Ty, TyKind};
use crate::base::Named;
use crate::ir::Binary;
use crate::target::MatrixOrder;

/// Messages cut a type off at this depth, since aliases can make its name exponentially long.
const MAX_SHOWN_DEPTH: u32 = 5;

impl<'a> Model<'a> {
    pub fn show(&self, ty: Ty) -> String {
        self.show_to(ty, MAX_SHOWN_DEPTH)
    }

    fn show_to(&self, ty: Ty, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1) else { return "...".into() };
        let show = |part| self.show_to(part, depth);
        let list = |parts: &[Ty], between| parts.iter().map(|&part| show(part)).collect::<Vec<_>>().join(between);
        let is_plain = |element: Ty, size| element.as_scalar().is_some() && self.types.as_int(size).is_some();
        match self.types[ty] {
            TyKind::Error => "?".into(),
            TyKind::Void => "void".into(),
            TyKind::String => "String".into(),
            TyKind::List => "{...}".into(),
            TyKind::None => "none".into(),
            TyKind::Null => "nullptr".into(),
            TyKind::Rest => "...".into(),
            TyKind::Scalar(scalar) if ty.as_at_least_16().is_none() => scalar_name(scalar).into(),
            TyKind::Scalar(scalar) | TyKind::AtLeast16(scalar) => format!("min16{}", scalar_name(scalar)),
            TyKind::Vector(element, count) if is_plain(element, count) => list(&[element, count], ""),
            TyKind::Vector(element, count) => format!("vector<{}>", list(&[element, count], ", ")),
            TyKind::Matrix(element, rows, columns, order) => {
                let prefix = match self.types.as_order(order) {
                    None => return format!("matrix<{}>", list(&[element, rows, columns, order], ", ")),
                    Some(order) if order == self.types.default_order => "",
                    Some(MatrixOrder::RowMajor) => "row_major ",
                    Some(MatrixOrder::ColumnMajor) => "column_major ",
                };
                if is_plain(element, rows) && is_plain(element, columns) {
                    format!("{prefix}{}{}", show(element), list(&[rows, columns], "x"))
                } else {
                    format!("{prefix}matrix<{}>", list(&[element, rows, columns], ", "))
                }
            }
            TyKind::Array(element, length) => format!("{}[{}]", show(element), length.map(show).unwrap_or_default()),
            TyKind::Pointer { pointee, access, space, layout } => {
                self.show_pointer(show(pointee), access, space, layout)
            }
            TyKind::Optional(value) => format!("Optional<{}>", show(value)),
            TyKind::Tuple(parts) => format!("Tuple<{}>", list(parts, ", ")),
            TyKind::Named(named) => self.show_texture(named).unwrap_or_else(|| {
                let decl = &self.decls[named.decl];
                let is_shown = |arg: &Ty| self.head_name(*arg) != Some("DefaultDataLayout");
                let written = |(arg, &param): (&'a Ty, _)| match self.types[*arg] {
                    TyKind::Tuple(elements) if self.is_pack(param) => elements,
                    _ => std::slice::from_ref(arg),
                };
                let own = named.args.iter().zip(decl.params).skip(decl.outer).flat_map(written);
                let own: Vec<_> = own.copied().filter(is_shown).collect();
                if own.is_empty() { decl.name.into() } else { format!("{}<{}>", decl.name, list(&own, ", ")) }
            }),
            TyKind::Conjunction(parts) => list(parts, " & "),
            TyKind::Param(decl, _) | TyKind::SpecializationConstant(decl) => self.decls[decl].name.into(),
            TyKind::Associated(member) => {
                format!(
                    "{}.{}",
                    member.args.last().map_or(String::new(), |&this| show(this)),
                    self.decls[member.decl].name
                )
            }
            TyKind::Opened(interface, _) => format!("{}.This", show(interface)),
            TyKind::Like(shape, element) => format!("{} shaped like {}", show(element), show(shape)),
            TyKind::ScalarOf(shape) => format!("scalar of {}", show(shape)),
            TyKind::Expand(pattern, _) => format!("expand {}", show(pattern)),
            TyKind::Each(pack) => format!("each {}", show(pack)),
            TyKind::Query(query, operands) => format!("{}({})", query.name(), list(operands, ", ")),
            TyKind::Int(value) => value.to_string(),
            TyKind::Operation(op, _, operands) => match op {
                IntOp::Binary(Binary::Add) => list(operands, " + "),
                IntOp::Binary(Binary::Subtract) => list(operands, " - "),
                IntOp::Binary(Binary::Multiply) => list(operands, " * "),
                IntOp::CountOf => format!("countof({})", show(operands[0])),
                IntOp::Binary(op) => format!("{}({})", op.name(), list(operands, ", ")),
                _ => format!("a value computed from {}", list(operands, ", ")),
            },
        }
    }

    fn show_pointer(&self, pointee: String, access: Ty, space: Ty, layout: Ty) -> String {
        let is_natural = self.head_name(layout) == Some("DefaultDataLayout");
        if is_natural && [access, space].iter().all(|&value| self.types.as_int(value) == Some(0)) {
            return pointee + "*";
        }
        let case = |value, names: &[&str]| {
            let name = self.types.as_int(value).and_then(|index| names.get(index as usize));
            name.map_or_else(|| self.show(value), |name| name.to_string())
        };
        let (access, space) =
            (case(access, &["ReadWrite", "Read", "Immutable"]), case(space, &["Device", "GroupShared"]));
        let layout = if is_natural { String::new() } else { format!(", {}", self.show(layout)) };
        format!("Ptr<{pointee}, {access}, {space}{layout}>")
    }

    /// Every texture type is an alias of one generic struct. This gives the alias, which is the name that users know.
    fn show_texture(&self, named: DeclRef) -> Option<String> {
        self.decls[named.decl].intrinsic_type().filter(|&kind| kind == "texture")?;
        let [shape, access, array, multisampled, combined, shadow] =
            [1, 3, 4, 5, 6, 7].map(|index| self.types.as_int(named.args[index]).unwrap_or(0) as usize);
        let access = ["", "RW", "RasterizerOrdered", "W"].get(access)?;
        let family = ["Texture", "DepthTexture", "Sampler", "Sampler"].get(2 * combined + shadow)?;
        let shape = match shape {
            5 => "Buffer".into(),
            6 => "SubpassInput".into(),
            _ => format!("{family}{}", ["", "1D", "2D", "3D", "Cube"].get(shape)?),
        };
        let endings = [(multisampled, "MS"), (array, "Array"), (combined & shadow, "Shadow")];
        let endings: String = endings.iter().filter(|(flag, _)| *flag == 1).map(|(_, word)| *word).collect();
        Some(format!("{access}{shape}{endings}<{}>", self.show(named.args[0])))
    }

    pub fn show_arguments(&self, args: &[Expr]) -> String {
        args.iter().map(|arg| self.show(arg.ty)).collect::<Vec<_>>().join(", ")
    }
}
