//! An entry point's attributes as `layout(...) in` and `layout(...) out`.

use super::blocks::layout;
use super::{Printer, features};
use crate::emit::clike::Declaration;
use crate::ir::{Decoration, Extent, Function, Length, Role, Stage, TypeId, find_decoration};
use crate::layout::bytes::element_count;

#[derive(Default)]
struct Modes {
    input: Vec<String>,
    output: Vec<String>,
    /// What stands between `main()` and its body.
    attributes: Vec<&'static str>,
}

impl Printer<'_> {
    pub(super) fn declare_modes(&mut self, entry: &Function) {
        self.span = entry.span;
        let mut modes = Modes::default();
        entry.decorations.iter().for_each(|decoration| self.add_mode(decoration, &mut modes));
        let names_a_group = modes.input.iter().any(|mode| mode.starts_with("derivative_group"));
        if self.dialect.takes_derivatives && self.dialect.stage != Stage::Fragment && !names_a_group {
            match entry.implied_derivative_group() {
                Some(mode) => self.add_flag(mode, &mut modes),
                None => self.error("derivatives need a thread group whose size is a multiple of 4".to_owned()),
            }
        }
        for (qualifiers, direction) in [(modes.output, "out"), (modes.input, "in")] {
            if !qualifiers.is_empty() {
                self.dialect.model.modes.insert(0, layout(&qualifiers) + direction);
            }
        }
        self.dialect.model.entry_attributes = modes.attributes;
    }

    fn add_mode(&mut self, decoration: &Decoration, modes: &mut Modes) {
        let stage = self.dialect.stage;
        let Modes { input, output, .. } = modes;
        match (decoration, stage) {
            (Decoration::GroupSize(extents), Stage::Compute | Stage::Mesh | Stage::Amplification) => {
                extents.iter().zip(['x', 'y', 'z']).for_each(|(&extent, axis)| self.add_extent(extent, axis, input));
            }
            (Decoration::EarlyDepthStencil, Stage::Fragment) => {
                self.need(features::EARLY_TESTS);
                input.push("early_fragment_tests".to_owned());
            }
            (Decoration::MaxVertexCount(count), Stage::Geometry | Stage::Mesh) => {
                output.push(format!("max_vertices = {count}"))
            }
            (Decoration::MaxPrimitiveCount(count), Stage::Mesh) => output.push(format!("max_primitives = {count}")),
            (Decoration::Instances(count @ 2..), Stage::Geometry) => {
                self.need(features::GEOMETRY_INSTANCES);
                input.push(format!("invocations = {count}"));
            }
            (Decoration::OutputControlPoints(count), Stage::Hull) => output.push(format!("vertices = {count}")),
            (Decoration::OutputTopology(shape), Stage::Geometry) if &**shape != "point" => {
                output.push(format!("{shape}_strip"))
            }
            (Decoration::OutputTopology(shape), Stage::Geometry | Stage::Mesh) => output.push(format!("{shape}s")),
            (Decoration::Role(role), Stage::Geometry) => input.extend(input_primitive(*role).map(str::to_owned)),
            (
                Decoration::Domain(word) | Decoration::Partitioning(word) | Decoration::OutputTopology(word),
                Stage::Domain,
            ) => {
                input.extend(tessellation_mode(word).map(str::to_owned));
            }
            (Decoration::Mode(flag), _) => self.add_flag(flag, modes),
            _ => {}
        }
    }

    fn add_extent(&mut self, extent: Extent, axis: char, input: &mut Vec<String>) {
        let defs = &self.module.defs;
        let (size, id) = match extent {
            Extent::Fixed(size) => (size, None),
            Extent::Specialized(global) => {
                let id = find_decoration!(defs.globals[global].decorations, Decoration::ConstantId(Some(id)) => *id);
                if id.is_none() {
                    self.unsupported("a group size computed from specialisation constants");
                }
                (element_count(defs, Length::Specialized(global)).unwrap_or(1).max(1), id)
            }
        };
        input.extend((size != 1 || axis == 'x').then(|| format!("local_size_{axis} = {size}")));
        input.extend(id.filter(|_| self.is_vulkan()).map(|id| format!("local_size_{axis}_id = {id}")));
    }

    fn add_flag(&mut self, flag: &str, modes: &mut Modes) {
        let (qualifier, feature) = match flag {
            "depthgreater" | "depthless" => {
                self.need(features::CONSERVATIVE_DEPTH);
                let bound = flag.trim_start_matches("depth");
                let depth = self.declaration_in_parts("out", TypeId::F32, "gl_FragDepth");
                let layout = vec![format!("depth_{bound}")];
                return self.dialect.model.parts.outputs.push(Declaration { layout, ..depth });
            }
            "maximallyreconverges" => {
                self.need(features::RECONVERGENCE);
                return modes.attributes.push("maximally_reconverges");
            }
            "postdepthcoverage" => ("post_depth_coverage", features::POST_DEPTH_COVERAGE),
            // NVIDIA's older extension is for compute shaders only.
            "derivativegroupquad" if self.dialect.stage != Stage::Compute => {
                ("derivative_group_quadsKHR", features::MESH_DERIVATIVES)
            }
            "derivativegrouplinear" if self.dialect.stage != Stage::Compute => {
                ("derivative_group_linearKHR", features::MESH_DERIVATIVES)
            }
            "derivativegroupquad" => ("derivative_group_quadsNV", features::COMPUTE_DERIVATIVES),
            "derivativegrouplinear" => ("derivative_group_linearNV", features::COMPUTE_DERIVATIVES),
            "quadderivatives" => ("quad_derivatives", features::QUAD_CONTROL),
            "requirefullquads" => ("full_quads", features::QUAD_CONTROL),
            // Writing `gl_FragDepth` says so.
            "depthreplacing" => return,
            _ => return self.error(format!("the attribute `{flag}` is not supported in GLSL")),
        };
        self.need(feature);
        modes.input.push(qualifier.to_owned());
    }
}

fn input_primitive(role: Role) -> Option<&'static str> {
    Some(match role {
        Role::Point => "points",
        Role::Line => "lines",
        Role::Triangle => "triangles",
        Role::LineAdjacency => "lines_adjacency",
        Role::TriangleAdjacency => "triangles_adjacency",
        _ => return None,
    })
}

fn tessellation_mode(word: &str) -> Option<&'static str> {
    Some(match word {
        "tri" => "triangles",
        "quad" => "quads",
        "isoline" => "isolines",
        "integer" | "pow2" => "equal_spacing",
        "fractional_even" => "fractional_even_spacing",
        "fractional_odd" => "fractional_odd_spacing",
        "triangle_cw" => "cw",
        "triangle_ccw" => "ccw",
        "point" => "point_mode",
        _ => return None,
    })
}
