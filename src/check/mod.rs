//! Names, types, generics, overloads and constants.
