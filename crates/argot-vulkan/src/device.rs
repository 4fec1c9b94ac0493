//! Opens a device with every feature that a shader could ask for, and submits work to it.

use std::cell::RefCell;
use std::ffi::{CStr, c_char};

use ash::{ext, khr, nv, vk};

use super::{Abilities, Result};

type Destructor = Box<dyn FnOnce(&ash::Device) + Send>;

pub struct Gpu {
    pub instance: ash::Instance,
    pub physical: vk::PhysicalDevice,
    pub device: ash::Device,
    pub abilities: Abilities,
    queue: vk::Queue,
    commands: vk::CommandPool,
    destructors: RefCell<Vec<Destructor>>,
    /// Keeps the loader in memory.
    _entry: ash::Entry,
}

/// Enabled where the device has them. Those that come with features are in `create_device`.
const PLAIN_EXTENSIONS: &[&CStr] = &[
    khr::deferred_host_operations::NAME,
    nv::ray_tracing::NAME,
    nv::shader_subgroup_partitioned::NAME,
    ext::shader_stencil_export::NAME,
];

impl Gpu {
    /// Opens the most capable Vulkan 1.3 device.
    pub fn open() -> Result<Self> {
        // SAFETY: the system's Vulkan loader is trusted.
        let entry = unsafe { ash::Entry::load() }.map_err(|error| format!("cannot load Vulkan: {error}"))?;
        Self::open_with(entry, vk::InstanceCreateInfo::default())
    }

    /// `info` may ask for layers and instance extensions.
    pub fn open_with(entry: ash::Entry, info: vk::InstanceCreateInfo) -> Result<Self> {
        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
        // SAFETY: each create info outlives its call, and each handle comes from this instance.
        unsafe {
            let instance = entry
                .create_instance(&info.application_info(&application), None)
                .map_err(|error| format!("cannot start Vulkan: {error}"))?;
            let (physical, family, (device, abilities)) = choose_device(&instance)
                .and_then(|(physical, family)| Ok((physical, family, create_device(&instance, physical, family)?)))
                .inspect_err(|_| instance.destroy_instance(None))?;
            let queue = device.get_device_queue(family, 0);
            let (commands, destructors) = Default::default();
            let mut gpu = Gpu { instance, physical, device, abilities, queue, commands, destructors, _entry: entry };
            let pool = vk::CommandPoolCreateInfo::default().queue_family_index(family);
            gpu.commands = gpu.own(gpu.device.create_command_pool(&pool, None)?, ash::Device::destroy_command_pool);
            Ok(gpu)
        }
    }

    pub fn properties(&self) -> vk::PhysicalDeviceProperties {
        // SAFETY: the device belongs to the instance.
        unsafe { self.instance.get_physical_device_properties(self.physical) }
    }

    pub fn format_properties(&self, format: vk::Format) -> vk::FormatProperties {
        // SAFETY: the device belongs to the instance.
        unsafe { self.instance.get_physical_device_format_properties(self.physical, format) }
    }

    /// The kinds of subgroup operation that the device has.
    pub fn wave_operations(&self) -> vk::SubgroupFeatureFlags {
        let mut subgroups = vk::PhysicalDeviceSubgroupProperties::default();
        let mut chain = vk::PhysicalDeviceProperties2::default().push_next(&mut subgroups);
        // SAFETY: the device belongs to the instance.
        unsafe { self.instance.get_physical_device_properties2(self.physical, &mut chain) };
        subgroups.supported_operations
    }

    pub fn name(&self) -> String {
        self.properties().device_name_as_c_str().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Runs `destroy` when the device is closed, after those registered later.
    pub fn on_close(&self, destroy: impl FnOnce(&ash::Device) + Send + 'static) {
        self.destructors.borrow_mut().push(Box::new(destroy));
    }

    /// Takes over a handle that was just created on this device.
    pub fn own<Handle: Copy + Send + 'static>(
        &self,
        handle: Handle,
        destroy: unsafe fn(&ash::Device, Handle, Option<&vk::AllocationCallbacks>),
    ) -> Handle {
        // SAFETY: the device is idle by then, and whatever was built on this handle is gone.
        self.on_close(move |device| unsafe { destroy(device, handle, None) });
        handle
    }

