[require(hlsl)] [require(glsl, fragment)] void elsewhere() {}
[require(spirv, fragment)] void drawing() {}
[require(hlsl)] [require(spirv_1_3)] void here() {}
interface IShape {}

[shader("compute")] [numthreads(1, 1, 1)]
void first() // error: uses `elsewhere`, which cannot be used on the spirv target
{
    here();
    elsewhere();
}

[shader("vertex")]
void second() // error: uses `drawing`, which cannot be used in the vertex stage
{
    drawing();
}

[shader("fragment")]
void third(IShape shape : SHAPE) {} // error: can pass between stages
