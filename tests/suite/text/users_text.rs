//! Strings and file names from a shader stay text, and long or deep code stays within what compilers parse.

use crate::support::{Scratch, compile_text, glslang, installed};

const COMPUTE: [&str; 4] = ["-entry", "main", "-stage", "compute"];

fn compile(source: &str, flags: &[&str]) -> String {
    compile_text(source, &[&COMPUTE, flags].concat())
}

#[test]
fn a_string_is_neither_template_syntax_nor_code() {
    let source =
        r#"[numthreads(1, 1, 1)] void main() { printf("{{ version }} {% raw %} \"); } \\\n#error\r %d", 1); }"#;
    for target in ["glsl", "hlsl"] {
        let text = compile(source, &["-target", target]);
        assert!(text.contains(r#"("{{ version }} {% raw %} \"); } \\\n#error\015 %d", 1);"#), "{text}");
        if target == "glsl" && installed(&["glslang"]) {
            glslang(&text, "comp");
        }
    }
}

const LINES: &str = r#"RWStructuredBuffer<int> values;
[numthreads(1, 1, 1)] void main()
{
    values[0] = 1;
    values[1] = 2;

    values[2] = 3;
#line 40 "a\"b\n#error {{ x }}.slang"
    values[3] = 4;
}"#;

#[test]
fn line_directives_appear_where_the_count_would_be_wrong() {
    let directives = |mode| {
        let text = compile(LINES, &["-target", "glsl", "-line-directive-mode", mode]);
        if installed(&["glslang"]) {
            glslang(&text, "comp");
        }
        text.lines().skip(2).filter(|line| line.starts_with('#')).map(str::to_owned).collect::<Vec<_>>()
    };
    assert_eq!(directives("none"), [""; 0]);
    assert_eq!(directives("glsl"), ["#line 4 0", "#line 7", "#line 40 1"]);
    let standard = directives("standard");
    assert_eq!(standard[..2], ["#line 4 \"shader.slang\"", "#line 7"]);
    assert!(
        standard.len() == 3 && standard[2].matches('"').count() == 2 && standard[2].contains("{{ x }}"),
        "{standard:?}"
    );
}

#[test]
fn a_long_sum_is_cut_into_statements() {
    let terms: Vec<_> = (0..2000).map(|index| format!("values[{index}]")).collect();
    let source = format!(
        "RWStructuredBuffer<float> values; [numthreads(1, 1, 1)] void main() {{ values[0] = {}; }}",
        terms.join(" + ")
    );
    let text = compile(&source, &["-target", "glsl"]);
    assert_eq!(text.matches(" + ").count(), 1999);
    assert!(text.lines().all(|line| line.len() < 2000), "{text}");
}

#[test]
fn a_long_else_if_chain_stays_flat() {
    let arms: String = (0..500).map(|index| format!("if (x == {index}) values[{index}] = x; else ")).collect();
    let scratch = Scratch::new();
    scratch.write(
        "chain.slang",
        format!(
            "RWStructuredBuffer<int> values; [numthreads(1, 1, 1)] void main() {{ int x = values[0]; {arms} {{}} }}"
        ),
    );
    let text = scratch.argotc(&[&["chain.slang", "-target", "hlsl"][..], &COMPUTE].concat()).success().text();
    assert_eq!(text.matches("\n    else if (").count(), 499);
}

#[test]
fn a_line_directive_keeps_the_spaces_and_accents_of_a_path() {
    let scratch = Scratch::new();
    scratch.write("my shäders/a b.slang", LINES);
    for target in ["glsl", "hlsl", "cpp"] {
        let flags = ["my shäders/a b.slang", "-target", target, "-line-directive-mode", "standard"];
        let text = scratch.argotc(&flags).success().text();
        assert!(text.contains(" \"my shäders/a b.slang\"\n"), "{target}");
        if target == "glsl" && installed(&["glslang"]) {
            glslang(&text, "comp");
        }
    }
}
