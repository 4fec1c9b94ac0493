enum Failure { Bad }
enum Other { Worse }
int risky() throws Failure { throw Other.Worse; } // error: this function throws `Failure`
int safe() { return 1; }

void careless()
{
    risky(); // error: its call needs a `try`
    try risky(); // error: nothing catches this `Failure`
    try safe(); // error: `try` belongs before a call of a function that throws
    do { throw Failure.Bad; } catch (error: Other) {} // error: nothing catches this `Failure`
    do { try risky(); } catch (error: Failure) { error = Failure.Bad; } // error: `error` is constant
}

void misplaced() throws Failure
{
    defer { try risky(); } // error: cannot leave a deferred statement
    for (int i = 0; i < 2; i += try risky()) {} // error: from the step of a `for`
}

interface ISafe { int get(); }
struct Unsafe : ISafe { int get() throws Failure { return 1; } } // error: does not conform to `ISafe`
