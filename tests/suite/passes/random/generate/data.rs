//! Random types: numbers for variables, and structs whose fields try the rules of layout.

use super::Generator;
use super::lambdas::apply;
use crate::passes::random::tree::{
    Expr, Field, Function, Generic, Mode, Op, Param, Struct, THIS, declare, expr, int, name, uint, variable,
};
use crate::passes::random::types::{INT, Order, Scalar, Ty, UINT};

pub const SEED: Param = Param::new(Mode::In, "x", INT);

impl Generator {
    pub(super) fn integer_scalar(&mut self) -> Scalar {
        let bits = self.dice.pick(&[8, 16, 32, 32, 32, 64]).max(self.least_bits);
        let scalar = self.dice.pick(&[Scalar::Int(bits), Scalar::Uint(bits)]);
        self.available(scalar)
    }

    /// The nearest that the target has.
    pub(super) fn available(&self, scalar: Scalar) -> Scalar {
        match scalar {
            Scalar::Float(64) if self.settings.lacks_doubles => Scalar::Float(32),
            Scalar::Int(64) if self.settings.lacks_long_integers => Scalar::Int(32),
            Scalar::Uint(64) if self.settings.lacks_long_integers => Scalar::Uint(32),
            _ => scalar,
        }
    }

    pub(super) fn float_scalar(&mut self) -> Scalar {
        let bits = self.dice.pick(&[16, 32, 32, 64]);
        self.available(Scalar::Float(bits))
    }

    fn matrix_type(&mut self) -> Ty {
        let (rows, columns) = self.dice.pick(&[(2, 2), (2, 3), (3, 2), (3, 3), (1, 3), (4, 2), (2, 4)]);
        let (integer, float) = (self.integer_scalar(), self.float_scalar());
        Ty::Matrix(self.dice.pick(&[integer, float, float, Scalar::Bool]), rows, columns)
    }

    pub(super) fn number_type(&mut self) -> Ty {
        let (integer, float, count) = (self.integer_scalar(), self.float_scalar(), 2 + self.dice.below(3));
        match self.dice.below(18) {
            0 => self.matrix_type(),
            1..=3 => Ty::Vector(integer, count),
            4 => Ty::Vector(float, count),
            5 | 6 => float.ty(),
            7 => Ty::Vector(Scalar::Bool, self.dice.pick(&[1, 1, count])),
            _ => integer.ty(),
        }
    }

    pub(super) fn any_type(&mut self) -> Ty {
        match self.dice.below(if self.favours_objects { 7 } else { 30 }) {
            _ if self.context.is_in_member => self.number_type(),
            0 if self.context.is_generic => Ty::Parameter,
            0 | 1 => self.dice.pick(&self.world.makers).0,
            2 => self.world.classes.stepper,
            _ => self.number_type(),
        }
    }

    /// A matrix that may have an order, which may come through an alias.
    fn declared_matrix(&mut self) -> Ty {
        let (matrix, order) = (self.matrix_type(), self.dice.pick(&[Order::Rows, Order::Rows, Order::Columns]));
        let ordered = Ty::Ordered(order, matrix.interned());
        match self.dice.below(4) {
            0 => matrix,
            1 => {
                self.unit.aliases.push(ordered);
                Ty::Alias(self.unit.aliases.len() - 1, ordered.interned())
            }
            _ => ordered,
        }
    }

    pub(super) fn field(&mut self, ty: Ty) -> Field {
        Field { name: self.name("f"), ty, default: None }
    }

    pub(super) fn add_struct(&mut self, definition: Struct) -> usize {
        self.unit.structs.push(definition);
        self.unit.structs.len() - 1
    }

    pub(super) fn add_data_types(&mut self) {
        self.least_bits = self.settings.least_stored_bits;
        let (content, generic) = (self.field(Ty::Parameter), Some(Generic { constraint: None }));
        let wrapper = self.add_struct(Struct { generic, fields: vec![content], ..Struct::default() });
        let types = [self.number_type(), self.number_type()];
        let fields = types.map(|ty| self.field(ty)).into();
        let inner = self.add_struct(Struct { fields, ..Struct::default() });
        self.add_digest(inner);

        let mut fields = Vec::from(self.accessed_fields());
        for _ in 0..4 {
            let ty = match self.dice.below(9) {
                0 | 1 => self.declared_matrix(),
                2 => self.declared_matrix().array(2),
                3 => Ty::Instance(wrapper, self.declared_matrix().interned()),
                4 => self.dice.pick(&[Ty::Struct(inner), Ty::Struct(inner).array(2)]),
                5 => self.number_type().array(2),
                _ => self.number_type(),
            };
            let field = self.field(ty);
            fields.insert(self.dice.below(fields.len() + 1), field);
        }
        let record = self.add_struct(Struct { fields, ..Struct::default() });
        self.least_bits = 0;
        self.add_digest(record);
        self.add_accessors(record);
        self.world.record = Ty::Struct(record);
        [Ty::Struct(inner), Ty::Struct(record), INT.array(3)].into_iter().for_each(|ty| self.add_maker(ty));
    }

    /// Opens a function of the world, in which only these are in scope.
    pub(super) fn open_with(&mut self, params: &[Param]) {
        self.roots.clear();
        self.context = Default::default();
        self.context.is_in_member = true;
        params.iter().for_each(|param| self.declare(param.get(), false));
    }

    fn add_maker(&mut self, ty: Ty) {
        self.open_with(&[SEED]);
        let (maker, body) = (self.name("make"), vec![declare(name("made"), self.listed(ty, Self::leaf))]);
        self.unit.functions.push(Function::new(maker, &[SEED], body, Some(variable(name("made"), ty))));
        self.world.makers.push((ty, maker));
    }

    /// Initialiser lists, down to the numbers, which `number` makes.
    pub(super) fn listed(&mut self, ty: Ty, number: fn(&mut Self, Ty) -> Expr) -> Expr {
        if ty.scalar().is_some() {
            return number(self, ty);
        }
        expr(ty, Op::List, Vec::from_iter(self.unit.parts(ty).into_iter().map(|part| self.listed(part, number))))
    }

    pub(super) fn add_digest(&mut self, id: usize) {
        let digest = self.digest_of_parts(variable(THIS, Ty::Struct(id)));
        self.unit.structs[id].members.push(Function::new(name("digest"), &[], Vec::new(), Some(digest)));
    }

    /// A word that depends on all of a value. Its expression is repeated, so it must have no effect.
    pub(super) fn digest(&self, whole: Expr) -> Expr {
        match whole.ty {
            Ty::Vector(_, 1) => whole.word(),
            Ty::Vector(..) | Ty::Matrix(..) | Ty::Array(..) | Ty::Instance(..) => self.digest_of_parts(whole),
            Ty::Functype | Ty::IFunc => apply(whole, int(3)).cast(UINT),
            _ => expr(UINT, Op::Method { name: name("digest"), is_mutating: false }, [whole]),
        }
    }

    fn digest_of_parts(&self, whole: Expr) -> Expr {
        let part = |index| match whole.ty.elements() {
            Some(_) => whole.clone().at(uint(index)),
            None => whole.clone().field(&self.unit, index),
        };
        // Another factor at each level, so that a transposed matrix gives another word.
        let factor = if matches!(whole.ty, Ty::Vector(..)) { 3 } else { 37 };
        let words = (0..self.unit.parts(whole.ty).len()).map(|index| self.digest(part(index)));
        words.reduce(|sum, word| sum.with("*", factor).infix("+", word)).unwrap_or(uint(0))
    }
}
