//! The printer that the C-like targets share.
