// As in slangc, a pointer is a push constant and takes no location, unless it names one.
//   in f32x4 Location 0
//   out f32x4 Position

[shader("vertex")]
float4 main(float4* offsets, float4 position) : SV_Position { return position + *offsets; }
