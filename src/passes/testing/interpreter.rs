//! Runs one thread group of a compute entry point, as plainly as can be: a quick way to see what IR means. Every active
//! thread takes each instruction before any takes the next, so a barrier has nothing to do, and a wave operation sees
//! just the threads of its wave that the structure of the code brings there together.

use std::ops::Range;

use super::bytes::Placement;
use crate::ir::{
    Arena, AtomicOp, Barrier, Binary, BufferKind, BufferOp, Builtin, Constant, ConstantId, ConstantKind, Decoration,
    Definitions, ExitKind, Extent, Function, FunctionId, Global, GlobalId, Initializer, Inst, InstId, LocalId, Math,
    Module, Number, Op, Region, RegionId, Resource, Scalar, Space, Type, TypeId, Value, WaveOp, find_decoration,
};
use crate::layout::bytes::Rules;
use crate::target::Target;

/// So that an endless loop is an error.
const MAX_STEPS: u64 = 50_000_000;

type Ran<T> = Result<T, String>;

#[derive(Clone)]
enum Datum {
    Plain(ConstantId),
    /// A cell of memory, and the indices that lead into it.
    Pointer(usize, Vec<u32>),
    /// Its first cell, and how many it has.
    Buffer(usize, usize),
}

/// A thread that has taken an exit.
struct Departure {
    thread: usize,
    kind: ExitKind,
    values: Vec<Datum>,
}

/// One call, for all the threads.
struct Frame<'m> {
    function: &'m Function,
    locals: Vec<Arena<LocalId, Option<Datum>>>,
}

impl Frame<'_> {
    fn bind(&mut self, thread: usize, locals: &[LocalId], values: Vec<Datum>) {
        locals.iter().zip(values).for_each(|(&local, value)| self.locals[thread][local] = Some(value));
    }

    /// Takes out those that took an exit of this kind, and gives their values to `locals`.
    fn receive(&mut self, departures: &mut Vec<Departure>, kind: ExitKind, locals: &[LocalId]) -> Vec<usize> {
        let mut threads = Vec::new();
        for Departure { thread, values, .. } in departures.extract_if(.., |departure| departure.kind == kind) {
            self.bind(thread, locals, values);
            threads.push(thread);
        }
        threads.sort_unstable();
        threads
    }
}

struct Interpreter<'m> {
    defs: &'m mut Definitions,
    functions: &'m Arena<FunctionId, Function>,
    target: &'m Target,
    wave_size: usize,
    cells: Vec<Datum>,
    /// By thread, the cell of each global.
    globals: Vec<Arena<GlobalId, usize>>,
    steps: u64,
}

/// The cells that a buffer's bytes were read into: one for each element, or each word of a byte-address buffer.
struct Mapping {
    buffer: usize,
    cells: Range<usize>,
    element: Placement,
    stride: usize,
}

/// The module's parameters must be buffers. Each takes the bytes that have its name, in `target`'s layout. The group
/// must be one row of threads, and each parameter of the entry point is given the thread's index.
pub fn interpret(module: &mut Module, target: &Target, wave_size: usize, buffers: &mut [(&str, Vec<u8>)]) -> Ran<()> {
    let Module { defs, functions, entry_points, .. } = module;
    let entry = &functions[entry_points.first().ok_or("there is no entry point")?.function];
    let size = find_decoration!(entry.decorations, Decoration::GroupSize([Extent::Fixed(size), ..]) => *size as usize);
    let threads: Vec<_> = (0..size.ok_or("the entry point has no group size")?).collect();
    let globals = vec![Arena::default(); threads.len()];
    let mut interpreter = Interpreter { defs, functions, target, wave_size, cells: Vec::new(), globals, steps: 0 };
    let mappings = interpreter.allocate(buffers)?;
    let mut index = |thread: usize| Datum::Plain(interpreter.word(thread as u32));
    let args = threads.iter().map(|&thread| vec![index(thread); entry.params.len()]).collect();
    interpreter.call(entry, &threads, args)?;
    for Mapping { buffer, cells, element, stride } in mappings {
        for (cell, bytes) in interpreter.cells[cells].iter().zip(buffers[buffer].1.chunks_mut(stride)) {
            element.write(interpreter.defs, plain(cell)?, bytes);
        }
    }
    Ok(())
}

impl<'m> Interpreter<'m> {
    fn word(&mut self, word: u32) -> ConstantId {
        self.defs.constants.number(Number::from_bits(Scalar::U32, word.into()))
    }

    fn new_cell(&mut self, datum: Datum) -> usize {
        self.cells.push(datum);
        self.cells.len() - 1
    }

