//! The types that random programs use. The named ones are declared in `prelude.slang`.

use std::fmt;

#[derive(Clone, Copy, PartialEq)]
pub enum Ty {
    /// With one component it is a scalar.
    Vector(&'static str, usize),
    Matrix(&'static str, usize, usize),
    /// The prelude has `makeNAME(int)` and `digestNAME(NAME)`.
    Named(&'static str),
}

pub const BOOL: Ty = Ty::Vector("bool", 1);
pub const INT: Ty = Ty::Vector("int", 1);
pub const UINT: Ty = Ty::Vector("uint", 1);
pub const OUTER: Ty = Ty::Named("Outer");
pub const RECORD: Ty = Ty::Named("Record");
pub const TRIPLE: Ty = Ty::Named("Triple");
pub const STEP: Ty = Ty::Named("IStep");

impl Ty {
    pub fn scalar(self) -> &'static str {
        let (Ty::Vector(scalar, _) | Ty::Matrix(scalar, ..) | Ty::Named(scalar)) = self;
        scalar
    }

    pub fn is_scalar(self) -> bool {
        matches!(self, Ty::Vector(_, 1))
    }

    pub fn is_integer(self) -> bool {
        self.scalar().contains("int")
    }

    /// Of a float type: the size of its variables, below which an expression of them stays exact.
    pub fn float_limit(self) -> Option<u32> {
        match self.scalar() {
            "half" => Some(8),
            "float" | "double" => Some(64),
            _ => None,
        }
    }

    pub fn with_scalar(self, scalar: &'static str) -> Ty {
        match self {
            Ty::Vector(_, count) => Ty::Vector(scalar, count),
            Ty::Matrix(_, rows, columns) => Ty::Matrix(scalar, rows, columns),
            Ty::Named(_) => self,
        }
    }

    /// Each with its path, where `#3` stands for any index below 3.
    pub fn parts(self) -> &'static [(&'static str, Ty)] {
        match self {
            OUTER => &[
                (".inner.narrow", Ty::Vector("int16_t", 1)),
                (".inner.vec", Ty::Vector("uint", 3)),
                (".inner.list", TRIPLE),
                (".inner.list[#3]", INT),
                (".tiny", Ty::Vector("uint8_t", 1)),
                (".grid", Ty::Matrix("int", 2, 2)),
                (".wide", Ty::Vector("int64_t", 1)),
            ],
            RECORD => &[
                (".flag", BOOL),
                (".small", Ty::Vector("half", 2)),
                (".byColumns", Ty::Matrix("float", 2, 3)),
                (".byRows", Ty::Matrix("float", 3, 2)),
                (".whole", Ty::Matrix("int", 2, 3)),
                (".pairs[#2].key", Ty::Vector("uint16_t", 1)),
                (".pairs[#2].bits", Ty::Vector("bool", 2)),
                (".list", TRIPLE),
                (".exact", Ty::Vector("double", 1)),
            ],
            TRIPLE => &[("[#3]", INT)],
            _ => &[],
        }
    }
}

impl fmt::Display for Ty {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Ty::Vector(_, 1) | Ty::Named(_) => out.write_str(self.scalar()),
            Ty::Vector(scalar, count) => write!(out, "vector<{scalar}, {count}>"),
            Ty::Matrix(scalar, rows, columns) => write!(out, "matrix<{scalar}, {rows}, {columns}>"),
        }
    }
}
