//! Which values may contribute to which, across branches, variables and calls. A variable counts as one value, as does
//! a parameter for all its callers, so the answer may hold too much but never too little.

use crate::ir::{Arena, Exit, ExitKind, Function, FunctionId, GlobalId, Id, Inst, LocalId, Module, Op, Value};

/// A pointer stands also for what it points at.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Node {
    Local(FunctionId, LocalId),
    Result(FunctionId),
    Global(GlobalId),
}

pub struct Flow {
    edges: Vec<(Node, Node)>,
    /// Nodes are numbered: first the globals, then each function's result and locals. These are the results' numbers.
    starts: Arena<FunctionId, usize>,
    count: usize,
}

impl Flow {
    /// The arguments of an instruction contribute to its results only if `passes_on` picks it.
    pub fn new(module: &Module, passes_on: impl Fn(&Inst) -> bool) -> Flow {
        let mut edges = Vec::new();
        for id in module.reachable_functions() {
            let function = &module.functions[id];
            let mut linker = Linker { module, id, function, edges: &mut edges };
            function.visit_regions(function.body, &mut |_, region| {
                let insts = region.insts.iter().map(|&inst| &function.insts[inst]);
                insts.filter(|inst| passes_on(inst)).for_each(|inst| linker.inst(inst));
                linker.exit(&region.exit);
            });
        }
        let (mut starts, mut count) = (module.functions.table(0), module.defs.globals.len());
        for (id, function) in module.functions.iter() {
            starts[id] = count;
            count += 1 + function.locals.len();
        }
        Flow { edges, starts, count }
    }

    /// `sources` and all that they contribute to.
    pub fn downstream(&self, sources: Vec<Node>) -> Vec<Node> {
        self.reach(self.edges.iter().copied(), sources)
    }

    /// `sinks` and all that contributes to them.
    pub fn upstream(&self, sinks: Vec<Node>) -> Vec<Node> {
        self.reach(self.edges.iter().map(|&(from, to)| (to, from)), sinks)
    }

    fn number(&self, node: Node) -> usize {
        match node {
            Node::Global(global) => global.index(),
            Node::Result(function) => self.starts[function],
            Node::Local(function, local) => self.starts[function] + 1 + local.index(),
        }
    }

    /// Gives each node once.
    fn reach(&self, edges: impl Iterator<Item = (Node, Node)>, mut pending: Vec<Node>) -> Vec<Node> {
        // Each edge names the one before it from the same node, which spares every node a list of its own.
        let mut latest = vec![None; self.count];
        let link = |((from, to), index)| (to, latest[self.number(from)].replace(index));
        let edges: Vec<_> = edges.zip(0u32..).map(link).collect();
        let (mut is_seen, mut reached) = (vec![false; self.count], Vec::new());
        while let Some(node) = pending.pop() {
            if std::mem::replace(&mut is_seen[self.number(node)], true) {
                continue;
            }
            reached.push(node);
            let mut next = latest[self.number(node)];
            while let Some((to, earlier)) = next.map(|index| edges[index as usize]) {
                pending.push(to);
                next = earlier;
            }
        }
        reached
    }
}

/// The result of each reachable instruction whose operation `wanted` picks.
pub fn results_of(module: &Module, wanted: impl Fn(&Op) -> bool) -> Vec<Node> {
    let mut nodes = Vec::new();
    for id in module.reachable_functions().into_iter().filter(|&id| module.functions[id].mentions(&wanted)) {
        let function = &module.functions[id];
        function.visit_insts(function.body, &mut |_, inst| {
            nodes.extend(inst.results.iter().filter(|_| wanted(&inst.op)).map(|&result| Node::Local(id, result)));
        });
    }
    nodes
}

/// Adds the edges of one function.
struct Linker<'m> {
    module: &'m Module,
    id: FunctionId,
    function: &'m Function,
    edges: &'m mut Vec<(Node, Node)>,
}

impl Linker<'_> {
    fn node(&self, value: Value) -> Option<Node> {
        match value {
            Value::Local(local) => Some(Node::Local(self.id, local)),
            Value::Global(global) => Some(Node::Global(global)),
            Value::Constant(_) => None,
        }
    }

    fn link(&mut self, from: Value, to: Option<Node>) {
        self.edges.extend(self.node(from).zip(to));
    }

    fn link_each(&mut self, values: &[Value], locals: &[LocalId]) {
        values.iter().zip(locals).for_each(|(&value, &local)| self.link(value, Some(Node::Local(self.id, local))));
    }

    fn inst(&mut self, inst: &Inst) {
        let regions = &self.function.regions;
        match inst.op {
            Op::Call(callee) if self.module.functions[callee].has_body() => self.call(callee, inst),
            Op::Store | Op::StoreSwizzle(_) => {
                let variable = self.node(self.function.base_pointer(inst.args[0]));
                inst.args.iter().for_each(|&arg| self.link(arg, variable));
            }
            Op::Loop { body, .. } => self.link_each(&inst.args, &regions[body].params),
            Op::Switch(ref cases) => {
                for case in cases {
                    self.link_each(&inst.args[1..], &regions[case.region].params);
                }
                for pair in cases.windows(2).filter(|pair| regions[pair[0].region].exit.kind == ExitKind::FallThrough) {
                    self.link_each(&regions[pair[0].region].exit.args, &regions[pair[1].region].params);
                }
                self.link_to_results(&inst.args[..1], inst);
            }
            _ => self.link_to_results(&inst.args, inst),
        }
    }

    fn link_to_results(&mut self, values: &[Value], inst: &Inst) {
        for &result in &inst.results {
            values.iter().for_each(|&value| self.link(value, Some(Node::Local(self.id, result))));
        }
    }

    fn call(&mut self, id: FunctionId, call: &Inst) {
        let callee = &self.module.functions[id];
        for (&arg, param) in call.args.iter().zip(&callee.params) {
            let received = Node::Local(id, param.local);
            self.link(arg, Some(received));
            if self.module.defs.types.as_pointer(callee.locals[param.local].ty).is_some() {
                self.edges.extend(self.node(self.function.base_pointer(arg)).map(|variable| (received, variable)));
            }
        }
        self.edges.extend(call.results.iter().map(|&result| (Node::Result(id), Node::Local(self.id, result))));
    }

    fn exit(&mut self, exit: &Exit) {
        let Function { insts, regions, .. } = self.function;
        match (exit.kind, exit.kind.target().map(|target| &insts[target].op)) {
            (ExitKind::Leave(target), _) => self.link_each(&exit.args, &insts[target].results),
            (ExitKind::Continue(_), Some(&Op::Loop { continuing: next, .. }))
            | (ExitKind::Repeat(_), Some(&Op::Loop { body: next, .. })) => {
                self.link_each(&exit.args, &regions[next].params);
            }
            (ExitKind::Return, _) => exit.args.iter().for_each(|&arg| self.link(arg, Some(Node::Result(self.id)))),
            _ => {}
        }
    }
}
