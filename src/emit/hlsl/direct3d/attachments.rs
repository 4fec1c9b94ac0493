//! Direct3D has no subpass inputs. There, one is a texture that is read at the fragment's own pixel.

use indexmap::IndexMap;

use super::keep_input;
use crate::ir::{Decoration, Function, FunctionId, Id, Module, Op, Resource, Rewrite, Scalar, Space, Stage};
use crate::ir::{TextureShape, Type, TypeId, Value};
use crate::passes::rewrite_where;
use crate::source::Span;
use crate::target::Language;

/// The spelling of a call that takes a subpass input, the fragment's position, and perhaps a sample's index. The
/// printer defines a function for it.
pub const LOAD_ATTACHMENT: &str = "SubpassLoad";

fn is_attachment(ty: Type) -> bool {
    matches!(ty, Type::Resource(Resource::Texture(texture)) if texture.shape == TextureShape::Subpass)
}

pub fn locate(module: &mut Module) {
    if !module.defs.types.iter().any(is_attachment) {
        return;
    }
    let ty = module.defs.types.vector(Scalar::F32, 4);
    let position = module.defs.add_global("fragmentPosition".into(), Space::Private, ty, Span::NONE);
    // By its result and then its parameters, each function that will be added.
    let (mut loads, first_new) = (IndexMap::<Vec<TypeId>, ()>::new(), module.functions.len());
    rewrite_where(
        module,
        |op| matches!(op, Op::Texture(_)),
        |builder, id| {
            let inst = builder.function.insts[id].clone();
            if !is_attachment(builder.defs.types[builder.type_of(inst.args[0])]) {
                return Rewrite::Keep;
            }
            let (mut args, texel) = (inst.args.clone(), builder.function.result_type(&inst));
            args.insert(1, builder.load(Value::Global(position)));
            let signature = [texel].into_iter().chain(args.iter().map(|&arg| builder.type_of(arg))).collect();
            let callee = FunctionId::from_index(first_new + loads.insert_full(signature, ()).0);
            Rewrite::Replace(builder.value(Op::Call(callee), &args, texel))
        },
    );
    for signature in loads.keys() {
        let mut load = Function::new("SubpassLoad".into(), signature[0], Span::NONE);
        signature[1..].iter().for_each(|&ty| _ = load.add_param(ty, None, Vec::new(), Span::NONE));
        load.decorations = vec![Decoration::NoSideEffect, Decoration::Spelling(Language::Hlsl, LOAD_ATTACHMENT.into())];
        module.functions.push(load);
    }
    for entry in module.entry_points.iter().filter(|entry| entry.stage == Stage::Fragment) {
        if module.functions_reached_from([entry.function]).iter().any(|id| id.index() >= first_new) {
            keep_input(&mut module.defs, &mut module.functions[entry.function], "SV_Position", "position", position);
        }
    }
}
