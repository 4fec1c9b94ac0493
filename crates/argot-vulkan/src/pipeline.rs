//! Shader modules, compute pipelines and dispatch.

use std::ffi::CString;

use ash::vk;

use super::{Gpu, Parameters, Result};

#[derive(Clone, Debug)]
pub struct Shader {
    pub stage: vk::ShaderStageFlags,
    module: vk::ShaderModule,
    entry: CString,
}

#[derive(Clone, Debug)]
pub struct Pipeline {
    pub handle: vk::Pipeline,
    pub kind: vk::PipelineBindPoint,
    pub parameters: Parameters,
}

/// The values of specialisation constants.
pub(crate) struct Constants {
    entries: Vec<vk::SpecializationMapEntry>,
    data: Vec<u8>,
}

impl Constants {
    pub fn new(constants: &[(u32, &[u8])]) -> Self {
        let (mut entries, mut data) = (Vec::new(), Vec::new());
        for &(constant_id, bytes) in constants {
            entries.push(vk::SpecializationMapEntry { constant_id, offset: data.len() as u32, size: bytes.len() });
            data.extend(bytes);
        }
        Constants { entries, data }
    }

    pub fn info(&self) -> vk::SpecializationInfo<'_> {
        vk::SpecializationInfo::default().map_entries(&self.entries).data(&self.data)
    }
}

impl Shader {
    pub fn stage_info(&self) -> vk::PipelineShaderStageCreateInfo<'_> {
        vk::PipelineShaderStageCreateInfo::default().stage(self.stage).module(self.module).name(&self.entry)
    }
}

impl Gpu {
    /// `spirv` must be a valid module: drivers do not check.
    pub fn shader(&self, stage: vk::ShaderStageFlags, spirv: &[u8], entry: &str) -> Result<Shader> {
        let words = ash::util::read_spv(&mut std::io::Cursor::new(spirv))?;
        // SAFETY: the words outlive the call.
        let module =
            unsafe { self.device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(&words), None) }?;
        Ok(Shader { stage, module: self.own(module, ash::Device::destroy_shader_module), entry: CString::new(entry)? })
    }

    /// `constants` gives specialisation constants by id, each with its bytes.
    pub fn compute_pipeline(
        &self,
        shader: &Shader,
        parameters: Parameters,
        constants: &[(u32, &[u8])],
    ) -> Result<Pipeline> {
        let constants = Constants::new(constants);
        let specialization = constants.info();
        let stage = shader.stage_info().specialization_info(&specialization);
        let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(parameters.layout);
        // SAFETY: the module and the layout belong to this device.
        let created = unsafe { self.device.create_compute_pipelines(vk::PipelineCache::null(), &[info], None) };
        self.own_pipeline(created.map_err(|(_, error)| error), vk::PipelineBindPoint::COMPUTE, parameters)
    }

    /// Takes over the result of creating one pipeline.
    pub fn own_pipeline(
        &self,
        created: ash::prelude::VkResult<Vec<vk::Pipeline>>,
        kind: vk::PipelineBindPoint,
        parameters: Parameters,
    ) -> Result<Pipeline> {
        let handle = created.map_err(|error| format!("{} refused the pipeline: {error}", self.name()))?[0];
        Ok(Pipeline { handle: self.own(handle, ash::Device::destroy_pipeline), kind, parameters })
    }

    /// Binds a pipeline with its descriptor sets and push constants.
    pub fn bind(&self, commands: vk::CommandBuffer, pipeline: &Pipeline) {
        let Parameters { layout, sets, push_constants, push_stages } = &pipeline.parameters;
        // SAFETY: `commands` is being recorded, and the pipeline was created with this layout.
        unsafe {
            self.device.cmd_bind_pipeline(commands, pipeline.kind, pipeline.handle);
            if !sets.is_empty() {
                self.device.cmd_bind_descriptor_sets(commands, pipeline.kind, *layout, 0, sets, &[]);
            }
            if !push_constants.is_empty() {
                self.device.cmd_push_constants(commands, *layout, *push_stages, 0, push_constants);
            }
        }
    }

    /// Runs a compute pipeline and waits for it.
    pub fn dispatch(&self, pipeline: &Pipeline, groups: [u32; 3]) -> Result<()> {
        let most = self.properties().limits.max_compute_work_group_count;
        if groups.iter().zip(most).any(|(&count, most)| count > most) {
            return Err(format!("{} runs at most {most:?} groups, not {groups:?}", self.name()).into());
        }
        self.submit(|commands| {
            self.bind(commands, pipeline);
            // SAFETY: a compute pipeline is bound, and the counts are within the device's limits.
            unsafe { self.device.cmd_dispatch(commands, groups[0], groups[1], groups[2]) }
        })
    }
}
