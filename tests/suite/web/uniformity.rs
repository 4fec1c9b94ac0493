//! Barriers under branches. Dawn judges each output; `tests/programs/waves` has the values.

use super::assert_refused;
use crate::support::compile_text;

const DECLARATIONS: &str = "groupshared uint count; static uint kept; void wait() { GroupMemoryBarrierWithGroupSync(); }
    uint twice(uint x) { return x * 2; } void set(out uint to, uint x) { to = x; } void waitIf(uint x) { if (x > 0) wait(); }";

/// Whether one thread has to decide for the rest.
fn is_broadcast(statements: &str) -> bool {
    let entry = "[numthreads(4, 1, 1)] void main(uint i : SV_GroupIndex, uint group : SV_GroupID)";
    let source = format!("RWStructuredBuffer<uint> b; {DECLARATIONS} {entry} {{ {statements} }}");
    compile_text(&source, &["-target", "wgsl"]).contains("decision")
}

#[test]
fn what_is_uniform_in_the_source_needs_no_help() {
    assert!(!is_broadcast(
        "kept = group; b[i] = twice(i); if (twice(kept) > 1) wait();
        uint x; set(x, group); waitIf(x);
        for (uint n = 0; n < 9; n++) { if (n > i) break; b[n] = i; } wait();
        do { wait(); if (i > 1) { b[2] = i; if (b[i] > 0) break; b[4] = i; } b[3] = i; } while (false); wait();
        switch (group) { case 0: b[0] = i; case 1: wait(); }
        if (workgroupUniformLoad(count) > 0) wait();"
    ));
}

#[test]
fn a_condition_from_writable_memory_is_shared() {
    assert!(is_broadcast(
        "while (count > 0) { wait(); if (b[group] == 1) continue; wait(); }
        switch (b[0]) { case 1: wait(); break; }
        kept = count; waitIf(kept);
        if (b[1] == 0) return; wait();"
    ));
}

#[test]
fn a_barrier_that_only_some_threads_reach_is_refused() {
    let statements = [
        "if (i > 0) wait();",
        "if (i > 0) return; wait();",
        "waitIf(twice(i));",
        "uint x = 0; if (i > 0) set(x, 1); waitIf(x);",
        "if (i > 0) kept = 1; waitIf(kept);",
        "for (uint n = 0; n < 4; n++) { wait(); if (n == i) continue; b[n] = 1; }",
        "waitIf(b[i]);",
    ];
    for statement in statements {
        assert_refused("wgsl", DECLARATIONS, statement, 4, "every thread of the group must reach this barrier");
    }
}
