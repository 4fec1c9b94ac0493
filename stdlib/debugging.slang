// Looking inside a running shader.

/// Prints values by a format in C's style.
__intrinsic_op("printf") void printf(String format, __Rest values);

// Stops the device, which hands the host the format and the values.
/// Stops the shader, with a message.
__target_intrinsic(spirv, "OpAbortKHR") void abort(String format);
__target_intrinsic(spirv, "OpAbortKHR") void abort<A>(String format, A a);
__target_intrinsic(spirv, "OpAbortKHR") void abort<A, B>(String format, A a, B b);
__target_intrinsic(spirv, "OpAbortKHR") void abort<A, B, C>(String format, A a, B b, C c);
__target_intrinsic(spirv, "OpAbortKHR") void abort<A, B, C, D>(String format, A a, B b, C c, D d);
__target_intrinsic(spirv, "OpAbortKHR") void abort<A, B, C, D, E>(String format, A a, B b, C c, D d, E e);
__target_intrinsic(spirv, "OpAbortKHR") void abort<A, B, C, D, E, F>(String format, A a, B b, C c, D d, E e, F f);

// The device's clock, as a low and a high word.
/// The device's clock, as low and high halves.
[__requires(spirv, "ShaderClockKHR")] [__requires(glsl, "GL_EXT_shader_realtime_clock")]
__target_intrinsic(spirv, "OpReadClockKHR const(1)") __target_intrinsic(glsl, "clockRealtime2x32EXT()")
__target_intrinsic(cuda, "bit_cast<$TR>(clock64())")
uint2 getRealtimeClock();

/// The low half of the device's clock.
[ForceInline] uint getRealtimeClockLow() { return getRealtimeClock().x; }

// The wave's clock, likewise.
/// The wave's clock, as low and high halves.
[__requires(spirv, "ShaderClockKHR")] [__requires(glsl, "GL_ARB_shader_clock")]
__target_intrinsic(spirv, "OpReadClockKHR const(3)") __target_intrinsic(glsl, "clock2x32ARB()")
uint2 clock2x32ARB();

/// The wave's clock.
[ForceInline] uint64_t clockARB() { return bit_cast<uint64_t>(clock2x32ARB()); }

// Stops a debugger, if one is attached.
/// Pauses here under a debugger.
__target_intrinsic(spirv, "NonSemantic.DebugBreak:1") void debugBreak();
