//! Draws to a picture, or to depth alone.

use argot_vulkan::{Attachment, Targets};
pub use argot_vulkan::{Draw, Primitives};
use ash::vk;

use crate::{Gpu, Image, ImageShape, Picture, Result};

pub const BACKGROUND: [f32; 4] = [0.12, 0.16, 0.2, 1.0];

impl Gpu {
    pub fn draw_picture(&self, draw: &Draw, size: [u32; 2]) -> Result<Picture> {
        let image = self.image(ImageShape::picture(size), vk::ImageUsageFlags::COLOR_ATTACHMENT)?;
        let (background, channels) = (vk::ClearColorValue { float32: BACKGROUND }, vk::ColorComponentFlags::RGBA);
        let colors = &[Some(Attachment { image, background, channels })];
        self.render(draw, &Targets { size, colors, depth_test: vk::CompareOp::LESS }, &[])?;
        self.read_picture(image)
    }

    /// Draws depth alone, into an image that can then be sampled.
    pub fn draw_depth(&self, draw: &Draw, size: [u32; 2]) -> Result<Image> {
        self.render(draw, &Targets { size, colors: &[], depth_test: vk::CompareOp::LESS }, &[])
    }
}