    fn zero(&mut self, ty: TypeId) -> ConstantId {
        self.defs.constants.zero(&mut self.defs.types, ty)
    }

    fn map(&mut self, parameter: GlobalId, buffers: &[(&str, Vec<u8>)]) -> Ran<Mapping> {
        let Global { name, ty, .. } = &self.defs.globals[parameter];
        let (Type::Resource(Resource::Buffer(ty)), Some(buffer)) =
            (self.defs.types[*ty], buffers.iter().position(|(given, _)| **given == **name))
        else {
            return Err(format!("the parameter `{name}` has no buffer"));
        };
        let rules = Rules::buffer(self.target, &ty);
        let ty = if ty.kind == BufferKind::ByteAddress { TypeId::U32 } else { ty.element };
        let (element, stride) = (Placement::new(self.defs, rules, ty), rules.array_stride(self.defs, ty) as usize);
        let first = self.cells.len();
        for bytes in buffers[buffer].1.chunks_exact(stride) {
            self.cells.push(Datum::Plain(element.read(self.defs, bytes)));
        }
        Ok(Mapping { buffer, cells: first..self.cells.len(), element, stride })
    }

    fn allocate(&mut self, buffers: &[(&str, Vec<u8>)]) -> Ran<Vec<Mapping>> {
        let mut mappings = Vec::new();
        for id in self.defs.globals.ids() {
            let Global { space, ty, initializer, .. } = self.defs.globals[id];
            let first = match initializer {
                _ if space == Space::Parameter => {
                    let mapping = self.map(id, buffers)?;
                    let handle = Datum::Buffer(mapping.cells.start, mapping.cells.len());
                    mappings.push(mapping);
                    handle
                }
                Some(Initializer::Constant(constant)) => Datum::Plain(constant),
                _ => Datum::Plain(self.zero(ty)),
            };
            let shared = self.new_cell(first.clone());
            for thread in 0..self.globals.len() {
                let cell = if space == Space::Private { self.new_cell(first.clone()) } else { shared };
                self.globals[thread].push(cell);
            }
        }
        Ok(mappings)
    }

    /// Gives each thread's result, if there is one.
    fn call(&mut self, function: &'m Function, threads: &[usize], args: Vec<Vec<Datum>>) -> Ran<Vec<Departure>> {
        let mut frame = Frame { function, locals: vec![function.locals.table(None); self.globals.len()] };
        let params: Vec<_> = function.params.iter().map(|param| param.local).collect();
        threads.iter().zip(args).for_each(|(&thread, args)| frame.bind(thread, &params, args));
        self.region(&mut frame, function.body, threads.to_vec())
    }

    fn values(&mut self, frame: &Frame, thread: usize, values: &[Value]) -> Vec<Datum> {
        let datum = |&value: &Value| match value {
            Value::Local(local) => frame.locals[thread][local].clone().expect("verified IR defines what it uses"),
            Value::Global(global) => Datum::Pointer(self.globals[thread][global], Vec::new()),
            Value::Constant(constant) => match self.defs.constants[constant] {
                Constant { ty, kind: ConstantKind::Undefined } => Datum::Plain(self.zero(ty)),
                _ => Datum::Plain(constant),
            },
        };
        values.iter().map(datum).collect()
    }

    fn region(&mut self, frame: &mut Frame<'m>, region: RegionId, mut threads: Vec<usize>) -> Ran<Vec<Departure>> {
        let (function, mut departures) = (frame.function, Vec::new());
        let Region { insts, exit, .. } = &function.regions[region];
        self.steps += (threads.len() * (1 + insts.len())) as u64;
        if self.steps > MAX_STEPS {
            return Err(format!("the program has not ended after {MAX_STEPS} steps"));
        }
        for &id in insts {
            if threads.is_empty() {
                break;
            }
            let inst = &function.insts[id];
            let args = threads.iter().map(|&thread| self.values(frame, thread, &inst.args)).collect();
            if inst.op.has_regions() {
                departures.extend(self.construct(frame, id, &threads, args)?);
                threads = frame.receive(&mut departures, ExitKind::Leave(id), &inst.results);
            } else {
                self.operation(frame, inst, &threads, args).map_err(|error| format!("{error}\n  in `{}`", inst.op))?;
            }
        }
        if exit.kind == ExitKind::Unreachable && !threads.is_empty() {
            return Err(format!("`{}` reaches `unreachable`", function.name));
        }
        let depart = |thread| Departure { thread, kind: exit.kind, values: self.values(frame, thread, &exit.args) };
        departures.extend(threads.into_iter().map(depart));
        Ok(departures)
    }

