// What a vertex shader gives, with GLSL's own variables declared again.
#version 450
layout(location = 0) in vec4 place;
layout(location = 1) out Surface { vec2 uv; flat int which; } surface;
out gl_PerVertex { vec4 gl_Position; float gl_PointSize; float gl_ClipDistance[2]; };
layout(binding = 0) uniform sampler2D heights;
layout(buffer_reference) buffer Shifts;
layout(push_constant) uniform Push { Shifts shifts; };
layout(buffer_reference, buffer_reference_align = 16) buffer Shifts { vec4 by[]; };

void main()
{
    gl_Position = place + shifts.by[gl_VertexIndex] + texture(heights, place.xy);
    gl_PointSize = 2.0;
    for (int i = 0; i < 2; i++)
        gl_ClipDistance[i] = place[i];
    surface.uv = place.st;
    surface.which = gl_VertexIndex + gl_InstanceIndex;
}
