//! Samplers.

use std::sync::Arc;

use gcnlib::sim::{self, AddressMode, Filter};
use opencl_sys::*;

use crate::answer::{Answer, boolean, uint};
use crate::context::Context;
use crate::error::{Result, require};
use crate::handle::{Handle, Object};
use crate::properties::Properties;
use crate::storage::Allocation;

pub struct Sampler {
    modes: Modes,
    properties: Properties,
    pub descriptor: Allocation,
    pub context: Arc<Context>,
    handle: Handle,
}

/// A sampler's choices, in OpenCL's codes.
#[derive(Clone, Copy)]
pub struct Modes {
    pub normalized: cl_bool,
    pub addressing: cl_addressing_mode,
    pub filter: cl_filter_mode,
    pub mip_filter: cl_filter_mode,
}

impl Modes {
    pub fn from_properties(properties: &Properties) -> Result<Modes> {
        let names = [
            CL_SAMPLER_NORMALIZED_COORDS,
            CL_SAMPLER_ADDRESSING_MODE,
            CL_SAMPLER_FILTER_MODE,
            CL_SAMPLER_MIP_FILTER_MODE,
        ];
        let [normalized, addressing, filter, mip_filter] =
            properties.values(names.map(u64::from), CL_INVALID_VALUE)?;
        let code = |value: Option<u64>, default| {
            value.map_or(Ok(default), |it| it.try_into().or(Err(CL_INVALID_VALUE)))
        };
        Ok(Modes {
            normalized: code(normalized, CL_TRUE)?,
            addressing: code(addressing, CL_ADDRESS_CLAMP)?,
            filter: code(filter, CL_FILTER_NEAREST)?,
            mip_filter: code(mip_filter, CL_FILTER_NEAREST)?,
        })
    }

    fn on_the_model(self) -> Result<sim::Sampler> {
        let address_mode = match self.addressing {
            CL_ADDRESS_NONE | CL_ADDRESS_CLAMP_TO_EDGE => AddressMode::ClampToEdge,
            CL_ADDRESS_CLAMP => AddressMode::Clamp,
            CL_ADDRESS_REPEAT => AddressMode::Repeat,
            CL_ADDRESS_MIRRORED_REPEAT => AddressMode::MirroredRepeat,
            _ => return Err(CL_INVALID_VALUE),
        };
        let filter = |code| match code {
            CL_FILTER_NEAREST => Ok(Filter::Nearest),
            CL_FILTER_LINEAR => Ok(Filter::Linear),
            _ => Err(CL_INVALID_VALUE),
        };
        require(self.normalized <= CL_TRUE, CL_INVALID_VALUE)?;
        let mut sampler = sim::Sampler::new(address_mode, filter(self.filter)?);
        sampler.mip_filter = filter(self.mip_filter)?;
        sampler.normalized = self.normalized == CL_TRUE;
        Ok(sampler)
    }
}

impl Sampler {
    pub fn new(context: Arc<Context>, modes: Modes, properties: Properties) -> Result<Arc<Self>> {
        require(context.device.has_images(), CL_INVALID_OPERATION)?;
        let abi = context.device.image_abi();
        let sampler = modes.on_the_model()?;
        let storage = &context.storage;
        Ok(Arc::new(Sampler {
            modes,
            properties,
            descriptor: storage.descriptor(|memory| abi.sampler(memory, sampler))?,
            context,
            handle: Handle::new(),
        }))
    }
}

impl Object for Sampler {
    const INVALID: cl_int = CL_INVALID_SAMPLER;

    fn handle(&self) -> &Handle {
        &self.handle
    }

    fn info(&self, name: cl_sampler_info) -> Result<Answer> {
        Ok(match name {
            CL_SAMPLER_REFERENCE_COUNT => self.handle.reference_count(),
            CL_SAMPLER_CONTEXT => self.context.handle().answer(),
            CL_SAMPLER_NORMALIZED_COORDS => boolean(self.modes.normalized == CL_TRUE),
            CL_SAMPLER_ADDRESSING_MODE => uint(self.modes.addressing),
            CL_SAMPLER_FILTER_MODE => uint(self.modes.filter),
            CL_SAMPLER_MIP_FILTER_MODE => uint(self.modes.mip_filter),
            CL_SAMPLER_PROPERTIES => self.properties.answer(),
            _ => return Err(CL_INVALID_VALUE),
        })
    }
}
