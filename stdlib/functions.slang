// What can be called: lambdas, functions passed by name, and structs with an `operator()`.

/// Something whose call may change it.
interface IMutatingFunc<R, each P>
{
    [mutating] R operator()(expand each P args);
}

// `functype (A, B) -> R` is `IFunc<R, A, B>`.
/// Something that can be called with these arguments, such as a lambda.
interface IFunc<R, each P> : IMutatingFunc<R, P>
{
    R operator()(expand each P args);
}

/// Something whose call can be differentiated, and may change it.
interface IDifferentiableMutatingFunc<R : IDifferentiable, each P : IDifferentiable> : IMutatingFunc<R, P>
{
    [Differentiable] [mutating] R operator()(expand each P args);
}

/// Something whose call can be differentiated.
interface IDifferentiableFunc<R : IDifferentiable, each P : IDifferentiable>
    : IFunc<R, P>, IDifferentiableMutatingFunc<R, P>
{
    [Differentiable] R operator()(expand each P args);
}
