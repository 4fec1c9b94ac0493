//! Debug information, read back as a debugger would. Each debug instruction in a module is replaced by a call that
//! records it, the module runs, and the trace is played against the shader's comments: `// sees f < main: a = 1, b.x = 2`
//! gives the call stack and some variables when its line is first reached.

use std::collections::{BTreeMap, HashMap};

use argot_host::{Descriptor, vk};

use super::modules::{JUDGES, compute, disassembled, fragment, operands};
use crate::support::{
    Scratch, check_each, compile, compile_error, compile_file, files_under, gpu, installed, spirv_dis, spirv_val,
};

const SHADER: &str = r#"RWStructuredBuffer<int> trace;
[noinline] void record(int event, int value) { int at = ++trace[0]; trace[2 * at] = event; trace[2 * at + 1] = value; }
struct Pair { int first; int second; [mutating] void swap() { int old = first; first = second; second = old; } };
struct Source { RWStructuredBuffer<int> buffer; int index; };
[ForceInline] int twice(int x)
{
    int sum = x + x;
    trace[2000] = sum; // sees twice < outer < main: x = 4, sum = 8
    return sum;
}
[ForceInline] int outer(int y)
{
    let z = y + 1;
    trace[2004] = z; // sees outer < main: y = 3, z = 4
    return twice(z);
}
[noinline] void bump<T : __BuiltinIntegerType>(inout T total, T step)
{
    total += step; // sees bump: total = 8, step = 5
    trace[2001] += 1; // sees bump: total = 13
}
[numthreads(1, 1, 1)]
void main(uint thread : SV_GroupIndex)
{
    record(-1, 0);
    int start = trace[1] + 3;
    int unused = start * 7;
    int result = outer(start); // sees main: start = 3, unused = 21
    bump(result, 5);
    Pair pair = { result, 2 }; // sees main: result = 13
    pair.swap(); // sees main: pair.first = 13, pair.second = 2
    Source source = { trace, start }; // sees main: pair.first = 2, pair.second = 13
    int cells[3] = { start, 0, 0 };
    cells[2] = source.index + 1;
    for (int i = 0; i < start; i++) // sees main: source.index = 3, cells.2 = 4
    {
        int start = 10 + i;
        if (i == 2)
            trace[2002] = start; // sees main: i = 2, start = 12
    }
    trace[2003] = pair.first + pair.second + cells[2]; // sees main: start = 3, i = none, x = none
}
"#;

/// The words after `=` in each instruction that has an id.
struct Definitions<'t>(HashMap<&'t str, Vec<&'t str>>);

