//! Gives a module the interface that a GPU target needs.
