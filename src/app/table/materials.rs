//! What hulls, glows and the sky share in the way that they are drawn.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

/// From each mipmap's pixels, the largest first.
pub fn texture([width, height]: [usize; 2], levels: usize, pixels: Vec<u8>) -> Image {
    let size = Extent3d { width: width as u32, height: height as u32, depth_or_array_layers: 1 };
    let usage = RenderAssetUsages::RENDER_WORLD;
    let mut image = Image::new_uninit(size, TextureDimension::D2, TextureFormat::Rgba8Unorm, usage);
    image.texture_descriptor.mip_level_count = levels as u32;
    image.data = Some(pixels);
    image
}

pub fn bytes(shares: Vec4) -> [u8; 4] {
    let scaled = shares * 255.0 + 0.5;
    [scaled.x as u8, scaled.y as u8, scaled.z as u8, scaled.w as u8]
}

/// The shaders square it again. That spends the bytes as sRGB does, and is quicker both ways.
pub fn colour_bytes(linear: Vec4) -> [u8; 4] {
    bytes(Vec4::new(linear.x.sqrt(), linear.y.sqrt(), linear.z.sqrt(), linear.w))
}

/// Implements `Material2d` for one whose settings are in each mesh's tag, and which can both cover
/// what is under it and add light to it.
macro_rules! tagged_material {
    ($Material:ty, $shader:literal) => {
        impl bevy::sprite_render::Material2d for $Material {
            fn vertex_shader() -> bevy::shader::ShaderRef {
                "embedded://shaders/tagged.wgsl".into()
            }

            fn fragment_shader() -> bevy::shader::ShaderRef {
                $shader.into()
            }

            fn alpha_mode(&self) -> bevy::sprite_render::AlphaMode2d {
                bevy::sprite_render::AlphaMode2d::Blend
            }

            fn specialize(
                pipeline: &mut bevy::render::render_resource::RenderPipelineDescriptor,
                _: &bevy::mesh::MeshVertexBufferLayoutRef,
                _: bevy::sprite_render::Material2dKey<Self>,
            ) -> Result<(), bevy::render::render_resource::SpecializedMeshPipelineError> {
                let targets = pipeline.fragment.iter_mut().flat_map(|stage| &mut stage.targets);
                for target in targets.flatten() {
                    target.blend = Some(
                        bevy::render::render_resource::BlendState::PREMULTIPLIED_ALPHA_BLENDING,
                    );
                }
                Ok(())
            }
        }
    };
}

pub(super) use tagged_material;
