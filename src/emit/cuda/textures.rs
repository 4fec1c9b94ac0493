//! Textures and surfaces, each operation as a helper of one PTX instruction. A texture object holds its sampler, so
//! the source's is ignored. A surface converts nothing, so its texel must be laid out as its type is.

use super::Printer;
use super::helpers::Operand;
use super::scalars::convert;
use super::types::scalar_name;
use crate::emit::clike::Expr;
use crate::ir::{
    Access, Inst, Named, Scalar, TextureAction, TextureArguments, TextureOp, TextureOperands, TextureShape,
};
use crate::ir::{TextureType, Type, TypeId, Value};

/// The operands of one `asm` statement.
#[derive(Default)]
struct Assembly {
    outputs: Vec<String>,
    inputs: Vec<String>,
}

fn register(scalar: Scalar) -> char {
    match (scalar, scalar.bits()) {
        (Scalar::F32, _) => 'f',
        (_, ..=16) => 'h',
        (_, 32) => 'r',
        _ => 'l',
    }
}

impl Assembly {
    /// `{%0, %1}`, for the elements of the array `out`. They must be asked for before any input.
    fn outputs(&mut self, scalar: Scalar, count: usize) -> String {
        self.outputs = (0..count).map(|index| format!("\"={}\"(out[{index}])", register(scalar))).collect();
        format!("{{{}}}", (0..count).map(|index| format!("%{index}")).collect::<Vec<_>>().join(", "))
    }

    fn input(&mut self, scalar: Scalar, value: &Expr) -> String {
        self.inputs.push(format!("\"{}\"({value})", register(scalar)));
        format!("%{}", self.outputs.len() + self.inputs.len() - 1)
    }

    /// PTX has no vector of three, so the last is repeated.
    fn vector(&mut self, values: &[(Scalar, Expr)]) -> String {
        let mut names: Vec<_> = values.iter().map(|(scalar, value)| self.input(*scalar, value)).collect();
        names.extend((names.len() == 3).then(|| names[2].clone()));
        format!("{{{}}}", names.join(", "))
    }

    fn statement(self, instruction: &str, touches_memory: bool) -> String {
        let (keyword, clobbers) = if touches_memory { ("asm volatile", " : \"memory\"") } else { ("asm", "") };
        format!("{keyword}(\"{instruction};\" : {} : {}{clobbers});", self.outputs.join(", "), self.inputs.join(", "))
    }
}

fn typed(operand: Operand) -> Vec<(Scalar, Expr)> {
    operand.numbers().into_iter().map(|number| (operand.ty.scalar().unwrap_or(Scalar::I32), number)).collect()
}

fn geometry(texture: TextureType) -> String {
    let shape = if texture.shape == TextureShape::Buffer { "1d" } else { texture.shape.name() };
    format!("{}{shape}", if texture.is_array { "a" } else { "" })
}

/// A layer comes first in PTX, and is an integer.
fn coordinates(texture: TextureType, operand: Operand) -> Vec<(Scalar, Expr)> {
    let mut all = typed(operand);
    if let Some((scalar, layer)) = all.pop_if(|_| texture.is_array) {
        let layer = if scalar.is_float() { Expr::call("__float2uint_rn", [layer]) } else { layer };
        all.insert(0, (Scalar::U32, layer));
    }
    all
}

