//! GLSL's interface blocks and atomic counters, as structs and buffers.

use super::qualifiers::Qualifiers;
use super::{MEMBER_OF, Rewriter, is_same, pieces};
use crate::syntax::kind::Kind;
use crate::syntax::token::Token;

/// The counters of one binding, which share a buffer.
pub struct Counters<'t, 'a> {
    binding: &'t [Token<'a>],
    /// The counter that the next one follows, unless it has an offset.
    last: Token<'a>,
}

/// The names that a member's declaration declares: each follows a type or a comma.
fn declared_names<'a>(member: &[Token<'a>]) -> Vec<Token<'a>> {
    let after_type = member.iter().rposition(|token| token.kind == Kind::Greater).unwrap_or(0) + 1;
    let name_in = |piece: &[Token<'a>]| {
        let mut depth = 0;
        piece.iter().copied().find(|token| {
            depth += super::nesting(token);
            depth == 0 && token.is_word()
        })
    };
    pieces(member.get(after_type..).unwrap_or_default(), Kind::Comma).filter_map(name_in).collect()
}

impl<'t, 'a> Rewriter<'_, 't, 'a> {
    /// `Name { members } variable;`, whose `}` is just before `end`.
    pub(super) fn block(&mut self, qualifiers: &Qualifiers<'t, 'a>, tokens: &'t [Token<'a>], end: usize) {
        let (name, storage) = (tokens[0], qualifiers.storage.map_or("", |word| word.text));
        let declarator = match tokens[end..] {
            [] if storage == "cbuffer" => Some(&[][..]),
            [ref declarator @ .., Token { kind: Kind::Semicolon, .. }] => Some(declarator),
            _ => None,
        };
        let (Some(members), Some(declarator)) = (tokens.get(2..end - 1), declarator) else {
            return self.error(name.span, "expected `;` after this block");
        };
        if name.text == "gl_PerVertex" {
            return;
        }
        let (packing, is_reference) = (qualifiers.packing(), qualifiers.part("buffer_reference").is_some());
        self.span = name.span;
        self.write(&format!("struct {}_t {{", name.text));
        let members: Vec<_> = pieces(members, Kind::Semicolon).filter(|member| !member.is_empty()).collect();
        let (mut names, mut is_array) = (Vec::new(), false);
        for mut member in members.iter().copied() {
            let own = self.qualifiers(&mut member);
            names.extend(declared_names(member));
            self.write_qualifiers(&own);
            self.write(qualifiers.matrix_order().filter(|_| own.matrix_order().is_none()).unwrap_or_default());
            match *member {
                // Every target has a buffer of just an array.
                [ty, name, Token { kind: Kind::LBracket, .. }, Token { kind: Kind::RBracket, .. }]
                    if storage == "buffer" && members.len() == 1 && !is_reference =>
                {
                    is_array = true;
                    self.write(if qualifiers.has("readonly") { "StructuredBuffer<" } else { "RWStructuredBuffer<" });
                    self.out.push(ty);
                    self.write(&format!(", {}>", packing.unwrap_or("DefaultDataLayout")));
                    self.out.push(name);
                }
                _ => self.out.extend(member),
            }
            self.write(";");
        }
        self.span = name.span;
        self.write("};");
        if is_reference {
            let (name, packing) = (name.text, packing.unwrap_or("Std430DataLayout"));
            return self.write(&format!("typealias {name} = LayoutPtr<{name}_t, {packing}>;"));
        }

        self.write_qualifiers(qualifiers);
        let is_record = qualifiers.part("shaderRecordEXT").or(qualifiers.part("shaderRecordNV")).is_some();
        let (ty, layout) = (format!("{}_t", name.text), packing.map(|it| format!(", {it}")).unwrap_or_default());
        self.write(&match storage {
            _ if is_array => format!("uniform {ty}"),
            "buffer" if !is_record => format!("GLSLShaderStorageBuffer<{ty}{layout}>"),
            "buffer" | "uniform" | "cbuffer" => format!("ConstantBuffer<{ty}{layout}>"),
            "shared" => format!("groupshared {ty}"),
            _ => format!("{storage} {ty}"),
        });
        self.out.extend(if declarator.is_empty() { &tokens[..1] } else { declarator });
        self.write(";");
        for member in names.into_iter().filter(|_| declarator.is_empty()) {
            self.declare_member(member, name.text);
        }
    }

    /// Makes `member` mean `owner.member`.
    fn declare_member(&mut self, member: Token<'a>, owner: &str) {
        self.write("static int");
        self.out.push(member);
        self.write(&format!(": {MEMBER_OF}{owner};"));
    }

    /// `atomic_uint name;`
    pub(super) fn counter(&mut self, qualifiers: &Qualifiers<'t, 'a>, tokens: &'t [Token<'a>]) {
        let (Some(binding), &[_, name, _]) = (qualifiers.part("binding"), tokens) else {
            return self.error(self.span, "an `atomic_uint` is declared alone, with `layout(binding = ...)`");
        };
        let known = self.counters.iter().position(|counters| is_same(counters.binding, binding.value));
        let buffer = format!("counters{}", known.unwrap_or(self.counters.len()));
        let previous = known.map(|index| std::mem::replace(&mut self.counters[index].last, name));
        if known.is_none() {
            self.counters.push(Counters { binding: binding.value, last: name });
            let layout = qualifiers.layout.iter().copied().filter(|part| part.name.text != "offset").collect();
            self.write_qualifiers(&Qualifiers { layout, ..Qualifiers::default() });
            self.write(&format!("RWStructuredBuffer<uint> __{buffer};"));
        }
        // No variable can hold a buffer, so the counter is a property.
        let text = name.text;
        self.write(&format!("struct {text}_t {{ static property atomic_uint {text} {{ get {{ return {{ __{buffer}, ("));
        match (qualifiers.part("offset"), previous) {
            (Some(offset), _) => self.out.extend(offset.value),
            (None, Some(previous)) => self.write(&format!("{}.__offset + 4", previous.text)),
            (None, None) => self.write("0"),
        }
        self.write(") }; } } };");
        self.declare_member(name, &format!("{text}_t"));
    }
}
