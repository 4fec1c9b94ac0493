// Payloads, attributes and a ray query.
#version 460
layout(binding = 0) uniform accelerationStructureEXT scene;
layout(location = 0) rayPayloadInEXT vec3 light;
layout(location = 2) rayPayloadEXT bool isShadowed;
layout(location = 2) callableDataEXT vec3 tint;
hitAttributeEXT vec2 weights;

void main()
{
    vec3 origin = gl_ObjectToWorldEXT * vec4(weights, gl_HitTEXT, 1.0);
    isShadowed = true;
    traceRayEXT(scene, gl_RayFlagsOpaqueEXT, 0xff, 0, 0, 1, origin, 0.01, gl_WorldRayDirectionEXT, 9.0, 2);
    executeCallableEXT(gl_InstanceID + gl_PrimitiveID, 2);
    rayQueryEXT query;
    rayQueryInitializeEXT(query, scene, gl_RayFlagsNoneEXT, 0xff, origin, 0.01, tint, 9.0);
    while (rayQueryProceedEXT(query))
        rayQueryConfirmIntersectionEXT(query);
    light = isShadowed ? vec3(0) : tint * rayQueryGetIntersectionTEXT(query, true);
}
