//! Pictures on the host: reading them back, saving them and comparing them.

use std::fs::File;
use std::io::{BufReader, BufWriter};
use std::path::Path;

use crate::{Gpu, Image, Result};

/// Eight-bit RGBA, from the top row down.
#[derive(Clone)]
pub struct Picture {
    pub size: [u32; 2],
    pub pixels: Vec<[u8; 4]>,
}

impl Gpu {
    pub fn read_picture(&self, image: Image) -> Result<Picture> {
        let [width, height, _] = image.shape.extent;
        Ok(Picture::from_bytes([width, height], &self.read_image(image)?))
    }
}

impl Picture {
    pub fn from_bytes(size: [u32; 2], bytes: &[u8]) -> Self {
        assert_eq!(bytes.len(), (size[0] * size[1] * 4) as usize);
        Picture { size, pixels: bytemuck::cast_slice(bytes).to_vec() }
    }

    /// From a PNG with eight-bit colour.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let mut decoder = png::Decoder::new(BufReader::new(File::open(path)?));
        decoder.set_transformations(png::Transformations::ALPHA);
        let mut reader = decoder.read_info()?;
        let mut bytes = vec![0; reader.output_buffer_size().ok_or("the picture is too large")?];
        let frame = reader.next_frame(&mut bytes)?;
        Ok(Picture::from_bytes([frame.width, frame.height], &bytes))
    }

    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let mut encoder = png::Encoder::new(BufWriter::new(File::create(path)?), self.size[0], self.size[1]);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(
            &self.pixels.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect::<Vec<_>>(),
        )?;
        Ok(writer.finish()?)
    }

    /// The share of pixels in which some colour channel differs by more than `levels`.
    pub fn share_differing(&self, other: &Picture, levels: u8) -> f64 {
        assert_eq!(self.size, other.size);
        let differs = |(a, b): &(&[u8; 4], &[u8; 4])| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > levels);
        self.pixels.iter().zip(&other.pixels).filter(differs).count() as f64 / self.pixels.len() as f64
    }

    /// How many different colours there are, which tells a drawn picture from an empty one.
    pub fn colour_count(&self) -> usize {
        self.pixels.iter().collect::<std::collections::HashSet<_>>().len()
    }
}
