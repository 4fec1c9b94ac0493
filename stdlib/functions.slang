// What can be called: lambdas, functions passed by name, and structs with an `operator()`.

interface IMutatingFunc<R, each P>
{
    [mutating] R operator()(expand each P args);
}

// `functype (A, B) -> R` is `IFunc<R, A, B>`.
interface IFunc<R, each P> : IMutatingFunc<R, P>
{
    R operator()(expand each P args);
}

interface IDifferentiableMutatingFunc<R : IDifferentiable, each P : IDifferentiable> : IMutatingFunc<R, P>
{
    [Differentiable] [mutating] R operator()(expand each P args);
}

interface IDifferentiableFunc<R : IDifferentiable, each P : IDifferentiable>
    : IFunc<R, P>, IDifferentiableMutatingFunc<R, P>
{
    [Differentiable] R operator()(expand each P args);
}
