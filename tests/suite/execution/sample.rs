//! The shaders in `shaders/`, and the ways from one of their entry points to SPIR-V.

use std::path::{Path, PathBuf};

use argot_host::Picture;
use argot_host::vk::ShaderStageFlags as Stage;

use crate::support::{compile_file, files_under, glslang, installed, repository, slangc, spirv_val};

/// Slang's name for each stage, glslang's, and Vulkan's flag.
const STAGES: [(&str, &str, Stage); 14] = [
    ("compute", "comp", Stage::COMPUTE),
    ("vertex", "vert", Stage::VERTEX),
    ("hull", "tesc", Stage::TESSELLATION_CONTROL),
    ("domain", "tese", Stage::TESSELLATION_EVALUATION),
    ("geometry", "geom", Stage::GEOMETRY),
    ("amplification", "task", Stage::TASK_EXT),
    ("mesh", "mesh", Stage::MESH_EXT),
    ("fragment", "frag", Stage::FRAGMENT),
    ("raygeneration", "rgen", Stage::RAYGEN_KHR),
    ("intersection", "rint", Stage::INTERSECTION_KHR),
    ("anyhit", "rahit", Stage::ANY_HIT_KHR),
    ("closesthit", "rchit", Stage::CLOSEST_HIT_KHR),
    ("miss", "rmiss", Stage::MISS_KHR),
    ("callable", "rcall", Stage::CALLABLE_KHR),
];

pub struct Sample {
    pub path: PathBuf,
    pub entries: Vec<Entry>,
}

pub struct Entry {
    pub name: String,
    pub stage: Stage,
    stage_name: &'static str,
    /// glslang's name for the stage.
    pub extension: &'static str,
}

impl Entry {
    pub fn flags(&self) -> [&str; 4] {
        ["-entry", &self.name, "-stage", self.stage_name]
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Route {
    Spirv,
    Glsl,
    Slangc,
}

impl Route {
    /// Skips the test if its tool is not installed.
    pub fn is_available(self) -> bool {
        installed(&[["spirv-val", "glslang", "slangc"][self as usize]])
    }

    pub fn available() -> Vec<Route> {
        [Route::Spirv, Route::Glsl, Route::Slangc].into_iter().filter(|route| route.is_available()).collect()
    }
}

impl Sample {
    /// Every file with an entry point.
    pub fn all() -> Vec<Sample> {
        let samples = files_under("shaders", "slang").into_iter().map(Sample::read);
        samples.filter(|sample| !sample.entries.is_empty()).collect()
    }

    pub fn named(name: &str) -> Sample {
        Sample::read(repository(format!("shaders/{name}.slang")))
    }

    pub fn read(path: PathBuf) -> Sample {
        let source = std::fs::read_to_string(&path).unwrap();
        let entry = |after_attribute: &str| {
            let (stage, rest) = after_attribute.split_once('"').unwrap();
            let &(stage_name, extension, stage) = STAGES.iter().find(|(name, ..)| *name == stage).unwrap();
            let signature = rest.lines().skip(1).find(|line| !line.starts_with('[')).unwrap();
            Entry { name: signature.split([' ', '(']).nth(1).unwrap().to_owned(), stage, stage_name, extension }
        };
        Sample { path, entries: source.split("[shader(\"").skip(1).map(entry).collect() }
    }

    pub fn name(&self) -> String {
        self.path.strip_prefix(repository("shaders")).unwrap().with_extension("").display().to_string()
    }

    pub fn entry(&self, name: &str) -> &Entry {
        self.entries.iter().find(|entry| entry.name == name).expect("the sample has this entry point")
    }

    pub fn text(&self, flags: &[&str]) -> String {
        String::from_utf8(compile_file(&self.path, flags)).unwrap()
    }

    pub fn text_of(&self, entry: &Entry, flags: &[&str]) -> String {
        self.text(&[&entry.flags(), flags].concat())
    }

    pub fn module(&self, entry: &str, route: Route) -> Vec<u8> {
        let to_spirv = ["-entry", entry, "-target", "spirv"];
        match route {
            Route::Spirv => {
                let module = compile_file(&self.path, &to_spirv);
                spirv_val(&module, &[]);
                module
            }
            Route::Glsl => glslang(&self.text(&["-entry", entry, "-target", "glsl"]), self.entry(entry).extension),
            Route::Slangc => slangc(&self.path, &to_spirv),
        }
    }
}

/// Leaves the picture in `target/tmp/pictures` for a person to look at.
pub fn keep(picture: &Picture, name: &str) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("pictures");
    std::fs::create_dir_all(&folder).unwrap();
    picture.save(folder.join(format!("{name}.png"))).unwrap();
}

/// How far two pictures of the same thing may differ: in at most `share` of the pixels by more than `levels` of 255.
#[derive(Clone, Copy)]
pub struct Tolerance {
    pub levels: u8,
    pub share: f64,
}

/// Keeps each picture, and asserts that it shows something and agrees with the first.
#[track_caller]
pub fn assert_agree(subject: &str, pictures: &[(String, Picture)], Tolerance { levels, share }: Tolerance) {
    for (route, picture) in pictures {
        keep(picture, &format!("{subject}-{route}").to_lowercase());
    }
    for (route, picture) in pictures {
        let (first_route, first) = &pictures[0];
        assert!(picture.colour_count() > 500, "{subject} from {route} is all but blank");
        let differing = picture.share_differing(first, levels);
        assert!(
            differing <= share,
            "{subject}: {route} and {first_route} differ in {:.2}% of pixels",
            100.0 * differing
        );
    }
}
