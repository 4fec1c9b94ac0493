//! C++ for the CPU.
