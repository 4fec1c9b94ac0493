//! A Vulkan device for one test, watched by the validation layer.

use std::ops::Deref;

use argot_host::{Complaints, Gpu};

use super::skip;

/// Fails the test, at the latest when it is dropped, if the validation layer has complained.
pub struct TestGpu {
    gpu: Gpu,
    complaints: Complaints,
    runs_naga: bool,
}

/// Skips the test if there is no device: `let Some(gpu) = gpu() else { return };`.
#[track_caller]
pub fn gpu() -> Option<TestGpu> {
    if let Ok((gpu, complaints)) = Gpu::open_validated() {
        return Some(TestGpu { gpu, complaints, runs_naga: false });
    }
    let gpu = Gpu::open().inspect_err(|error| skip(&error.to_string())).ok()?;
    skip("the validation layer is not installed, so only values are checked");
    Some(TestGpu { gpu, complaints: Complaints::default(), runs_naga: false })
}

impl TestGpu {
    /// naga gives arrays and structs a layout in every address space, which Vulkan has come to forbid.
    pub fn for_naga(mut self) -> Self {
        self.runs_naga = true;
        self
    }

    #[track_caller]
    pub fn assert_no_complaints(&self) {
        let mut complaints = self.complaints.take();
        complaints.retain(|complaint| !(self.runs_naga && complaint.contains("VUID-StandaloneSpirv-None-10684")));
        assert!(complaints.is_empty(), "the validation layer says:\n{}", complaints.join("\n"));
    }
}

impl Deref for TestGpu {
    type Target = Gpu;

    fn deref(&self) -> &Gpu {
        &self.gpu
    }
}

impl Drop for TestGpu {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.assert_no_complaints();
        }
    }
}
