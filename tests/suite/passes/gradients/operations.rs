//! The types and the operations of random differentiable programs, each with its spelling and its value.

use Ty::{Array, Float, Matrix, Record, Vector};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ty {
    Int,
    Float,
    Vector,
    Matrix,
    Array,
    Record,
}

impl Ty {
    pub fn name(self) -> &'static str {
        ["int", "float", "float3", "float3x3", "Four", "Record"][self as usize]
    }

    /// How many numbers it holds.
    pub fn width(self) -> usize {
        [1, 1, 3, 9, 4, 6][self as usize]
    }
}

pub const PRELUDE: &str = "
typealias Four = float[4];
struct Record : IDifferentiable { int unused; float a; float3 v; float w[2]; }
[Differentiable] Four four(float a, float3 b) { return { a, b.x, b.y, b.z }; }
[Differentiable] Record record(float a, float3 v, float w) { return { 7, a, v, { w, a } }; }

interface IShape : IDifferentiable { [Differentiable] float at(float x); }
struct Line : IShape { float slope; [Differentiable] float at(float x) { return slope * x; } }
struct Wave : IShape { int peaks; float phase; [Differentiable] float at(float x) { return sin(peaks * x + phase); } }
[Differentiable] IShape shape(float a) { if (a < 0.3) return Line(a); return Wave(2, a); }

[ForwardDerivative(hill_forward)] [BackwardDerivative(hill_backward)] float hill(float x) { return exp(-x * x); }
DifferentialPair<float> hill_forward(DifferentialPair<float> x) { return { hill(x.p), -2 * x.p * hill(x.p) * x.d }; }
void hill_backward(inout DifferentialPair<float> x, float d) { x = diffPair(x.p, -2 * x.p * hill(x.p) * d); }

int tick() { return ++ticks; }
";

/// The spelling, in which `@` stands for each argument in turn; the types; the value from all the arguments' numbers.
pub type Operation = (&'static str, &'static [Ty], Ty, fn(&[f64]) -> Vec<f64>);

fn dot(a: &[f64], b: &[f64]) -> f64 {
    (0..3).map(|i| a[i] * b[i]).sum()
}

fn cross(a: &[f64], b: &[f64]) -> Vec<f64> {
    each(3, |i| a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3])
}

fn each(count: usize, part: impl Fn(usize) -> f64) -> Vec<f64> {
    (0..count).map(part).collect()
}

fn smoothstep(t: f64) -> f64 {
    t.clamp(0.0, 1.0).powi(2) * (3.0 - 2.0 * t.clamp(0.0, 1.0))
}