    fn construct(
        &mut self,
        frame: &mut Frame<'m>,
        id: InstId,
        threads: &[usize],
        args: Vec<Vec<Datum>>,
    ) -> Ran<Vec<Departure>> {
        let function = frame.function;
        let (op, mut departures) = (&function.insts[id].op, Vec::new());
        let params = |region: RegionId| &function.regions[region].params[..];
        if let Op::Loop { body, continuing } = *op {
            threads.iter().zip(args).for_each(|(&thread, args)| frame.bind(thread, params(body), args));
            let mut looping = threads.to_vec();
            while !looping.is_empty() {
                departures.extend(self.region(frame, body, looping)?);
                let continued = frame.receive(&mut departures, ExitKind::Continue(id), params(continuing));
                let mut repeats = self.region(frame, continuing, continued)?;
                looping = frame.receive(&mut repeats, ExitKind::Repeat(id), params(body));
            }
            return Ok(departures);
        }
        let choices = args.iter().map(|args| self.chosen_region(op, args)).collect::<Ran<Vec<_>>>()?;
        for (index, region) in op.regions().enumerate() {
            // Those that choose a case join those that fall into it.
            for ((&thread, args), _) in threads.iter().zip(&args).zip(&choices).filter(|&(_, &choice)| choice == index)
            {
                let values = args.iter().skip(1).cloned().collect();
                departures.push(Departure { thread, kind: ExitKind::FallThrough, values });
            }
            let entering = frame.receive(&mut departures, ExitKind::FallThrough, params(region));
            departures.extend(self.region(frame, region, entering)?);
        }
        Ok(departures)
    }

    fn chosen_region(&self, op: &Op, args: &[Datum]) -> Ran<usize> {
        let Some(selector) = args.first() else { return Ok(0) };
        let selector = self.number(selector)?;
        let Op::Switch(cases) = op else { return Ok(usize::from(!selector.is_true())) };
        let labelled = cases.iter().position(|case| case.values.contains(&selector.bits));
        labelled.or_else(|| cases.iter().position(|case| case.is_default)).ok_or("a switch has no default".into())
    }

    fn operation(&mut self, frame: &mut Frame<'m>, inst: &Inst, threads: &[usize], args: Vec<Vec<Datum>>) -> Ran<()> {
        if let Op::Call(callee) = inst.op {
            let mut returns = self.call(&self.functions[callee], threads, args)?;
            frame.receive(&mut returns, ExitKind::Return, &inst.results);
            return Ok(());
        }
        let waits = matches!(inst.op, Op::Barrier(Barrier::GroupSync | Barrier::DeviceSync | Barrier::AllSync));
        if waits && threads.len() < self.globals.len() {
            return Err("only some of the group's threads reach a barrier".into());
        }
        let ty = frame.function.result_type(inst);
        for (&thread, own) in threads.iter().zip(&args) {
            let result = match inst.op {
                Op::Wave(op) => {
                    let peers = threads
                        .iter()
                        .zip(&args)
                        .filter(|&(&other, _)| other / self.wave_size == thread / self.wave_size);
                    let lanes: Vec<_> = peers.map(|(&other, args)| (other % self.wave_size, &args[..])).collect();
                    Some(Datum::Plain(self.wave(op, thread % self.wave_size, own, &lanes, ty)?))
                }
                _ => self.alone(&inst.op, thread, own, ty)?,
            };
            frame.bind(thread, &inst.results, result.into_iter().collect());
        }
        Ok(())
    }

    fn number(&self, datum: &Datum) -> Ran<Number> {
        self.defs.as_number(Value::Constant(plain(datum)?)).ok_or("a scalar was expected".into())
    }

    fn evaluate(&mut self, op: Op, args: &[ConstantId], ty: TypeId) -> Ran<ConstantId> {
        self.defs
            .evaluate(&op, args, ty)
            .ok_or_else(|| format!("`{op}` is not interpreted, or has no defined result here"))
    }