impl Printer<'_> {
    pub(super) fn check_surface_format(&mut self, texture: TextureType, format: &str) {
        let (texel, channels) = (self.kind(texture.texel), format.bytes().take_while(u8::is_ascii_alphabetic).count());
        let natural = texel.scalar().map(|scalar| {
            let kind = if scalar.is_float() {
                "f"
            } else if scalar.is_signed() {
                "i"
            } else {
                "ui"
            };
            format!("{}{kind}", scalar.bits())
        });
        let fits =
            channels == usize::from(self.width(texture.texel)) && natural.as_deref() == Some(&format[channels..]);
        if texture.access != Access::Read && !fits && format != "unknown" {
            self.unsupported(&format!("a writable texture whose format `{format}` is not its texel type's own"));
        }
    }

    pub(super) fn texture(&mut self, op: TextureOp, inst: &Inst) -> Expr {
        use TextureAction::{GatherAlpha, GatherBlue, GatherGreen, GatherRed, Levels, Load, Sample, Size, Store};
        let named = TextureArguments::new(self.kind(self.type_of(inst.args[0])), op, &inst.args);
        let (texture, result) = (named.ty, self.result_type(inst));
        let is_gather = matches!(op.action, GatherRed | GatherGreen | GatherBlue | GatherAlpha);
        let lacking =
            TextureOperands::BIAS | TextureOperands::CLAMP | TextureOperands::STATUS | TextureOperands::COMPARE;
        if texture.is_multisampled || texture.shape == TextureShape::Subpass {
            return self.unsupported("a multisampled texture or a subpass input");
        }
        if op.operands.intersects(lacking) || !is_gather && !matches!(op.action, Sample | Load | Store | Size | Levels)
        {
            return self.unsupported(&format!("the texture operation `{op}`"));
        }
        let args: Vec<_> = inst.args.iter().copied().filter(|&arg| Some(arg) != named.sampler).collect();
        let types: Vec<_> = args.iter().map(|&arg| self.type_of(arg)).collect();
        // Every texture is one C++ type, so the name must tell them apart.
        let kind = if texture.access == Access::Read { "" } else { "_surface" };
        let texel = self.name_of_type(texture.texel);
        let name = format!("texture_{op}_{}{kind}_{texel}", geometry(texture)).replace(['.', ' '], "_");
        let mut key = types.clone();
        key[0] = TypeId::scalar(Scalar::U64);
        self.define(&name, (result, &key), |printer, operands| {
            // Equal operands are one value, so they are told apart by position.
            let mut rest = operands[1..].iter().copied();
            let mut take = |value: Option<Value>| value.and_then(|_| rest.next());
            let (coordinate, texel, level) = (take(named.coordinate), take(named.texel), take(named.level));
            match (op.action, coordinate, texture.access) {
                (_, None, _) => printer.texture_size(texture, op.action, level, result),
                (_, Some(coordinate), Access::Read) => {
                    printer.fetch(named, op.action, (coordinate, level, rest.collect()), result)
                }
                (_, Some(coordinate), _) => printer.surface_access(texture, coordinate, texel),
            }
        });
        Expr::call(&name, self.values(&args))
    }

    /// `rest` holds the gradients and then the offset.
    fn fetch(
        &mut self,
        named: TextureArguments,
        action: TextureAction,
        (coordinate, level, rest): (Operand, Option<Operand>, Vec<Operand>),
        result: TypeId,
    ) -> Vec<String> {
        let (mut assembly, wanted) = (Assembly::default(), self.kind(result).scalar().unwrap_or(Scalar::F32));
        let (fetched, letter) = match wanted {
            _ if wanted.is_float() => (Scalar::F32, "f"),
            _ if wanted.is_signed() => (Scalar::I32, "s"),
            _ => (Scalar::U32, "u"),
        };
        let opcode = match action {
            _ if level.is_some() => "tex.level".to_owned(),
            _ if !named.gradients.is_empty() => "tex.grad".to_owned(),
            TextureAction::Sample | TextureAction::Load => "tex".to_owned(),
            gather => format!("tld4.{}", &gather.name()["gather_".len()..][..1]),
        };
        let axes = if action == TextureAction::Load { "s32" } else { "f32" };
        let mut text = format!("{opcode}.{}.v4.{letter}32.{axes} {}", geometry(named.ty), assembly.outputs(fetched, 4));
        let object = assembly.input(Scalar::U64, &Expr::atom("a"));
        text += &format!(", [{object}, {}]", assembly.vector(&coordinates(named.ty, coordinate)));
        for (scalar, level) in level.into_iter().flat_map(typed) {
            text += &format!(", {}", assembly.input(scalar, &level));
        }
        for operand in rest {
            text += &format!(", {}", assembly.vector(&typed(operand)));
        }
        let give = self.return_cells(result, |_, (_, index)| convert(fetched, wanted, Expr::atom("out").index(index)));
        vec![format!("{} out[4];", scalar_name(fetched)), assembly.statement(&text, false), give]
    }

    fn surface_access(&mut self, texture: TextureType, coordinate: Operand, stored: Option<Operand>) -> Vec<String> {
        let (mut assembly, texel) = (Assembly::default(), self.kind(texture.texel));
        let (scalar, count) = (texel.scalar().unwrap_or(Scalar::U32), self.width(texture.texel).next_power_of_two());
        // The narrowest register has 16 bits.
        let (word, own) = (Scalar::integer(scalar.bits().max(16), false), Scalar::integer(scalar.bits(), false));
        let width = if count == 1 { String::new() } else { format!(".v{count}") };
        let form = format!("b.{}{width}.b{}.zero", geometry(texture), scalar.bits());
        let loaded = stored.is_none().then(|| assembly.outputs(word, count.into()));
        let mut axes = coordinates(texture, coordinate);
        let across = &mut axes[usize::from(texture.is_array)].1;
        *across = Expr::infix(across.clone(), "*", Expr::atom((u32::from(count) * scalar.bits() / 8).to_string()));
        let address = format!("[{}, {}]", assembly.input(Scalar::U64, &Expr::atom("a")), assembly.vector(&axes));
        let bit_cast = |to, value| Expr::call(&format!("bit_cast<{}>", scalar_name(to)), [value]);
        let Some(loaded) = loaded else {
            let numbers = stored.into_iter().flat_map(Operand::numbers);
            let words: Vec<_> = numbers.map(|number| (word, convert(own, word, bit_cast(own, number)))).collect();
            let text = format!("sust.{form} {address}, {}", assembly.vector(&words));
            return vec![assembly.statement(&text, true)];
        };
        let give = self.return_cells(texture.texel, |_, (_, index)| bit_cast(scalar, Expr::atom("out").index(index)));
        let load = assembly.statement(&format!("suld.{form} {loaded}, {address}"), true);
        vec![format!("{} out[{count}];", scalar_name(word)), load, give]
    }

    fn texture_size(
        &mut self,
        texture: TextureType,
        action: TextureAction,
        level: Option<Operand>,
        result: TypeId,
    ) -> Vec<String> {
        let count = if let Type::Vector(_, count) = self.kind(result) { usize::from(count) } else { 1 };
        let mut lines = vec![format!("unsigned size[{count}];")];
        for index in 0..count {
            let is_layers = texture.is_array && index + 1 == count;
            let (query, level) = match action {
                TextureAction::Levels => ("num_mipmap_levels", None),
                _ if is_layers => ("array_size", None),
                _ => (["width", "height", "depth"][index], level),
            };
            let opcode = if texture.access == Access::Read { "txq" } else { "suq" };
            let (form, operand, input) = if level.is_some() { (".level", ", %2", ", \"r\"(b)") } else { ("", "", "") };
            lines.push(format!(
                "asm(\"{opcode}{form}.{query}.b32 %0, [%1]{operand};\" : \"=r\"(size[{index}]) : \"l\"(a){input});"
            ));
        }
        lines.push(self.return_cells(result, |_, (_, index)| Expr::atom("size").index(index)));
        lines
    }
}
