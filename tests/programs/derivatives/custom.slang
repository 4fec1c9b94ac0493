// Custom derivatives in both spellings, substitutes, what stops a derivative, and derivatives behind a handle.
// input: 3 0 0
// expect: 10 20  6  3 3  0  6 2

RWStructuredBuffer<float> inputBuffer;
RWStructuredBuffer<float> outputBuffer;

[ForwardDerivative(opaque_forward)] float opaque(float x) { return x; }
DifferentialPair<float> opaque_forward(DifferentialPair<float> x) { return diffPair(x.p, 10 * x.d); }
[BackwardDerivativeOf(opaque)] void opaque_backward(inout DifferentialPair<float> x, float d) { x = diffPair(x.p, 20 * d); }

[Differentiable] float smooth(float x) { return x * x; }
[PrimalSubstitute(smooth)] float rough(float x) { return floor(x * x); }

float plain(float x) { return x; }
[TreatAsDifferentiable] float constant(float x) { return x; }

[Differentiable] float through_opaque(float x) { return opaque(x); }
[Differentiable] float through_rough(float x) { return rough(x); }
[Differentiable] float detached(float x) { return x * detach(x); }
[Differentiable] float excused(float x) { return x * no_diff plain(x); }
[Differentiable] float treated(float x) { return constant(x); }

struct Cell : IDifferentiablePtrType
{
    typealias Differential = Cell;
    uint index;
}

[BackwardDerivative(load_backward)] float load(Cell cell) { return inputBuffer[cell.index]; }
void load_backward(DifferentialPtrPair<Cell> cell, float d) { inputBuffer[cell.d.index] += d; }
[Differentiable] float squared(Cell cell) { let x = load(cell); return x * x; }

[Differentiable] float slope(float x) { return fwd_diff(smooth)(diffPair(x, 1.0)).d; }

#define BACKWARD(f) bwd_diff(f)(x, 1.0); outputBuffer[at++] = x.d;

[numthreads(1, 1, 1)]
void computeMain()
{
    var x = diffPair(inputBuffer[0], 1.0);
    int at = 0;
    outputBuffer[at++] = fwd_diff(through_opaque)(x).d;
    BACKWARD(through_opaque)
    BACKWARD(through_rough)
    BACKWARD(detached)
    BACKWARD(excused)
    BACKWARD(treated)
    bwd_diff(squared)(DifferentialPtrPair<Cell>(Cell(0), Cell(1)), 1.0);
    outputBuffer[at++] = inputBuffer[1];
    BACKWARD(slope)
}
