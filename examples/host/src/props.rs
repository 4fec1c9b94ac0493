//! Things to draw, all computed: a knot, a floor, a texture, and a camera and a sun to see them by.

use std::f32::consts::TAU;

use glam::{Mat4, Vec2, Vec3, vec2, vec3};

use crate::Picture;

pub const EYE: Vec3 = vec3(2.2, 2.6, 4.6);
pub const TO_SUN: Vec3 = vec3(-0.48, 0.8, 0.36);

/// Position, normal and texture coordinates.
pub type Vertex = [f32; 8];

/// Looks from [`EYE`] at the origin, with y pointing down in clip space as Vulkan has it.
pub fn world_to_clip([width, height]: [u32; 2]) -> Mat4 {
    let lens = Mat4::perspective_rh(0.62, width as f32 / height as f32, 0.5, 100.0);
    Mat4::from_scale(vec3(1.0, -1.0, 1.0)) * lens * Mat4::look_at_rh(EYE, Vec3::ZERO, Vec3::Y)
}

/// The triangles of a tube along a trefoil knot.
pub fn knot(rings: u32, sides: u32) -> Vec<Vertex> {
    let path = |along: f32| {
        let (sine, cosine) = (3.0 * TAU * along).sin_cos();
        (Vec2::from_angle(2.0 * TAU * along) * (0.9 + 0.42 * cosine)).extend(0.48 * sine)
    };
    let vertex = |uv: Vec2| {
        let (centre, before, after) = (path(uv.x), path(uv.x - 0.01), path(uv.x + 0.01));
        let up = (after - before).cross(after + before).normalize();
        let out = up.cross(after - before).normalize();
        let normal = out * (TAU * uv.y).cos() + up * (TAU * uv.y).sin();
        pack(centre + 0.24 * normal, normal, uv * vec2(9.0, 1.0))
    };
    let cells = (0..rings).flat_map(|ring| (0..sides).map(move |side| vec2(ring as f32, side as f32)));
    cells.flat_map(|cell| SQUARE.map(|corner| vertex((cell + corner) / vec2(rings as f32, sides as f32)))).collect()
}

/// Two triangles under the knot.
pub fn floor() -> [Vertex; 6] {
    SQUARE.map(|uv| pack(vec3(80.0 * uv.x - 40.0, -1.5, 80.0 * uv.y - 40.0), Vec3::Y, uv))
}

const SQUARE: [Vec2; 6] = [Vec2::ZERO, Vec2::Y, Vec2::X, Vec2::X, Vec2::Y, Vec2::ONE];

fn pack(position: Vec3, normal: Vec3, uv: Vec2) -> Vertex {
    [position.x, position.y, position.z, normal.x, normal.y, normal.z, uv.x, uv.y]
}

/// Glazed tiles set in rough mortar, with the roughness in alpha.
pub fn tiles() -> Picture {
    const SIZE: u32 = 128;
    const GLAZES: [[u8; 4]; 4] = [[8, 70, 110, 80], [14, 120, 130, 80], [215, 195, 150, 100], [190, 80, 16, 80]];
    let texel = |x: u32, y: u32| match (x % 16, y % 16) {
        (0, _) | (_, 0) => [24, 22, 20, 240],
        _ => GLAZES[((x / 16 + y / 16) % 4) as usize],
    };
    Picture { size: [SIZE; 2], pixels: (0..SIZE * SIZE).map(|index| texel(index % SIZE, index / SIZE)).collect() }
}
