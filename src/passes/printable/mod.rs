//! Prepares a module for a C-like printer.
