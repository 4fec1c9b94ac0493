//! The one table of token kinds. The parser reads a kind as one character, its discriminant, and the build script turns
//! this table into the grammar's token rules: `LParen` is `l_paren`, `KwStruct` is `kw_struct`.

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident $(= $($word:literal)|+)?,)*) => {
        /// Kinds are ordered so that each class that the grammar tests is one range.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[repr(u8)]
        pub enum Kind { $($(#[$doc])* $kind,)* }

        const KEYWORDS: &[(&str, Kind)] = &[$($($(($word, Kind::$kind),)+)?)*];

        pub const KINDS: &[Kind] = &[$(Kind::$kind,)*];
    };
}

kinds! {
    /// Of a file, of a directive's line or of a macro's argument.
    End,
    /// Where the preprocessor may expand the macro of this name again.
    EndOfMacro,
    Invalid, Hash, HashHash, Dollar, Ellipsis, FatArrow,
    Semicolon, Comma, Colon, RParen, RBracket, LBrace, RBrace, String,

    Question,
    /// The first half of `>>`, which may also close two lists of generic arguments.
    HalfShift,
    Greater, GreaterEqual, Less, LessEqual, ShiftLeft, Equal, NotEqual, AndAnd, OrOr, Pipe, Caret, Slash, Percent,
    Assign, PlusAssign, MinusAssign, StarAssign, SlashAssign, PercentAssign, AmpersandAssign, PipeAssign, CaretAssign,
    ShiftLeftAssign, ShiftRightAssign,
    Plus, Minus, Star, Ampersand, Bang, Tilde, Increment, Decrement, Dot, Arrow, Scope,
    /// A `<` that is taken to open generic arguments.
    LAngle,
    LBracket,
    /// A `(` that is taken to open a cast.
    LCast,
    LParen,

    Number, Character,
    Boolean = "true" | "false",

    // Names. All but the first are keywords where the grammar asks for one.
    Identifier,
    KwIs = "is",
    KwAs = "as",
    KwWhere = "where",
    KwThrows = "throws",
    KwCatch = "catch",
    KwTypename = "typename",
    KwOptional = "optional",
    KwImplicit = "implicit",
    KwDefer = "defer",
    KwThrow = "throw",
    IntegerWord = "int" | "short" | "long" | "char",
    KwVar = "var",
    KwLet = "let",
    KwFunc = "func",
    KwInit = "__init",
    KwSubscript = "__subscript",
    KwProperty = "property",
    KwClass = "class",
    KwInterface = "interface",
    KwExtension = "extension" | "__extension",
    KwTypealias = "typealias",
    KwAssociatedtype = "associatedtype",
    KwConstraint = "__constraint",
    KwBuffer = "cbuffer" | "tbuffer",
    KwNamespace = "namespace",
    KwUsing = "using",
    KwImport = "import" | "__import",
    KwInclude = "__include",
    KwModule = "module",
    KwImplementing = "implementing",
    KwStaticAssert = "static_assert",
    KwGlobalGeneric = "type_param" | "__generic_value_param",
    KwSyntax = "syntax" | "attribute_syntax" | "__file_decl" | "__transparent_block" | "__ignored_block"
        | "__require_capability",
    KwGeneric = "__generic",
    KwIn = "in",
    PlainModifier = "out" | "inout" | "__ref" | "__constref" | "static" | "inline" | "uniform" | "extern" | "export"
        | "public" | "private" | "internal" | "override" | "volatile" | "precise" | "shared" | "groupshared"
        | "globallycoherent" | "coherent" | "restrict" | "readonly" | "writeonly" | "constexpr" | "dynamic_uniform"
        | "nointerpolation" | "noperspective" | "linear" | "centroid" | "sample" | "flat" | "pervertex"
        | "point" | "line" | "triangle" | "lineadj" | "triangleadj" | "vertices" | "indices" | "primitives" | "payload"
        | "highp" | "mediump" | "lowp" | "param" | "require" | "__exported" | "__global" | "__prefix" | "__postfix"
        | "__builtin" | "__extern_cpp" | "__transparent",
    ModifierWithArguments = "layout" | "__intrinsic_op" | "__intrinsic_type" | "__target_intrinsic"
        | "__specialized_for_target" | "__glsl_extension" | "__glsl_version" | "__spirv_version" | "__wgsl_extension"
        | "__cuda_sm_version" | "__builtin_type" | "__magic_type" | "__implicit_conversion" | "__attributeTarget",

    // Names that can begin a longer form in an expression.
    TypeModifier = "const" | "unorm" | "snorm" | "row_major" | "column_major" | "dyn" | "some",
    KwNoDiff = "no_diff",
    KwEach = "each",
    WordPrefix = "expand" | "try" | "new",
    KwPackQuery = "__first" | "__last" | "__trimFirst" | "__trimLast" | "__packBranch",
    Signedness = "unsigned" | "signed",
    KwOperator = "operator",
    KwFunctype = "functype",
    KwSpirvAsm = "spirv_asm",

    // Reserved words.
    KwIf = "if",
    KwFor = "for",
    KwReturn = "return",
    KwWhile = "while",
    KwDo = "do",
    KwSwitch = "switch",
    KwCase = "case",
    KwDefault = "default",
    KwBreak = "break",
    KwContinue = "continue",
    KwDiscard = "discard",
    KwTargetSwitch = "__target_switch",
    KwStageSwitch = "__stage_switch",
    KwIntrinsicAsm = "__intrinsic_asm",
    KwElse = "else",
    KwStruct = "struct",
    KwEnum = "enum",
    KwTypedef = "typedef",
}

const _: () = assert!(KINDS.len() <= 128, "a kind must be one byte of UTF-8");

impl Kind {
    #[inline]
    pub fn of_word(word: &[u8]) -> Kind {
        /// A hash table of indices into `KEYWORDS`. It is so sparse that most names meet an empty slot.
        static SLOTS: [u8; SLOT_COUNT] = {
            let (mut slots, mut index) = ([u8::MAX; SLOT_COUNT], 0);
            while index < KEYWORDS.len() {
                let mut slot = first_slot(KEYWORDS[index].0.as_bytes());
                while slots[slot] != u8::MAX {
                    slot = (slot + 1) % SLOT_COUNT;
                }
                slots[slot] = index as u8;
                index += 1;
            }
            slots
        };
        let slots = (first_slot(word)..).map(|slot| SLOTS[slot % SLOT_COUNT]);
        let mut candidates = slots.map_while(|index| KEYWORDS.get(usize::from(index)));
        candidates.find(|(keyword, _)| keyword.as_bytes() == word).map_or(Kind::Identifier, |&(_, kind)| kind)
    }
}

const SLOT_COUNT: usize = 2048;
const _: () = assert!(KEYWORDS.len() < u8::MAX as usize, "a slot holds one byte");

const fn first_slot(word: &[u8]) -> usize {
    let bytes @ ([first @ last] | [first, .., last]) = word else { return 0 };
    (bytes.len() * 269 + *first as usize * 67 + bytes[bytes.len() / 2] as usize * 13 + *last as usize) % SLOT_COUNT
}

/// A range of kinds.
#[derive(Clone, Copy)]
pub struct Class(pub Kind, pub Kind);

impl Class {
    pub const ASSIGNMENT: Class = Class(Kind::Assign, Kind::ShiftRightAssign);
    pub const LITERAL: Class = Class(Kind::Number, Kind::Boolean);
    pub const NAME: Class = Class(Kind::Identifier, Kind::KwSpirvAsm);
    pub const WORD: Class = Class(Kind::Boolean, Kind::KwTypedef);

    pub fn has(self, kind: Kind) -> bool {
        self.0 <= kind && kind <= self.1
    }
}
