//! Functions with the globals that they are passed, and what makes one an entry point.

use super::types::in_space;
use super::{EntryModel, Printer, QualifiedFunction, reserved};
use crate::ir::{Decoration, FunctionId, GlobalId, Named, Op, Space, Stage};

/// How a function comes by a global.
#[derive(Default)]
pub struct Passed {
    pub parameters: Vec<String>,
    pub local: Option<String>,
}

impl Passed {
    pub fn parameter(declaration: String) -> Passed {
        Passed { parameters: vec![declaration], local: None }
    }

    fn local(declaration: String) -> Passed {
        Passed { parameters: Vec::new(), local: Some(declaration) }
    }
}

impl Printer<'_> {
    /// The host asks for them by name. One may overload a built-in function, and `main` becomes `main_0`, as in slangc.
    pub(super) fn name_entry_points(&mut self) {
        for entry in &self.module.entry_points {
            let is_first = self.dialect.model.entry_points.iter().all(|other| *other.name != *entry.name);
            let name = match &*entry.name {
                "main" => self.names.global("main_0"),
                name if reserved::is_function(name) && is_first => name.into(),
                name => self.names.global(name),
            };
            self.set_function_name(entry.function, &name);
            self.span = self.module.functions[entry.function].span;
            if name != entry.name && &*name != "main_0" {
                self.warn_of_omission(&format!("in Metal the entry point `{}` is called `{name}`", entry.name));
            }
            self.dialect.model.entry_points.push(EntryModel { name: name.to_string(), stage: entry.stage.name() });
        }
    }

    pub(super) fn whole_function(&mut self, id: FunctionId) -> QualifiedFunction {
        let mut function = self.print_function(id);
        let (stage, mut prologue) = (self.entry_point().map(|entry| entry.stage), String::new());
        for &global in self.passed_to(id).iter() {
            let Passed { parameters, local } = self.passed_global(global, stage);
            function.parameters.extend(parameters);
            prologue.extend(local.map(|declaration| format!("    {declaration};\n")));
        }
        function.body.insert_str(0, &prologue);
        self.span = self.function.span;
        let qualifier = match stage {
            None => "static",
            Some(Stage::Vertex) => "vertex",
            Some(Stage::Fragment) => "fragment",
            Some(Stage::Mesh) => "[[mesh]]",
            Some(Stage::Amplification) => "[[object]]",
            Some(_) => "kernel",
        };
        let mut attributes = Vec::new();
        for decoration in &self.function.decorations {
            match decoration {
                Decoration::EarlyDepthStencil => attributes.push("[[early_fragment_tests]]"),
                Decoration::NoInline => attributes.push("__attribute__((noinline))"),
                Decoration::WaveSize(_) => _ = self.unsupported("`[WaveSize]`"),
                _ => {}
            }
        }
        if stage.is_some_and(|stage| stage != Stage::Fragment) {
            self.refuse_derivatives(id);
        }
        QualifiedFunction { function, qualifier, attributes }
    }

    fn refuse_derivatives(&mut self, entry: FunctionId) {
        let is_derivative = |op: &Op| matches!(op, Op::Derivative(_));
        for function in self.module.functions_reached_from([entry]).into_iter().map(|id| &self.module.functions[id]) {
            if function.mentions(is_derivative) {
                function.visit_insts(function.body, &mut |_, inst| {
                    if is_derivative(&inst.op) {
                        self.span = inst.span;
                        self.unsupported("a derivative outside a fragment shader");
                    }
                });
            }
        }
    }

    /// `stage` is that of the function being printed, if it is an entry point.
    fn passed_global(&mut self, id: GlobalId, stage: Option<Stage>) -> Passed {
        let global = &self.module.defs.globals[id];
        self.span = global.span;
        let name = self.global_name(id);
        if global.space == Space::Handle {
            return match stage {
                Some(stage) => self.bind_resource(global, &name, stage),
                None => Passed::parameter(self.resource_parameter(global, &name)),
            };
        }
        let ty = self.name_of_type(global.ty);
        match (global.space, stage) {
            (Space::Input, None) => Passed::parameter(format!("{ty} {name}")),
            (Space::Input, Some(_)) => {
                Passed::parameter(format!("{ty} {name}{}", self.builtin_attribute(&global.decorations)))
            }
            (Space::Private, None) => Passed::parameter(format!("{}& {name}", in_space("thread", &ty))),
            (Space::Private, Some(_)) => {
                let value = self.initial_value(id).map(|value| format!(" = {value}"));
                Passed::local(format!("{ty} {name}{}", value.unwrap_or_default()))
            }
            (Space::Workgroup | Space::Output, None) => {
                Passed::parameter(format!("{}& {name}", in_space("threadgroup", &ty)))
            }
            (Space::Workgroup | Space::Output, Some(_)) => {
                Passed::local(format!("{} {name}", in_space("threadgroup", &ty)))
            }
            (Space::TaskPayload, _) => {
                let space = if self.is_reached_from_mesh() { "const object_data" } else { "object_data" };
                let attribute = if stage.is_some() { " [[payload]]" } else { "" };
                Passed::parameter(format!("{}& {name}{attribute}", in_space(space, &ty)))
            }
            (space, _) => {
                Passed::parameter(self.unsupported(&format!("a variable in the space `{}`", space.name())).text)
            }
        }
    }

    /// A mesh shader may only read its payload, so the same goes for every function that it calls.
    fn is_reached_from_mesh(&self) -> bool {
        let meshes = self.module.entry_points.iter().filter(|entry| entry.stage == Stage::Mesh);
        self.module.functions_reached_from(meshes.map(|entry| entry.function)).contains(&self.function_id)
    }
}
