//! The types that the checker knows by name: scalars, vectors, matrices and the other structural types.

use crate::check::Checker;
use crate::check::rules::Use;
use crate::ir::Scalar;
use crate::model::{SCALARS, Ty, TyKind};
use crate::source::Span;

pub const MAX_ARRAY_LENGTH: i64 = 1 << 26;

/// A built-in generic type that the checker makes itself, such as `vector` or `Tuple`, before it has its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Former {
    Vector,
    Matrix,
    Array,
    Pointer,
    Optional,
    Tuple,
    Like,
    ScalarOf,
}

impl Former {
    pub fn from_name(name: &str) -> Option<Former> {
        Some(match name {
            "vector" => Former::Vector,
            "matrix" => Former::Matrix,
            "Array" => Former::Array,
            "Ptr" => Former::Pointer,
            "Optional" => Former::Optional,
            "Tuple" => Former::Tuple,
            "__Like" => Former::Like,
            "__ScalarOf" => Former::ScalarOf,
            _ => return None,
        })
    }
}

impl<'a> Checker<'a> {
    pub fn builtin_type(&mut self, name: &'a str) -> Option<Ty> {
        let found = self.type_of_name(name)?;
        let TyKind::Matrix(element, rows, columns, _) = self.types[found] else { return Some(found) };
        let order = self.order_here();
        Some(self.types.matrix(element, rows, columns, order))
    }

    /// A matrix may come with the order of another place where its name was written.
    fn type_of_name(&mut self, name: &'a str) -> Option<Ty> {
        if name.starts_with("min1") && self.is_hlsl() {
            return self.minimum_precision_type(name);
        }
        if let Some(&known) = self.caches.builtin_types.get(name) {
            return known;
        }
        let found = match name {
            "void" => Some(Ty::VOID),
            "String" | "string" | "NativeString" => Some(Ty::STRING),
            "__Rest" if self.decls[self.here.scope].is_library() => Some(Ty::REST),
            _ => {
                SCALARS.iter().find_map(|&(prefix, scalar)| self.shaped(Ty::scalar(scalar), name.strip_prefix(prefix)?))
            }
        };
        self.caches.builtin_types.insert(name, found);
        found
    }

    /// Slang makes `min16float` a `half`. HLSL only lets a driver use fewer bits for it, and stores all 32.
    fn minimum_precision_type(&mut self, name: &str) -> Option<Ty> {
        let (suffix, narrow) =
            SCALARS.iter().find_map(|&(prefix, scalar)| Some((name.strip_prefix(prefix)?, scalar)))?;
        let wide = if narrow.is_float() { Scalar::F32 } else { Scalar::integer(32, narrow.is_signed()) };
        let scalar = self.types.intern(TyKind::AtLeast16(wide));
        self.shaped(scalar, suffix)
    }

    fn shaped(&mut self, scalar: Ty, suffix: &str) -> Option<Ty> {
        match *suffix.as_bytes() {
            [] => Some(scalar),
            [count @ b'1'..=b'4'] => Some(self.types.vector(scalar, usize::from(count - b'0'))),
            [rows @ b'1'..=b'4', b'x', columns @ b'1'..=b'4'] => {
                let (rows, columns) = (self.types.int((rows - b'0').into()), self.types.int((columns - b'0').into()));
                let order = self.order_here();
                Some(self.types.matrix(scalar, rows, columns, order))
            }
            _ => None,
        }
    }

    pub fn form(&mut self, former: Former, args: &[Ty], span: Span) -> Ty {
        if args.iter().any(|&arg| self.types.has_error(arg)) {
            return Ty::ERROR;
        }
        if former != Former::Tuple && args.iter().any(|&arg| self.types.is_run(arg)) {
            self.error(span, "this type takes a fixed number of arguments, and so no pack");
            return Ty::ERROR;
        }
        let types = args.iter().take_while(|&&arg| !self.is_value(arg)).count();
        let only_values_follow = args[types..].iter().all(|&arg| self.is_value(arg));
        let (zero, four) = (self.types.int(0), self.types.int(4));
        let arg = |index: usize, default: Ty| args.get(index).copied().unwrap_or(default);
        let kind = match (former, types, args.len()) {
            (Former::Pointer, 1, 4) if self.is_value(args[2]) => {
                let (layouts, layout) = (self.library_interface("IBufferDataLayout"), args[3]);
                let pointer = TyKind::Pointer { pointee: args[0], access: args[1], space: args[2], layout };
                (!self.is_value(layout) && (self.is_abstract(layout) || self.conforms(layout, layouts)))
                    .then_some(pointer)
            }
            _ if !only_values_follow => None,
            (Former::Vector, 0, 0) | (Former::Vector, 1, 1..=2) => {
                Some(TyKind::Vector(arg(0, Ty::FLOAT), arg(1, four)))
            }
            (Former::Matrix, 0, 0) | (Former::Matrix, 1, 1..=4) => {
                let order = arg(3, self.order_here());
                if self.types.as_int(order).is_none_or(|order| (0..=2).contains(&order)) {
                    return self.types.matrix(arg(0, Ty::FLOAT), arg(1, four), arg(2, four), order);
                }
                None
            }
            (Former::Array, 1, 1..=2) => return self.array_type(args[0], args.get(1).copied(), span),
            (Former::Pointer, 1, 1..=3) => Some(TyKind::Pointer {
                pointee: args[0],
                access: arg(1, zero),
                space: arg(2, zero),
                layout: self.default_layout(),
            }),
            (Former::Optional, 1, 1) => {
                self.check_later(Use::Optional(args[0]), span);
                Some(TyKind::Optional(args[0]))
            }
            (Former::Tuple, types, all) if types == all => return self.types.tuple(args),
            (Former::Like, 2, 2) => return self.like(args[0], args[1]),
            (Former::ScalarOf, 1, 1) => return self.scalar_of(args[0]),
            _ => None,
        };
        let Some(kind) = kind else {
            let usage = match former {
                Former::Vector => "`vector` takes a type and a count",
                Former::Matrix => "`matrix` takes a type, rows, columns, and 1 for row-major or 2 for column-major",
                Former::Array => "`Array` takes a type and a length",
                Former::Tuple | Former::Like => "expected only types here",
                Former::Pointer => "`Ptr` takes a type, an `Access`, an `AddressSpace` and a layout",
                Former::Optional | Former::ScalarOf => "expected one type here",
            };
            self.error(span, usage);
            return Ty::ERROR;
        };
        self.types.intern(kind)
    }

    pub fn default_layout(&mut self) -> Ty {
        let layout = self.library_type("DefaultDataLayout");
        self.types.named(layout, &[])
    }

    pub fn array_type(&mut self, element: Ty, length: Option<Ty>, span: Span) -> Ty {
        let problem = match length.and_then(|length| self.types.as_int(length)) {
            _ if element == Ty::VOID => "an array cannot hold `void`".to_string(),
            Some(length @ ..0) => format!("an array cannot have {length} elements"),
            Some(length) if length > MAX_ARRAY_LENGTH => format!("an array has at most {MAX_ARRAY_LENGTH} elements"),
            _ => {
                if element.as_scalar().is_none() {
                    self.check_later(Use::Element(element), span);
                }
                return self.types.intern(TyKind::Array(element, length));
            }
        };
        self.error(span, problem);
        Ty::ERROR
    }
}