impl<'t> Definitions<'t> {
    /// The operands of a debug instruction, after its name.
    fn of(&self, id: &str) -> (&'t str, &[&'t str]) {
        (self.0[id][3], &self.0[id][4..])
    }

    fn text(&self, id: &str) -> &'t str {
        self.0[id].last().unwrap().trim_matches('"')
    }

    /// A scope and those around it, up to its function.
    fn scopes(&self, scope: &'t str) -> Vec<&'t str> {
        let parent = |&scope: &&str| Some(self.of(scope)).filter(|it| it.0 == "DebugLexicalBlock").map(|it| it.1[3]);
        std::iter::successors(Some(scope), parent).collect()
    }

    /// For the operands of a `DebugScope`.
    fn stack(&self, place: &[&'t str]) -> String {
        let function = self.text(self.of(self.scopes(place[0]).last().unwrap()).1[0]);
        place.get(1).map_or(function.into(), |call| format!("{function} < {}", self.stack(&self.of(call).1[1..])))
    }

    /// For a variable and the indices of a `DebugValue`.
    fn name(&self, variable: &str, indices: &[&str]) -> String {
        let (mut name, mut ty) = (self.text(self.of(variable).1[0]).to_string(), self.of(variable).1[1]);
        for index in indices.iter().map(|index| self.text(index)) {
            let (part, inner) = match self.of(ty) {
                ("DebugTypeComposite", operands) => {
                    let member = self.of(operands[9 + index.parse::<usize>().unwrap()]).1;
                    (self.text(member[0]), member[1])
                }
                (_, operands) => (index, operands[0]),
            };
            (name, ty) = (format!("{name}.{part}"), inner);
        }
        name
    }
}

/// A `DebugLine` or a `DebugValue`, and the `DebugScope` that it stands under.
type Event<'t> = (&'t str, &'t str);

/// The listing with a call of `record` for each event, and the events by their numbers.
fn instrumented<'t>(listing: &'t str, all: &Definitions<'t>) -> (String, Vec<Event<'t>>) {
    let mut scope = "";
    let (mut text, mut constants, mut events, mut function) = (String::new(), String::new(), Vec::new(), "");
    for line in listing.lines() {
        let id = line.split_whitespace().next().unwrap_or_default();
        let words = all.0.get(id).map_or(&[][..], Vec::as_slice);
        function = if words.first() == Some(&"OpFunction") { id } else { function };
        scope = if words.get(3) == Some(&"DebugScope") { id } else { scope };
        let value = match words {
            _ if function == "%record" => None,
            [_, _, _, "DebugLine", ..] => Some("%event_0"),
            [_, _, _, "DebugValue", _, value, ..] => Some(*value).filter(|value| all.0[value][1] == "%int"),
            _ => None,
        };
        text += &value.map_or(format!("{line}\n"), |value| {
            constants += &format!("%event_{0} = OpConstant %int {0}\n", events.len());
            events.push((id, scope));
            format!("{id} = OpFunctionCall %void %record %event_{} {value}\n", events.len() - 1)
        });
    }
    let first_function = text[..text.find(" = OpFunction ").unwrap()].rfind('\n').unwrap() + 1;
    text.insert_str(first_function, &constants);
    (text, events)
}

#[test]
fn each_line_sees_its_variables_and_its_callers() {
    let Some(gpu) = gpu().filter(|_| installed(JUDGES)) else { return };
    for level in ["-O0", "-O2"] {
        let listing = disassembled(SHADER, &["-g2", level]);
        let definitions = listing
            .lines()
            .filter_map(|line| line.trim().split_once(" = Op").zip(line.find("Op")).map(|it| (it, line)));
        let all = Definitions(
            definitions.map(|(((id, _), at), line)| (id, line[at..].split_whitespace().collect())).collect(),
        );
        let (text, events) = instrumented(&listing, &all);
        let scratch = Scratch::new();
        scratch.write("traced.spvasm", text);
        scratch.run("spirv-as", &["--target-env", "spv1.5", "traced.spvasm", "-o", "traced.spv"]).success();

        let buffer = gpu.buffer(&[0; 4 * 2010]).unwrap();
        let bindings = [Descriptor::buffer(vk::DescriptorType::STORAGE_BUFFER, buffer).at(0, 0)];
        let shader = gpu.shader(vk::ShaderStageFlags::COMPUTE, &scratch.read("traced.spv"), "main").unwrap();
        let pipeline = gpu.compute_pipeline(&shader, gpu.parameters(&bindings, &[]).unwrap(), &[]).unwrap();
        gpu.dispatch(&pipeline, [1, 1, 1]).unwrap();
        let bytes = gpu.read_buffer(buffer).unwrap();
        let words: Vec<_> = bytes.as_chunks().0.iter().map(|&word| i32::from_le_bytes(word)).collect();
        let trace = words[2..].chunks(2).take(words[0] as usize);
        replay(&all, trace.filter_map(|step| Some((*events.get(usize::try_from(step[0]).ok()?)?, step[1]))), level);
    }
}

