//! Checks attributes against their table and works out their arguments. A statement's may name constant locals, which
//! is why this is a body's job.

use super::{BodyChecker, Term};
use crate::ir::Hint;
use crate::ir::image_format;
use crate::model::attributes::Meaning;
use crate::model::tree::{Expr, ExprKind, Hints};
use crate::model::{Attribute, DeclId, DeclRef, Ty};
use crate::source::{Diagnostic, Span, Warning, closest};
use crate::syntax::ast::{self, Name, StmtKind};
use crate::syntax::attributes::{AttributeKind, Takes};
use crate::syntax::sites::Sites;

/// By the cases of the library's `_AttributeTargets`.
const USAGES: [Sites; 4] = [Sites::STRUCT, Sites::VARIABLE, Sites::CODE, Sites::PARAMETER];

fn shown(name: &str) -> String {
    name.replace("vk_", "vk::")
}

fn is_image_format(word: &str) -> bool {
    let channels = ["rgba", "rgb", "rg", "r"].iter().find_map(|channels| word.strip_prefix(channels));
    channels.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

impl<'a> BodyChecker<'_, 'a> {
    /// Leaves out, with a message, each one that cannot take effect at `site`.
    pub fn check_attributes(&mut self, written: &'a [ast::Attribute<'a>], site: Sites) -> Vec<Attribute<'a>> {
        let mut checked = Vec::new();
        for attribute in written {
            let found = match (self.user_attribute(attribute.name.text), attribute.kind) {
                (Some(definition), _) => self.defined_attribute(attribute, definition, site),
                (None, Some(kind)) => self.built_in_attribute(attribute, kind, site),
                (None, None) => {
                    let Name { text, span } = attribute.name;
                    let meant = closest(text, AttributeKind::names());
                    let meant = meant.map(|meant| format!("; did you mean `{}`?", shown(meant))).unwrap_or_default();
                    let message = format!("the unknown attribute `{}` has no effect{meant}", shown(text));
                    self.warn(Warning::UnknownAttribute, span, message);
                    None
                }
            };
            self.add_attribute(found, &mut checked);
        }
        checked
    }

    fn add_attribute(&mut self, new: Option<Attribute<'a>>, checked: &mut Vec<Attribute<'a>>) {
        let Some(new) = new else { return };
        let is_single = new.kind().is_some_and(|kind| !kind.rule().repeats) && !new.args.is_empty();
        let Some(earlier) = checked.iter().find(|earlier| is_single && earlier.meaning == new.meaning) else {
            return checked.push(new);
        };
        let message = format!("`[{}]` is given twice", shown(new.name));
        let problem = match new.kind() {
            Some(AttributeKind::NumThreads | AttributeKind::Binding | AttributeKind::Location) => {
                Diagnostic::error(new.span, message)
            }
            _ => Diagnostic::warning(Warning::AttributeIgnored, new.span, message + ", and only the first counts"),
        };
        self.report(problem.with_label(earlier.span, "first given here"));
    }

    fn built_in_attribute(
        &mut self,
        written: &ast::Attribute<'a>,
        kind: AttributeKind,
        site: Sites,
    ) -> Option<Attribute<'a>> {
        let (rule, Name { text: name, span }) = (kind.rule(), written.name);
        let most = if rule.repeats { usize::MAX } else { rule.takes.len() };
        self.check_form(written, site, rule.sites, [rule.required, most])?;
        if !rule.heeded.contains(site) {
            let place = if rule.heeded.is_empty() { String::new() } else { format!(" on {}", site.describe()) };
            self.warn(Warning::AttributeIgnored, span, format!("`[{}]` has no effect{place}", shown(name)));
            return None;
        }
        let takes = rule.takes.iter().chain(rule.takes.last().into_iter().cycle());
        let args: Vec<_> = written.args.iter().zip(takes).map(|(arg, &takes)| self.argument(arg, takes)).collect();
        let args: Vec<_> = args.into_iter().collect::<Option<_>>()?;
        let attribute = Attribute { meaning: Meaning::BuiltIn(kind), name, span, args: self.alloc_slice(&args) };
        if let Some(format) = attribute.text(0).filter(|_| kind == AttributeKind::ImageFormat)
            && image_format::named(format).is_none()
        {
            self.error(span, format!("`{format}` is not an image format"));
            return None;
        }
        Some(attribute)
    }

    fn check_form(&mut self, written: &ast::Attribute, site: Sites, sites: Sites, counts: [usize; 2]) -> Option<()> {
        let (given, [least, most]) = (written.args.len(), counts);
        let problem = match () {
            _ if !sites.contains(site) => format!("does not belong on {}", site.describe()),
            _ if given < least => format!("takes at least {least} argument(s)"),
            _ if given > most => format!("takes at most {most} argument(s)"),
            _ => return Some(()),
        };
        self.error(written.name.span, format!("`[{}]` {problem}", shown(written.name.text)));
        None
    }

    /// `None` after an error.
    fn argument(&mut self, written: &'a ast::Expr<'a>, takes: Takes) -> Option<Expr<'a>> {
        let span = written.span;
        let text = |text| Some(Expr { kind: ExprKind::String(text), ty: Ty::STRING, span });
        let problem = match (takes, written.as_word()) {
            (Takes::Anything, word) => return text(word.unwrap_or_default()),
            (Takes::Integer | Takes::Number, _) => {
                let value = self.constant_argument(written)?;
                let is_float = value.ty.as_scalar().is_some_and(|scalar| scalar.is_float());
                match takes {
                    _ if value.ty == Ty::STRING => "expected a constant number, not a string".into(),
                    Takes::Integer if is_float => "expected a constant integer that is not negative".into(),
                    _ => return Some(value),
                }
            }
            (Takes::Text | Takes::Choice(_) | Takes::Function, None) => "expected a string".into(),
            (Takes::Text, Some(word)) => return text(word),
            (Takes::Function, Some(name)) => return self.function_argument(name, span),
            (Takes::Choice(choices), Some(word)) => match choices.iter().find(|it| it.eq_ignore_ascii_case(word)) {
                Some(chosen) => return text(chosen),
                None => format!("expected one of \"{}\"", choices.join("\", \"")),
            },
        };
        self.error(span, problem);
        None
    }

    /// A string, a number, or a formula of generic arguments and specialisation constants.
    fn constant_argument(&mut self, written: &'a ast::Expr<'a>) -> Option<Expr<'a>> {
        let value = self.value(written);
        match self.constant(&value) {
            Some(constant) => Some(constant.to_expr(value.ty, value.span)),
            None if value.ty == Ty::STRING => Some(value),
            None => {
                self.integer_argument(value);
                None
            }
        }
    }

    fn function_argument(&mut self, name: &'a str, span: Span) -> Option<Expr<'a>> {
        match self.name_term(name, span) {
            Term::Functions(overloads) if self.decls[overloads.found[0].decl].params.is_empty() => {
                let function = DeclRef { decl: overloads.found[0].decl, args: &[] };
                return Some(Expr { kind: ExprKind::Call(self.alloc((function, &[]))), ty: Ty::VOID, span });
            }
            term if term.is_error() => {}
            _ => self.error(span, format!("`{name}` is not a plain function")),
        }
        None
    }

    /// Its arguments are the values of the fields of `definition`.
    fn defined_attribute(
        &mut self,
        written: &'a ast::Attribute<'a>,
        definition: DeclId,
        site: Sites,
    ) -> Option<Attribute<'a>> {
        let fields = self.fields(definition).members;
        let required = fields.iter().take_while(|field| self.decls[field.decl].ast.initializer().is_none()).count();
        let sites = self.attribute_usage(definition);
        self.check_form(written, site, sites, [required, fields.len()])?;
        let mut args = Vec::new();
        for (written, field) in written.args.iter().zip(fields) {
            let (value, ty) = (self.constant_argument(written)?, self.type_of(field.decl));
            self.convert(value, ty);
            args.push(value);
        }
        let Name { text: name, span } = written.name;
        Some(Attribute { meaning: Meaning::Defined(definition), name, span, args: self.alloc_slice(&args) })
    }

    /// Where the attribute that a struct defines may stand.
    pub fn attribute_usage(&mut self, definition: DeclId) -> Sites {
        let mut sites = Sites::empty();
        for usage in self.attributes(definition).iter().filter(|attribute| attribute.is(AttributeKind::Usage)) {
            let site = usage.integer(0).and_then(|usage| USAGES.get(usage as usize));
            if site.is_none() {
                self.error(usage.args[0].span, "expected a case of `_AttributeTargets`");
            }
            sites |= site.copied().unwrap_or(Sites::all());
        }
        if sites.is_empty() { Sites::all() } else { sites }
    }

    /// Adds the attributes that the parts of GLSL's `layout(...)` stand for.
    pub fn add_layout_qualifiers(&mut self, decl: &'a ast::Decl<'a>, site: Sites, checked: &mut Vec<Attribute<'a>>) {
        for (name, value) in decl.layout_qualifiers() {
            let mut args: Vec<_> = value.into_iter().copied().collect();
            let kind = match name.text {
                "binding" => {
                    args.extend(decl.layout_argument("set"));
                    AttributeKind::Binding
                }
                "set" if decl.layout_argument("binding").is_some() => continue,
                "location" => AttributeKind::Location,
                "index" => AttributeKind::BlendIndex,
                "offset" if site == Sites::FIELD => AttributeKind::Offset,
                "input_attachment_index" => AttributeKind::InputAttachment,
                "constant_id" => AttributeKind::ConstantId,
                "push_constant" => AttributeKind::PushConstant,
                "shaderRecordNV" | "shaderRecordEXT" => AttributeKind::ShaderRecord,
                word if is_image_format(word) => {
                    args.push(ast::Expr { kind: ast::ExprKind::Name(word), span: name.span });
                    AttributeKind::ImageFormat
                }
                "std140" | "std430" | "scalar" => {
                    let message = format!("`layout({})` has no effect, as in slangc", name.text);
                    let advice = "give the buffer a layout, as in `ConstantBuffer<T, Std430DataLayout>`";
                    self.report(Diagnostic::warning(Warning::AttributeIgnored, name.span, message).with_note(advice));
                    continue;
                }
                word => {
                    self.warn(Warning::AttributeIgnored, name.span, format!("`layout({word})` has no effect here"));
                    continue;
                }
            };
            let written = ast::Attribute { kind: Some(kind), name, args: self.alloc_slice(&args) };
            let found = self.built_in_attribute(&written, kind, site);
            self.add_attribute(found, checked);
        }
    }

    /// Checks a statement's attributes, and gives what they ask of a loop or a branch.
    pub fn hints(&mut self, statement: &'a ast::Stmt<'a>) -> Hints {
        let site = match statement.kind {
            _ if statement.attributes.is_empty() => return Hints::default(),
            StmtKind::While { .. } | StmtKind::DoWhile { .. } | StmtKind::For { .. } | StmtKind::StaticFor { .. } => {
                Sites::LOOP
            }
            StmtKind::If { .. } => Sites::IF,
            StmtKind::Switch { .. } => Sites::SWITCH,
            StmtKind::Decls(_) => Sites::LOCAL,
            _ => Sites::OTHER_STATEMENT,
        };
        let mut hints = Hints::default();
        for attribute in self.check_attributes(statement.attributes, site) {
            let hint = match attribute.kind() {
                Some(AttributeKind::Unroll) => Hint::Unroll,
                Some(AttributeKind::ForceUnroll) => Hint::ForceUnroll,
                Some(AttributeKind::Loop) => Hint::Loop,
                Some(AttributeKind::Branch) => Hint::Branch,
                Some(AttributeKind::Flatten) => Hint::Flatten,
                Some(AttributeKind::MaxIters) => {
                    hints.expected_iterations = Some(self.integer_argument(attribute.args[0]));
                    continue;
                }
                _ => continue,
            };
            if hints.hint.replace(hint).is_some_and(|earlier| earlier != hint) {
                let message = format!("`[{}]` replaces the hint before it", attribute.name);
                self.warn(Warning::AttributeIgnored, attribute.span, message);
            }
            let count = attribute.integer(0).and_then(|count| count.try_into().ok());
            hints.max_iterations = count.filter(|&count| count > 0);
        }
        hints
    }
}
