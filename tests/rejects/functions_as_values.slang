int over(int x) { return x; }
int over(float x) { return 1; }
int apply(IFunc<int, int> f) { return f(1); }

void lambdas(int n)
{
    let write = () => { n = 1; }; // error: the lambda has only a copy of `n`
    let mixed = (int a) => {
        if (a > 0)
            return 1;
        return 2.0; // error: this lambda returns `int`, not `float`
    };
    RayQuery<0> query;
    let stop = () => { query.Abort(); }; // error: cannot be copied
    let list = () => { return { 1, 2 }; }; // error: does not say what type the lambda returns
    for (;;)
    {
        let leave = () => { break; }; // error: `break` belongs inside a loop
    }
    apply(over); // error: this is the function `over`
    apply((float x) => 1); // error: argument 1 must be `IFunc<int, int>`
}

Ref<int> temporary(int n) { return n + 1; } // error: a reference must name a variable