fn replay<'t>(all: &Definitions<'t>, trace: impl Iterator<Item = (Event<'t>, i32)>, level: &str) {
    let comments = (1..).zip(SHADER.lines()).filter_map(|(line, text)| Some((line, text.split_once("// sees ")?.1)));
    let mut waiting: BTreeMap<u32, &str> = comments.collect();
    let mut values = HashMap::new();
    for ((event, scope), value) in trace {
        let place = all.of(scope).1;
        match all.of(event) {
            ("DebugValue", operands) => {
                values.insert((all.of(operands[0]).1[5], all.name(operands[0], &operands[3..])), value);
            }
            (_, operands) => {
                let Some(comment) = waiting.remove(&all.text(operands[1]).parse().unwrap()) else { continue };
                let show = |name: &str| {
                    let found = all.scopes(place[0]).into_iter().find_map(|scope| values.get(&(scope, name.into())));
                    format!("{name} = {}", found.map_or("none".into(), i32::to_string))
                };
                let asked = comment.split_once(": ").unwrap().1.split(", ").map(|it| it.split_once(' ').unwrap().0);
                let seen = format!("{}: {}", all.stack(place), asked.map(show).collect::<Vec<_>>().join(", "));
                assert_eq!(seen, comment, "at {level}");
            }
        }
    }
    assert!(waiting.is_empty(), "at {level} these are never reached: {waiting:?}");
}

#[test]
fn it_starts_at_level_two_and_holds_the_whole_source() {
    if !installed(JUDGES) {
        return;
    }
    let padding = "// Ünïcödé, so that a cut must find the end of a character.\n".repeat(5000);
    let source = format!("{padding}{}", compute("static int count;", "count += b[0]; b[i] = count;"));
    for level in ["-g0", "-g1"] {
        assert!(!disassembled(&source, &[level]).contains("NonSemantic"));
    }
    let text = disassembled(&source, &["-g2", "-O0"]);
    assert_eq!(text.matches("a cut must").count(), 5000);
    for op in ["DebugSourceContinued", "DebugEntryPoint", "DebugGlobalVariable"] {
        assert_eq!(operands(&text, op).len(), 1, "{op}");
    }
}

/// What a host or a device can notice of a module.
fn interface(text: &str) -> Vec<String> {
    let is_noticed =
        |line: &&str| ["OpCapability", "BuiltIn", "Location", "Binding"].iter().any(|it| line.contains(it));
    let lines = text.lines().map(str::trim).filter(|line| line.starts_with("Op")).filter(is_noticed);
    let mut found: Vec<String> =
        lines.map(|line| line.split(' ').filter(|word| !word.starts_with('%')).collect()).collect();
    found.sort();
    found
}

#[test]
fn what_only_a_debugger_would_read_stays_out_of_the_interface() {
    if !installed(JUDGES) {
        return;
    }
    let source = "Texture2D idle; struct In { float2 uv : UV; uint sample : SV_SampleIndex; float4 tint : TINT; };
        float first(In input) { return input.uv.x; }
        [shader(\"fragment\")] float4 main(In input) : SV_Target { let texel = idle[int2(0)]; return first(input); }";
    assert_eq!(interface(&disassembled(source, &["-g2"])), interface(&disassembled(source, &[])));
    check_each(
        &files_under("shaders", "slang"),
        |path| path.display().to_string(),
        |path| {
            if std::fs::read_to_string(path).unwrap().contains("[shader(") {
                let [plain, described] = ["-g0", "-g2"].map(|level| compile_file(path, &["-target", "spirv", level]));
                spirv_val(&described, &[]);
                assert_eq!(interface(&spirv_dis(&described)), interface(&spirv_dis(&plain)));
            }
        },
    );
}

#[test]
fn the_listing_holds_it_too() {
    if installed(JUDGES) {
        let scratch = Scratch::new();
        scratch.write("a.spvasm", compile(SHADER, &["-target", "spirv-asm", "-g2"]));
        scratch.run("spirv-as", &["--target-env", "spv1.5", "a.spvasm", "-o", "a.spv"]).success();
        spirv_val(&scratch.read("a.spv"), &[]);
        assert!(spirv_dis(&scratch.read("a.spv")).contains("DebugInlinedAt"));
    }
}

#[test]
fn other_targets_and_messages_are_as_without_it() {
    let source = fragment("", "float x = uv.x; return x;");
    assert_eq!(compile(&source, &["-target", "hlsl", "-g2"]), compile(&source, &["-target", "hlsl"]));
    let source = compute("", "[ForceUnroll] for (uint k = 0; k < i; k++) b[k] = 1;");
    assert_eq!(compile_error(&source, &["-target", "spirv", "-g2"]), compile_error(&source, &["-target", "spirv"]));
}
