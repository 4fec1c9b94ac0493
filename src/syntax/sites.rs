//! The kinds of place that an attribute or a modifier may stand at.

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq)]
    pub struct Sites: u16 {
        /// Also a static member and a `cbuffer`.
        const GLOBAL = 1;
        const FIELD = 1 << 1;
        const PARAMETER = 1 << 2;
        const LOCAL = 1 << 3;
        /// Also a constructor.
        const FUNCTION = 1 << 4;
        const ACCESSOR = 1 << 5;
        /// Also a subscript.
        const PROPERTY = 1 << 6;
        const STRUCT = 1 << 7;
        const ENUM = 1 << 8;
        const INTERFACE = 1 << 9;
        const ALIAS = 1 << 10;
        const OTHER_DECLARATION = 1 << 11;
        const LOOP = 1 << 12;
        const IF = 1 << 13;
        const SWITCH = 1 << 14;
        const OTHER_STATEMENT = 1 << 15;

        const VARYING = Self::GLOBAL.bits() | Self::FIELD.bits() | Self::PARAMETER.bits();
        const VARIABLE = Self::VARYING.bits() | Self::LOCAL.bits();
        const CODE = Self::FUNCTION.bits() | Self::ACCESSOR.bits();
        const TYPE = Self::STRUCT.bits() | Self::ENUM.bits() | Self::INTERFACE.bits();
        const NOWHERE = 0;
        const DECLARATION = Self::LOOP.bits() - 1;
    }
}

impl Sites {
    /// Of a single site.
    pub fn describe(self) -> &'static str {
        match self {
            Sites::GLOBAL => "a global variable",
            Sites::FIELD => "a field",
            Sites::PARAMETER => "a parameter",
            Sites::LOCAL => "a local variable",
            Sites::FUNCTION => "a function",
            Sites::ACCESSOR => "an accessor",
            Sites::PROPERTY => "a property or subscript",
            Sites::STRUCT => "a struct",
            Sites::ENUM => "an enum",
            Sites::INTERFACE => "an interface",
            Sites::ALIAS => "a type alias",
            Sites::LOOP => "a loop",
            Sites::IF => "an `if`",
            Sites::SWITCH => "a `switch`",
            Sites::OTHER_STATEMENT => "this statement",
            _ => "this declaration",
        }
    }
}