    /// An operation that involves no other thread.
    fn alone(&mut self, op: &Op, thread: usize, args: &[Datum], ty: TypeId) -> Ran<Option<Datum>> {
        Ok(Some(match (op, args) {
            (Op::Barrier(_), _) => return Ok(None),
            (Op::SystemValue(Builtin::SubgroupLocalInvocationId), _) => {
                Datum::Plain(self.word((thread % self.wave_size) as u32))
            }
            (Op::SystemValue(Builtin::SubgroupSize), _) => Datum::Plain(self.word(self.wave_size as u32)),
            (Op::Variable, _) => {
                let first = self.zero(self.defs.types.without_pointer(ty));
                Datum::Pointer(self.new_cell(Datum::Plain(first)), Vec::new())
            }
            (Op::FieldPointer(index), [Datum::Pointer(cell, path)]) => {
                Datum::Pointer(*cell, [path, &[*index][..]].concat())
            }
            (Op::ElementPointer, [Datum::Pointer(cell, path), index]) => {
                Datum::Pointer(*cell, [path, &[self.number(index)?.bits as u32][..]].concat())
            }
            (Op::Buffer(BufferOp::Contents), &[Datum::Buffer(first, _)]) => Datum::Pointer(first, Vec::new()),
            (&Op::Buffer(op), &[Datum::Buffer(first, length), ref index, ref stored @ ..]) => {
                return self.buffer(op, first..first + length, self.number(index)?.bits as usize, stored.first(), ty);
            }
            (&Op::Atomic(op), [Datum::Pointer(cell, path), operands @ ..]) => {
                let old = self.load(*cell, path)?;
                let new = self.updated(op, plain(&old)?, &operands.iter().map(plain).collect::<Ran<Vec<_>>>()?)?;
                self.store(*cell, path, &Datum::Plain(new))?;
                old
            }
            (Op::Load, [Datum::Pointer(cell, path)]) => self.load(*cell, path)?,
            (Op::Store, [Datum::Pointer(cell, path), value]) => return self.store(*cell, path, value).map(|()| None),
            (Op::StoreSwizzle(swizzle), [Datum::Pointer(cell, path), value]) => {
                for (&to, from) in swizzle.components().iter().zip(0..) {
                    let component = Datum::Plain(self.part(plain(value)?, from)?);
                    self.store(*cell, &[path, &[to.into()][..]].concat(), &component)?;
                }
                return Ok(None);
            }
            _ => Datum::Plain(self.evaluate(op.clone(), &args.iter().map(plain).collect::<Ran<Vec<_>>>()?, ty)?),
        }))
    }

    fn buffer(
        &mut self,
        op: BufferOp,
        cells: Range<usize>,
        index: usize,
        stored: Option<&Datum>,
        ty: TypeId,
    ) -> Ran<Option<Datum>> {
        let cell = |index| cells.clone().nth(index).ok_or(format!("{index} is outside a buffer of {}", cells.len()));
        let stored = stored.map(plain).transpose()?;
        let ty = stored.map_or(ty, |stored| self.defs.constants[stored].ty);
        match op {
            BufferOp::Element => return Ok(Some(Datum::Pointer(cell(index)?, Vec::new()))),
            BufferOp::BytePointer => return Ok(Some(Datum::Pointer(cell(index / 4)?, Vec::new()))),
            BufferOp::LoadBytes | BufferOp::StoreBytes => {}
            _ => return Err("it is not interpreted".into()),
        }
        let placement = Placement::new(self.defs, Rules::byte_address(self.target), ty);
        let cells = (index / 4..(index + placement.size()).div_ceil(4)).map(cell).collect::<Ran<Vec<_>>>()?;
        let words = cells.iter().map(|&cell| Ok((self.number(&self.cells[cell])?.bits as u32).to_le_bytes()));
        let mut words = words.collect::<Ran<Vec<_>>>()?;
        let bytes = &mut words.as_flattened_mut()[index % 4..];
        let Some(stored) = stored else { return Ok(Some(Datum::Plain(placement.read(self.defs, bytes)))) };
        placement.write(self.defs, stored, bytes);
        for (cell, word) in cells.into_iter().zip(words) {
            self.cells[cell] = Datum::Plain(self.word(u32::from_le_bytes(word)));
        }
        Ok(None)
    }

    fn updated(&mut self, op: AtomicOp, old: ConstantId, operands: &[ConstantId]) -> Ran<ConstantId> {
        let combine = match op {
            AtomicOp::Load => return Ok(old),
            AtomicOp::Store | AtomicOp::Exchange => return Ok(operands[0]),
            AtomicOp::CompareExchange => return Ok(if old == operands[0] { operands[1] } else { old }),
            AtomicOp::Add => Op::Binary(Binary::Add),
            AtomicOp::Subtract => Op::Binary(Binary::Subtract),
            AtomicOp::And => Op::Binary(Binary::And),
            AtomicOp::Or => Op::Binary(Binary::Or),
            AtomicOp::Xor => Op::Binary(Binary::Xor),
            AtomicOp::Min => Op::Math(Math::Min),
            AtomicOp::Max => Op::Math(Math::Max),
        };
        self.evaluate(combine, &[old, operands[0]], self.defs.constants[old].ty)
    }