    /// Records commands, runs them and waits. Their writes are then visible to the host and to later commands.
    pub fn submit(&self, record: impl FnOnce(vk::CommandBuffer)) -> Result<()> {
        let device = &self.device;
        let allocation = vk::CommandBufferAllocateInfo::default().command_pool(self.commands).command_buffer_count(1);
        // SAFETY: `Gpu` is not `Sync`, so nothing else uses the pool or the queue.
        unsafe {
            let commands = device.allocate_command_buffers(&allocation)?;
            device.begin_command_buffer(commands[0], &Default::default())?;
            record(commands[0]);
            self.barrier(commands[0]);
            device.end_command_buffer(commands[0])?;
            device.queue_submit(
                self.queue,
                &[vk::SubmitInfo::default().command_buffers(&commands)],
                vk::Fence::null(),
            )?;
            device.queue_wait_idle(self.queue)?;
            device.free_command_buffers(self.commands, &commands);
        }
        Ok(())
    }

    /// Orders everything before against everything after.
    pub fn barrier(&self, commands: vk::CommandBuffer) {
        use vk::{AccessFlags2 as Access, PipelineStageFlags2 as Stage};
        let barrier = [vk::MemoryBarrier2::default()
            .src_stage_mask(Stage::ALL_COMMANDS)
            .src_access_mask(Access::MEMORY_WRITE)
            .dst_stage_mask(Stage::ALL_COMMANDS | Stage::HOST)
            .dst_access_mask(Access::MEMORY_READ | Access::MEMORY_WRITE | Access::HOST_READ)];
        // SAFETY: `commands` is being recorded.
        unsafe { self.device.cmd_pipeline_barrier2(commands, &vk::DependencyInfo::default().memory_barriers(&barrier)) }
    }
}

impl Drop for Gpu {
    fn drop(&mut self) {
        for destroy in self.destructors.take().into_iter().rev() {
            destroy(&self.device);
        }
        // SAFETY: every submission was waited for, and every child object is gone.
        unsafe {
            self.device.destroy_device(None);
            self.instance.destroy_instance(None);
        }
    }
}

/// The device, and its queue family that can do the most.
fn choose_device(instance: &ash::Instance) -> Result<(vk::PhysicalDevice, u32)> {
    use vk::PhysicalDeviceType as Kind;
    let mut candidates = Vec::new();
    // SAFETY: queries on a live instance.
    unsafe {
        for physical in instance.enumerate_physical_devices().unwrap_or_default() {
            let properties = instance.get_physical_device_properties(physical);
            let rank =
                [Kind::INTEGRATED_GPU, Kind::DISCRETE_GPU].iter().position(|&kind| kind == properties.device_type);
            for (family, queues) in (0..).zip(instance.get_physical_device_queue_family_properties(physical)) {
                if properties.api_version >= vk::API_VERSION_1_3 && queues.queue_flags.contains(vk::QueueFlags::COMPUTE)
                {
                    candidates
                        .push(((rank, queues.queue_flags.contains(vk::QueueFlags::GRAPHICS)), (physical, family)));
                }
            }
        }
    }
    let best = candidates.into_iter().rev().max_by_key(|&(merit, _)| merit);
    Ok(best.ok_or("found no device with Vulkan 1.3")?.1)
}

