//! Every warning. `docs/language.md` lists them for users.

/// Its value is the number that `-Wno-N` names: slangc's where it has the same warning, and else from 90001 on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Warning {
    /// An undefined name in `#if`.
    UndefinedInCondition = 15205,
    /// A macro that is defined again.
    MacroRedefined = 15400,
    /// An unknown `#pragma`.
    UnknownPragma = 15601,
    /// `#warning`.
    Requested = 15901,
    /// An implicit conversion that may lose information.
    LossyConversion = 30081,
    /// An unknown attribute.
    UnknownAttribute = 31000,
    /// A use of something `[deprecated]`.
    Deprecated = 31200,
    /// An initial value on a shader parameter.
    UnusedInitialValue = 31225,
    /// `-stage` overriding `[shader("...")]`.
    StageOverridden = 38006,
    /// Two parameters at one binding.
    BindingsOverlap = 39001,
    /// A combined sampler's `register` on Vulkan.
    RegisterIgnored = 39013,
    /// A space without a register on Vulkan.
    SpaceIgnored = 39029,
    /// A binding on plain data, on a field, or on an entry point's parameter.
    BindingIgnored = 39071,
    /// A function that may end without a value.
    MissingReturn = 41010,
    /// Code that needs more than the profile has.
    ProfileExceeded = 41012,
    /// A variable read before it has a value.
    Uninitialized = 41016,
    /// A shift by the whole width or more.
    LongShift = 41030,
    /// A `[__readNone]` function that has effects.
    BrokenReadNone = 90001,
    /// A system value that the stage does not have.
    SystemValueAbsent = 90003,
    /// An attribute, a modifier or a call that has no effect where it stands.
    AttributeIgnored = 90004,
    /// What `-report-checkpoint-intermediates` asks for.
    Checkpoints = 90016,
    /// A derivative is lost in one of the ways that slangc lets pass.
    DerivativeLost = 90017,
    /// A `[MaxIters]` that a backward derivative cannot do without.
    IterationsLimited = 90018,
}

impl From<Warning> for u32 {
    fn from(warning: Warning) -> u32 {
        warning as u32
    }
}