    fn load(&mut self, cell: usize, path: &[u32]) -> Ran<Datum> {
        let whole = self.cells[cell].clone();
        path.iter().try_fold(whole, |whole, &index| Ok(Datum::Plain(self.part(plain(&whole)?, index)?)))
    }

    fn part(&mut self, whole: ConstantId, index: u32) -> Ran<ConstantId> {
        self.defs
            .constants
            .part(&mut self.defs.types, whole, index)
            .ok_or_else(|| format!("index {index} is out of range"))
    }

    fn store(&mut self, cell: usize, path: &[u32], value: &Datum) -> Ran<()> {
        self.cells[cell] = if path.is_empty() {
            value.clone()
        } else {
            Datum::Plain(self.inserted(plain(&self.cells[cell])?, path, plain(value)?)?)
        };
        Ok(())
    }

    fn inserted(&mut self, whole: ConstantId, path: &[u32], value: ConstantId) -> Ran<ConstantId> {
        let [index, ref rest @ ..] = *path else { return Ok(value) };
        let part = self.part(whole, index)?;
        let part = self.inserted(part, rest, value)?;
        self.evaluate(Op::Insert(index), &[whole, part], self.defs.constants[whole].ty)
    }

    /// `lanes` are the active ones of the wave, in order, with their arguments.
    fn wave(
        &mut self,
        op: WaveOp,
        lane: usize,
        own: &[Datum],
        lanes: &[(usize, &[Datum])],
        ty: TypeId,
    ) -> Ran<ConstantId> {
        let truth = |defs: &mut Definitions, value: bool| Ok(defs.constants.number(Number::from_bool(value)));
        if op == WaveOp::IsFirstLane {
            return truth(self.defs, lanes[0].0 == lane);
        }
        let values = lanes.iter().map(|(_, args)| plain(&args[0])).collect::<Ran<Vec<_>>>()?;
        let lower = &values[..lanes.partition_point(|&(other, _)| other < lane)];
        let yes = self.defs.constants.number(Number::from_bool(true));
        let votes = |values: &[ConstantId]| values.iter().filter(|&&value| value == yes).count() as u32;
        let (combine, values, identity) = match op {
            WaveOp::Any => return truth(self.defs, values.contains(&yes)),
            WaveOp::All => return truth(self.defs, values.iter().all(|&value| value == yes)),
            WaveOp::AllEqual => return truth(self.defs, values.iter().all(|&value| value == values[0])),
            WaveOp::CountBits => return Ok(self.word(votes(&values))),
            WaveOp::PrefixCountBits => return Ok(self.word(votes(lower))),
            WaveOp::ReadFirst => return Ok(values[0]),
            WaveOp::ReadLane => {
                let wanted = self.number(&own[1])?.bits as usize;
                let source = lanes.iter().position(|&(other, _)| other == wanted);
                return source.map(|index| values[index]).ok_or(format!("lane {wanted} is not active"));
            }
            WaveOp::Ballot => {
                let mask = lanes
                    .iter()
                    .zip(&values)
                    .fold(0, |mask, ((lane, _), &vote)| mask | u128::from(vote == yes) << lane);
                let words = [0, 32, 64, 96].map(|shift| Number::from_bits(Scalar::U32, (mask >> shift) as u64));
                return Ok(self.defs.assemble(ty, &words));
            }
            WaveOp::Min => (Op::Math(Math::Min), &values[..], None),
            WaveOp::Max => (Op::Math(Math::Max), &values[..], None),
            WaveOp::Sum => (Op::Binary(Binary::Add), &values[..], None),
            WaveOp::Product => (Op::Binary(Binary::Multiply), &values[..], None),
            WaveOp::And => (Op::Binary(Binary::And), &values[..], None),
            WaveOp::Or => (Op::Binary(Binary::Or), &values[..], None),
            WaveOp::Xor => (Op::Binary(Binary::Xor), &values[..], None),
            WaveOp::PrefixSum => (Op::Binary(Binary::Add), lower, Some(false)),
            WaveOp::PrefixProduct => (Op::Binary(Binary::Multiply), lower, Some(true)),
            _ => return Err("it is not interpreted".into()),
        };
        let identity = identity.map(|one| self.defs.constants.splat(&mut self.defs.types, ty, Number::from_bool(one)));
        let mut values = identity.into_iter().chain(values.iter().copied());
        let first = values.next().ok_or("no lane is active")?;
        values.try_fold(first, |total, next| self.evaluate(combine.clone(), &[total, next], ty))
    }
}

fn plain(datum: &Datum) -> Ran<ConstantId> {
    if let Datum::Plain(constant) = datum { Ok(*constant) } else { Err("a pointer or a buffer is used as data".into()) }
}
