//! Turns a `static` that only one entry function uses into a variable of that function, which can then be promoted.

use crate::ir::{
    Arena, Builder, Definitions, Function, FunctionId, Global, GlobalId, Initializer, Module, Op, Rewrite, Space, Value,
};

#[derive(Clone, Copy, PartialEq)]
enum Users {
    None,
    One(FunctionId),
    Many,
}

/// Gives the functions that it changed.
pub fn move_into_entry_points(module: &mut Module) -> Vec<FunctionId> {
    let is_plain = |global: &Global| global.space == Space::Private && global.decorations.is_empty();
    if !module.defs.globals.iter().any(|(_, global)| is_plain(global)) {
        return Vec::new();
    }
    let users = find_users(module);
    let mut changed = Vec::new();
    for entry in &module.entry_points {
        let is_own = |&(id, global): &(GlobalId, &Global)| is_plain(global) && users[id] == Users::One(entry.function);
        let own: Vec<_> = module.defs.globals.iter().filter(is_own).map(|(id, _)| id).collect();
        if !own.is_empty() && !changed.contains(&entry.function) {
            move_into(&mut module.defs, &mut module.functions[entry.function], &own);
            changed.push(entry.function);
        }
    }
    changed
}

/// A global whose address goes anywhere but to an access counts as having many, since its space must then stay.
fn find_users(module: &Module) -> Arena<GlobalId, Users> {
    let mut users = module.defs.globals.table(Users::None);
    for id in module.reachable_functions() {
        let function = &module.functions[id];
        let mut note = |args: &[Value], accesses_first: bool| {
            for (index, &arg) in args.iter().enumerate() {
                if let Value::Global(global) = function.base_pointer(arg) {
                    let is_alone = [Users::None, Users::One(id)].contains(&users[global]);
                    users[global] = if is_alone && accesses_first && index == 0 { Users::One(id) } else { Users::Many };
                }
            }
        };
        function.visit_regions(function.body, &mut |_, region| {
            for inst in region.insts.iter().map(|&inst| &function.insts[inst]) {
                note(&inst.args, inst.op.is_access());
            }
            note(&region.exit.args, false);
        });
    }
    users
}

fn move_into(defs: &mut Definitions, function: &mut Function, globals: &[GlobalId]) {
    let mut variables = defs.globals.table(None);
    let (region, span) = (function.body, function.span);
    let rest = std::mem::take(&mut function.regions[region].insts);
    let mut builder = Builder { defs, function, region, span };
    for &id in globals {
        let Global { name, ty, initializer, .. } = builder.defs.globals[id].clone();
        let variable = builder.variable(ty);
        builder.function.set_name(variable, name);
        if let Some(Initializer::Constant(first)) = initializer {
            builder.store(variable, Value::Constant(first));
        }
        variables[id] = Some(variable);
    }
    function.regions[region].insts.extend(rest);
    redirect_globals(defs, function, &variables);
}

/// Makes each access of a global that has one of `variables` an access of that.
pub fn redirect_globals(defs: &mut Definitions, function: &mut Function, variables: &Arena<GlobalId, Option<Value>>) {
    function.rewrite(defs, |builder, id| {
        let inst = &mut builder.function.insts[id];
        if let Some(&Value::Global(global)) = inst.args.first() {
            inst.args[0] = variables[global].unwrap_or(inst.args[0]);
        }
        if matches!(inst.op, Op::FieldPointer(_) | Op::ElementPointer) {
            let (whole, result) = (inst.args[0], inst.results[0]);
            let ((space, _), (_, part)) = (builder.pointer_type(whole), builder.pointer_type(Value::Local(result)));
            builder.function.locals[result].ty = builder.defs.types.pointer(space, part);
        }
        Rewrite::Keep
    });
}
