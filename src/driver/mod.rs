//! Options, file loading and the pipeline.
