//! Runs a wave's threads in vector lanes.
