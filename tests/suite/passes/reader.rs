//! The IR reader and the verifier on faulty text.

use argotc::testing::Program;

use super::cases;
use super::dice::{Dice, seeds};

#[test]
fn faults_are_named() {
    let in_main = |body: &str| format!("fn @main(%c: bool) {{\n{body}\n}}\nentry compute \"main\" @main");
    let faults = [
        (in_main("%0: i32 = add 1, 1u\nreturn"), "line 2: error: `add` cannot take (i32, u32) and give (i32)"),
        (in_main("%0: u8 = neg 256u8\nreturn"), "expected a number that fits its type"),
        (in_main("%0: f32 = extract.2 f32x2(1.0, 2.0)\nreturn"), "`extract.2` cannot take"),
        (in_main("%0: f32 = extract.0 f32x2(1.0)\nreturn"), "a constant does not fit its type `f32x2`"),
        (
            in_main("block { %0: bool = not %c\nleave }\n%1: bool = not %0\nreturn"),
            "line 4: error: argument 1 of `not` is not visible",
        ),
        (in_main("%0: i32 = if %c { leave 1 } else { leave }\nreturn"), "expected values of types (i32), found ()"),
        (in_main("loop { continue } continuing { return }\nreturn"), "ends by repeating its loop"),
        (
            in_main("loop 'l { continue } continuing { block { leave 'l }\nrepeat }\nreturn"),
            "cannot leave a `continuing`",
        ),
        (in_main("switch 1 case default { fall_through }\nreturn"), "only a case that another follows"),
        (in_main("switch 1 case 1 { leave } case 1, default { leave }\nreturn"), "case 1 is repeated"),
        (in_main("continue"), "no enclosing construct fits this `continue`"),
        (in_main("call @main %c\nreturn"), "`main` calls itself"),
        (in_main("frobnicate"), "expected an operation or an exit, found `frobnicate`"),
        (in_main(&"block {".repeat(600)), "nested more than 512 deep"),
        ("struct $S { inner: [$S; 2] }".into(), "`S` contains itself"),
        ("global @g: *private i32 = 1.0".into(), "needs an initializer of its own type"),
        ("global @g: *private i32\nglobal @g: *private i32".into(), "line 2: error: `@g` is declared twice"),
        ("global @\"g: *private i32".into(), "malformed string"),
    ];
    // The compiler gives itself a larger stack than a test has.
    let check = move || {
        for (text, expected) in faults {
            let error = Program::parse(&text).err().unwrap_or_else(|| panic!("accepted:\n{text}"));
            assert!(error.contains(expected), "{text}\ngave {error}");
        }
    };
    std::thread::Builder::new().stack_size(64 << 20).spawn(check).unwrap().join().unwrap();
}

/// Whatever the reader still accepts after some damage, the case's passes must turn into valid IR or refuse.
#[test]
fn damaged_text_is_refused_or_compiled() {
    let texts: Vec<_> = cases::all().iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let is_separator = |character: char| " ,():.x\n".contains(character);
    let everything: Vec<_> = texts.iter().flat_map(|text| text.split_inclusive(is_separator)).collect();
    let mut accepted = 0;
    for seed in seeds(1500) {
        let dice = &mut Dice(seed);
        let (header, rest) = texts[dice.below(texts.len())].split_once('\n').unwrap();
        let mut pieces: Vec<_> = rest.split_inclusive(is_separator).filter(|piece| *piece != " ").collect();
        for _ in 0..=dice.below(2) {
            let at = dice.below(pieces.len());
            let is_alike = |piece: &&str| {
                piece.chars().last() == pieces[at].chars().last()
                    && piece.starts_with('%') == pieces[at].starts_with('%')
            };
            let donors = if dice.one_in(2) { &pieces } else { &everything };
            let alike: Vec<_> = donors.iter().copied().filter(is_alike).chain([pieces[at]]).collect();
            pieces[at] = match dice.below(8) {
                0 => dice.pick(&["", "é", "\"", "4294967296", "-", "{", "["]),
                1 => dice.pick(&everything),
                _ => dice.pick(&alike),
            };
        }
        let text = format!("{header}\n{}", pieces.concat());
        let outcome =
            std::panic::catch_unwind(|| cases::outcome(&text)).unwrap_or_else(|_| panic!("seed {seed}:\n{text}"));
        assert!(!outcome.as_ref().is_err_and(|error| error.contains("internal error")), "{outcome:?}\n{text}");
        accepted += u32::from(outcome.is_ok());
    }
    assert!(accepted > 0, "no damaged text reached the passes");
}
