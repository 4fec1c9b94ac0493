//! The stack that recursive phases run on.

/// Enough for every phase at the nesting limits, unoptimised. Only the pages that are touched cost anything.
#[cfg(not(target_family = "wasm"))]
const STACK_BYTES: usize = 256 << 20;

/// Moves to the thread's deep stack, unless it is there already. The stack is kept, since mapping one and touching its
/// pages takes a tenth of a small compilation.
#[cfg(not(target_family = "wasm"))]
pub fn with_deep_stack<R>(work: impl FnOnce() -> R) -> R {
    use corosensei::stack::DefaultStack;
    use std::cell::RefCell;

    thread_local! {
        static STACK: RefCell<DefaultStack> = DefaultStack::new(STACK_BYTES).expect("there is room for a stack").into();
    }
    STACK.with(|stack| match stack.try_borrow_mut() {
        Ok(mut stack) => corosensei::on_stack(&mut *stack, work),
        Err(_) => work(),
    })
}

/// For pest, which asks `stacker` how much stack is left. That knows only the stacks that it has made.
#[cfg(not(target_family = "wasm"))]
pub fn with_measured_stack<R>(work: impl FnOnce() -> R) -> R {
    stacker::grow(STACK_BYTES, work)
}

/// WebAssembly's stack is the engine's, which traps at its end.
#[cfg(target_family = "wasm")]
pub fn with_deep_stack<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[cfg(target_family = "wasm")]
pub use with_deep_stack as with_measured_stack;
