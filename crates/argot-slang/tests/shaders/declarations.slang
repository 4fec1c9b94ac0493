// Declarations, generics, attributes and interface values.
[__AttributeUsage(_AttributeTargets.Var)] struct SliderAttribute { string label; float most; int steps; }
[__AttributeUsage(_AttributeTargets.Function)] struct PassAttribute { bool late; }
interface ICurve { float at(float x); }
namespace shapes
{
    struct Line : ICurve
    {
        [Slider("Slope", 2, 10)] float slope;
        static const int order = 1;
        float at(float x) { return x; }
    }
    enum Side { Left, Right = 4 }
}
struct Row<T : ICurve, let N : int> { T curves[N]; [mutating] void set(int index, T curve) {} }
struct Node { float4 weight; Node* next; }
typealias Two = Row<shapes::Line, 2>;
static const int limit = 3 + 4;
[Pass(true)] float pick<T : ICurve>(T curve, inout float x, out int steps, float bias = 0.5) { steps = 0; return x; }

ParameterBlock<Two> rows;
// find: Row<shapes::Line, 3>
// find: shapes.Side
// find: ICurve
// find: Absent
// find: float3[2]