fn create_device(
    instance: &ash::Instance,
    physical: vk::PhysicalDevice,
    family: u32,
) -> Result<(ash::Device, Abilities)> {
    // SAFETY: the device belongs to the instance.
    let offered = unsafe { instance.enumerate_device_extension_properties(physical) }?;
    let is_offered = |name: &CStr| offered.iter().any(|extension| extension.extension_name_as_c_str() == Ok(name));
    let mut extensions: Vec<*const c_char> =
        PLAIN_EXTENSIONS.iter().filter(|name| is_offered(name)).map(|name| name.as_ptr()).collect();

    let mut abilities = Abilities::default();
    let names = offered.iter().filter_map(|extension| extension.extension_name_as_c_str().ok());
    abilities.extensions.extend(names.map(|name| name.to_string_lossy().into_owned()));
    // SAFETY: the device belongs to the instance.
    let core = unsafe { instance.get_physical_device_features(physical) };
    abilities.add_features(&core);
    let mut features = vk::PhysicalDeviceFeatures2::default().features(core);
    // Whatever the device says that it has is then asked for.
    macro_rules! where_offered {
        ($($($extension:path)? => $features:ident,)*) => {$(
            let (mut extra, needed): (_, &[&CStr]) = (vk::$features::default(), &[$($extension)?]);
            if needed.iter().all(|name| is_offered(name)) {
                let mut query = vk::PhysicalDeviceFeatures2::default().push_next(&mut extra);
                // SAFETY: the device belongs to the instance, and knows this struct.
                unsafe { instance.get_physical_device_features2(physical, &mut query) };
                abilities.add_features(&extra);
                extensions.extend(needed.iter().map(|name| name.as_ptr()));
                features = features.push_next(&mut extra);
            }
        )*};
    }
    where_offered! {
        => PhysicalDeviceVulkan11Features,
        => PhysicalDeviceVulkan12Features,
        => PhysicalDeviceVulkan13Features,
        ext::mesh_shader::NAME => PhysicalDeviceMeshShaderFeaturesEXT,
        ext::robustness2::NAME => PhysicalDeviceRobustness2FeaturesEXT,
        ext::shader_atomic_float::NAME => PhysicalDeviceShaderAtomicFloatFeaturesEXT,
        ext::shader_atomic_float2::NAME => PhysicalDeviceShaderAtomicFloat2FeaturesEXT,
        ext::shader_image_atomic_int64::NAME => PhysicalDeviceShaderImageAtomicInt64FeaturesEXT,
        khr::acceleration_structure::NAME => PhysicalDeviceAccelerationStructureFeaturesKHR,
        khr::fragment_shader_barycentric::NAME => PhysicalDeviceFragmentShaderBarycentricFeaturesKHR,
        khr::fragment_shading_rate::NAME => PhysicalDeviceFragmentShadingRateFeaturesKHR,
        khr::ray_query::NAME => PhysicalDeviceRayQueryFeaturesKHR,
        khr::ray_tracing_pipeline::NAME => PhysicalDeviceRayTracingPipelineFeaturesKHR,
        khr::ray_tracing_position_fetch::NAME => PhysicalDeviceRayTracingPositionFetchFeaturesKHR,
        khr::shader_clock::NAME => PhysicalDeviceShaderClockFeaturesKHR,
        khr::shader_maximal_reconvergence::NAME => PhysicalDeviceShaderMaximalReconvergenceFeaturesKHR,
        khr::shader_quad_control::NAME => PhysicalDeviceShaderQuadControlFeaturesKHR,
        khr::shader_subgroup_rotate::NAME => PhysicalDeviceShaderSubgroupRotateFeaturesKHR,
        nv::compute_shader_derivatives::NAME => PhysicalDeviceComputeShaderDerivativesFeaturesNV,
    }

    let queues = [vk::DeviceQueueCreateInfo::default().queue_family_index(family).queue_priorities(&[1.0])];
    let info = vk::DeviceCreateInfo::default().queue_create_infos(&queues).enabled_extension_names(&extensions);
    // SAFETY: the create info and its chain outlive the call.
    Ok((unsafe { instance.create_device(physical, &info.push_next(&mut features), None) }?, abilities))
}