pub const OPERATIONS: &[Operation] = &[
    ("(@ + @)", &[Float, Float], Float, |x| vec![x[0] + x[1]]),
    ("(@ - @)", &[Float, Float], Float, |x| vec![x[0] - x[1]]),
    ("(@ * @)", &[Float, Float], Float, |x| vec![x[0] * x[1]]),
    ("(-(@) * @)", &[Float, Float], Float, |x| vec![-x[0] * x[1]]),
    ("(@ / (2 + cos(@)))", &[Float, Float], Float, |x| vec![x[0] / (2.0 + x[1].cos())]),
    ("sin(@)", &[Float], Float, |x| vec![x[0].sin()]),
    ("tan(sin(@))", &[Float], Float, |x| vec![x[0].sin().tan()]),
    ("tanh(sin(@))", &[Float], Float, |x| vec![x[0].sin().tanh()]),
    ("exp(cos(@))", &[Float], Float, |x| vec![x[0].cos().exp()]),
    ("log2(2 + sin(@))", &[Float], Float, |x| vec![(2.0 + x[0].sin()).log2()]),
    ("sqrt(1 + abs(@))", &[Float], Float, |x| vec![(1.0 + x[0].abs()).sqrt()]),
    ("rsqrt(2 + sin(@))", &[Float], Float, |x| vec![(2.0 + x[0].sin()).powf(-0.5)]),
    ("pow(2 + sin(@), cos(@))", &[Float, Float], Float, |x| vec![(2.0 + x[0].sin()).powf(x[1].cos())]),
    ("min(@, @)", &[Float, Float], Float, |x| vec![x[0].min(x[1])]),
    ("max(@, @)", &[Float, Float], Float, |x| vec![x[0].max(x[1])]),
    ("saturate(@)", &[Float], Float, |x| vec![x[0].clamp(0.0, 1.0)]),
    ("frac(@ + 0.017)", &[Float], Float, |x| vec![(x[0] + 0.017).rem_euclid(1.0)]),
    ("lerp(@, @, @)", &[Float, Float, Float], Float, |x| vec![x[0] + (x[1] - x[0]) * x[2]]),
    ("smoothstep(sin(@) - 2, 1.5, @)", &[Float, Float], Float, |x| {
        vec![smoothstep((x[1] - x[0].sin() + 2.0) / (3.5 - x[0].sin()))]
    }),
    ("hill(@)", &[Float], Float, |x| vec![(-x[0] * x[0]).exp()]),
    ("shape(@).at(@)", &[Float, Float], Float, |x| {
        vec![if x[0] < 0.3 { x[0] * x[1] } else { (2.0 * x[1] + x[0]).sin() }]
    }),
    ("dot(@, @)", &[Vector, Vector], Float, |x| vec![dot(x, &x[3..])]),
    ("length(@ + 0.013)", &[Vector], Float, |x| vec![each(3, |i| (x[i] + 0.013).powi(2)).iter().sum::<f64>().sqrt()]),
    ("(@).y", &[Vector], Float, |x| vec![x[1]]),
    ("(@).a", &[Record], Float, |x| vec![x[0]]),
    ("(@)[2]", &[Array], Float, |x| vec![x[2]]),
    ("(@)[2][0]", &[Matrix], Float, |x| vec![x[6]]),
    ("float3(@, @, @)", &[Float, Float, Float], Vector, |x| x.to_vec()),
    ("float3((@).zz, @)", &[Vector, Float], Vector, |x| vec![x[2], x[2], x[3]]),
    ("(@ * @)", &[Vector, Float], Vector, |x| each(3, |i| x[i] * x[3])),
    ("(@ * @)", &[Vector, Vector], Vector, |x| each(3, |i| x[i] * x[i + 3])),
    ("(@ - @)", &[Vector, Vector], Vector, |x| each(3, |i| x[i] - x[i + 3])),
    ("cos(@)", &[Vector], Vector, |x| each(3, |i| x[i].cos())),
    ("clamp(@, -0.77, 0.63)", &[Vector], Vector, |x| each(3, |i| x[i].clamp(-0.77, 0.63))),
    ("cross(@, @)", &[Vector, Vector], Vector, |x| cross(x, &x[3..])),
    ("normalize(@ + 0.013)", &[Vector], Vector, |x| {
        let moved = each(3, |i| x[i] + 0.013);
        each(3, |i| moved[i] / dot(&moved, &moved).sqrt())
    }),
    ("mul(@, @)", &[Matrix, Vector], Vector, |x| each(3, |i| dot(&x[3 * i..], &x[9..]))),
    ("mul(@, @)", &[Vector, Matrix], Vector, |x| each(3, |i| dot(x, &[x[3 + i], x[6 + i], x[9 + i]]))),
    ("float3x3(@, @, @)", &[Vector, Vector, Vector], Matrix, |x| x.to_vec()),
    ("transpose(@)", &[Matrix], Matrix, |x| each(9, |i| x[i % 3 * 3 + i / 3])),
    ("(@ * @)", &[Matrix, Float], Matrix, |x| each(9, |i| x[i] * x[9])),
    ("mul(@, @)", &[Matrix, Matrix], Matrix, |x| {
        each(9, |i| dot(&x[i / 3 * 3..], &[x[9 + i % 3], x[12 + i % 3], x[15 + i % 3]]))
    }),
    ("four(@, @)", &[Float, Vector], Array, |x| x.to_vec()),
    ("record(@, @, @)", &[Float, Vector, Float], Record, |x| [x, &x[..1]].concat()),
];

/// What a loop with many iterations does to a number, so that its derivative neither dies nor explodes.
pub const NUDGES: &[Operation] = &[
    ("@ += 0.02 * sin(@);", &[Float, Float], Float, |x| vec![x[0] + 0.02 * x[1].sin()]),
    ("@ *= 1 + 0.02 * cos(@);", &[Float, Float], Float, |x| vec![x[0] * (1.0 + 0.02 * x[1].cos())]),
    ("@ -= 0.02 * cos(@);", &[Vector, Vector], Vector, |x| each(3, |i| x[i] - 0.02 * x[i + 3].cos())),
];

/// Adds up every part of a value, each with a weight of its own.
pub const SUMS: &[Operation] = &[
    ("@ + 0.7 * @", &[Float, Float], Float, |x| vec![x[0] + 0.7 * x[1]]),
    ("@ + dot(@, float3(0.3, -0.5, 0.9))", &[Float, Vector], Float, |x| vec![x[0] + dot(&x[1..], &[0.3, -0.5, 0.9])]),
];
