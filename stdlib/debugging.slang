// Looking inside a running shader.

__intrinsic_op("printf") void printf(String format, __Rest values);

// The device's clock, as a low and a high word.
[__requires(spirv, "SPV_KHR_shader_clock")] [__requires(spirv, "ShaderClockKHR")]
[__requires(glsl, "GL_EXT_shader_realtime_clock")]
__target_intrinsic(spirv, "OpReadClockKHR const(1)") __target_intrinsic(glsl, "clockRealtime2x32EXT()")
uint2 getRealtimeClock();

[ForceInline] uint getRealtimeClockLow() { return getRealtimeClock().x; }
