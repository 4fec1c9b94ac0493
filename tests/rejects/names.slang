struct Vertex { float3 position; private int id; }
namespace left { int pick() { return 1; } }
namespace right { int pick() { return 2; } }
type_param Material;
Material surface; // error: not supported: `Material` is a global generic parameter
struct Twice {}
struct Twice {} // error: `Twice` is already defined
int same(int a) { return a; }
int same(int b) { return b; } // error: `same` is already defined
static const int circular = circular + 1; // error: in terms of itself

void lookUp(Vertex vertex)
{
    float3 a = vertex.postion; // error: no field `postion`; did you mean `position`?
    float b = normalise(vertex.position).x; // error: unknown name `normalise`; did you mean `normalize`?
    int c = vertex.id; // error: `id` is private
    int c = 0; // error: already declared in this scope
    float d = vertex.position.w; // error: `float3` has no member `w`
    float e = Vertex.position.x; // error: `position` is not static
    same f; // error: expected a type, but this is the function `same`
    int g = Vertex; // error: expected a value, but this is the type `Vertex`
    using namespace left;
    using namespace right;
    pick(); // error: is ambiguous
}
