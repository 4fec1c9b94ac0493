//! What tests ask of a device: that it has an extension, what the validation layer says, and skipping without either.

use std::ffi::{CStr, c_void};
use std::io::Write;
use std::sync::{Arc, Mutex};

use ash::{ext, vk};

use crate::{Gpu, Result};

/// The validation layer's warnings and errors.
#[derive(Clone, Default)]
pub struct Complaints(Arc<Mutex<Vec<String>>>);

impl Complaints {
    /// Those made since the last call.
    pub fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock().unwrap())
    }
}

impl Gpu {
    /// Fails with a message unless the device has this extension, which it has then enabled.
    pub fn require(&self, name: &CStr) -> Result<()> {
        // SAFETY: the device belongs to the instance.
        let offered = unsafe { self.instance.enumerate_device_extension_properties(self.physical) }?;
        let is_offered = offered.iter().any(|extension| extension.extension_name_as_c_str() == Ok(name));
        if is_offered { Ok(()) } else { Err(format!("{} lacks {}", self.name(), name.to_string_lossy()).into()) }
    }

    pub fn open_validated() -> Result<(Gpu, Complaints)> {
        use vk::{DebugUtilsMessageSeverityFlagsEXT as Severity, DebugUtilsMessageTypeFlagsEXT as Topic};
        let (layers, extensions) = ([c"VK_LAYER_KHRONOS_validation".as_ptr()], [ext::debug_utils::NAME.as_ptr()]);
        let instance =
            vk::InstanceCreateInfo::default().enabled_layer_names(&layers).enabled_extension_names(&extensions);
        let complaints = Complaints::default();
        let list = complaints.0.clone();
        let messenger = vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(Severity::WARNING | Severity::ERROR)
            .message_type(Topic::VALIDATION)
            .pfn_user_callback(Some(collect))
            .user_data(Arc::as_ptr(&list).cast_mut().cast());
        // SAFETY: the list that the callback writes to is kept until the messenger is destroyed.
        unsafe {
            let entry = ash::Entry::load()?;
            let gpu = Gpu(argot_vulkan::Gpu::open_with(entry.clone(), instance)?);
            let debug = ext::debug_utils::Instance::new(&entry, &gpu.instance);
            let messenger = debug.create_debug_utils_messenger(&messenger, None)?;
            gpu.on_close(move |_| {
                debug.destroy_debug_utils_messenger(messenger, None);
                drop(list);
            });
            Ok((gpu, complaints))
        }
    }
}

unsafe extern "system" fn collect(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT,
    list: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: the layer passes valid data, and `list` is the pointer that `open_validated` gave it.
    let (message, list) = unsafe { ((*data).message_as_c_str(), &*list.cast::<Mutex<Vec<String>>>()) };
    list.lock().unwrap().push(message.unwrap_or_default().to_string_lossy().into_owned());
    vk::FALSE
}

/// Names the running test as skipped, or fails it when `ARGOT_NO_SKIP` is set. The caller then returns.
#[track_caller]
pub fn skip(reason: &str) {
    let thread = std::thread::current();
    let test = thread.name().unwrap_or("a test");
    assert!(std::env::var_os("ARGOT_NO_SKIP").is_none(), "{test} may not be skipped: {reason}");
    // Unlike `eprintln!`, this is shown for a test that passes.
    std::io::stderr().write_all(format!("SKIPPED {test}: {reason}\n").as_bytes()).unwrap();
}
