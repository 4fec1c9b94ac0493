//! Turns what the source declares into what a GPU binds. Run `RESOURCES` and then `VARYINGS`, after library functions
//! are inlined and before the last clean-up; they leave dead code behind. The CPU target runs neither: it keeps
//! `Space::Parameter` and reads offsets from [`crate::layout::bytes`].
//!
//! # After `RESOURCES` (SPIR-V, GLSL, HLSL)
//!
//! - No code refers to `Space::Parameter`, and no entry point has a uniform parameter. Declare only the globals that
//!   reachable code refers to.
//! - Each resource is a global in `Space::Handle` that holds one resource or an array of them (on Vulkan, of one
//!   dimension). It has `Binding` on Vulkan and `Register` on HLSL; or it is a constant buffer with `PushConstant` or
//!   `ShaderRecord` on Vulkan. It keeps `ImageFormat`, `Normalized`, its memory qualifiers, `MatrixOrder`,
//!   `BareFields` and `InputAttachment`. Loose uniforms are the fields of a `BareFields` constant buffer, as are
//!   uniform parameters.
//! - Where the target has descriptor heaps, a global with `Heap` stands for one and has no binding.
//! - Every buffer type names its packing, so `Rules::buffer(target, &buffer)` gives its offsets, push constants too.
//!   Its element is any plain type, not always a struct. No parameter block is left. On Vulkan no append or consume
//!   buffer is left, nor any counter operation; on HLSL no combined texture.
//! - A handle is a `Load` of such a global or of `ElementPointer`s into it, and only buffer, texture and ray operations
//!   and functions without a body take one. An acceleration structure may also be the result of a function without a
//!   body, called just before its use. `NonUniform` is applied directly to each index that needs it, never to the
//!   handle. No variable, struct, parameter, result, `Select` or exit holds one. Ray queries and streams are not
//!   handles.
//! - A function with a body has pointer parameters only in `Space::Function` and `Space::Device` (and for HLSL a mesh
//!   shader's outputs), and returns none but `Space::Device`. Other pointers come from a global in the same function.
//! - Every specialisation constant has `ConstantId(Some(_))`.
//!
//! # After `VARYINGS` (SPIR-V, GLSL; for HLSL the signature and its semantics stay as written)
//!
//! - An entry function has no parameters and no result. `EntryPoint::varyings` lists its outputs, and the inputs that
//!   it has; an input that no code reads need not be declared, nor a `BareFields` output that no code writes.
//! - A varying is a global in `Space::Input` or `Space::Output`. It has `Builtin`, and the type that GLSL gives that
//!   built-in; or `Location`, and is a scalar, a vector, a float matrix or an array of those, without bools or structs.
//!   It may have `Interpolation` (`Flat` is already on a fragment shader's integers and doubles, built-in or not),
//!   `BlendIndex`, `PerPatch`, `PerPrimitive` and `Precise`. A built-in that code reads through `SystemValue` has no
//!   global.
//! - With `Arrayed`, its outermost array has an element for each vertex or primitive (`gl_in[i].gl_Position`), and code
//!   reaches it only through an `ElementPointer`. A `PerVertex` fragment input is such an array of three, and no
//!   `AttributeAtVertex` is left. The first argument of an `InterpolateAt` operation is a `Load` from `Space::Input`.
//! - The entry function has the `Mode`s `depthreplacing`, `depthgreater` and `depthless` as it needs them. A geometry
//!   shader's has `Role` for its input primitive and `OutputTopology` (`point`, `line` or `triangle`); `EmitVertex` and
//!   `EndPrimitive` have no arguments. A mesh shader's has `MaxVertexCount` and `MaxPrimitiveCount`.
//! - A hull shader calls its patch function itself, after a `Barrier::GroupSync`, and has no `PatchFunction` left.
//! - Payloads, hit attributes and callable data are globals in their spaces, listed in `EntryPoint::varyings`.
//!   `DispatchMesh` takes a global in `Space::TaskPayload`.

mod aliases;
pub mod building;
mod coherence;
mod discard;
pub mod flow;
pub mod hit_objects;
pub mod inlining;
mod memory_rules;
mod profile;
mod resources;
mod users;
mod varyings;

pub use discard::leaves_work_for_helpers;
pub use profile::{beyond_profile, needed_shader_model};

use super::Pass;
use crate::ir::{Function, TypeId};

/// Inlines each function that is given two pointers into the same memory. Run it after the first clean-up.
pub const INLINE_ALIASED_CALLS: Pass = Pass { name: "inline-aliased-calls", run: aliases::inline };

/// For every target, before reflection and its own passes.
pub const MARK_USERS: Pass = Pass { name: "mark-users", run: users::mark };

/// For every target, before the first clean-up, which may remove the variables that say so.
pub const MARK_COHERENT: Pass = Pass { name: "mark-coherent", run: |module, _| coherence::mark_sources(module) };

pub const RESOURCES: Pass = Pass { name: "resources", run: resources::legalize };

pub const VARYINGS: Pass = Pass { name: "varyings", run: varyings::legalize };

/// For every target, before its own passes.
pub const CHECK_PROFILE: Pass = Pass { name: "check-profile", run: profile::check };

pub const CHECK_MEMORY_USE: Pass = Pass { name: "check-memory-use", run: memory_rules::check };

fn parameter_types(function: &Function) -> impl Iterator<Item = TypeId> {
    function.params.iter().map(|parameter| function.locals[parameter.local].ty)
}
