//! Follows `docs/getting-started.md`: saves each file that it shows, and runs each command whose output it shows. The
//! compiler under test stands in for the one that the reader installs.

use argot_host::Picture;

use crate::support::{Scratch, gpu, installed, repository};

#[test]
fn the_commands_print_what_the_page_shows() {
    let Some(scratch) = gpu().filter(|_| installed(&["g++"])).map(|_| Scratch::new()) else { return };
    let page = std::fs::read_to_string(repository("docs/getting-started.md")).unwrap();
    for (language, block) in page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        if let Some(name) = block.lines().next().and_then(|first| first.strip_prefix("// ")) {
            scratch.write(name, block);
        }
        for (command, shown) in block.split("$ ").filter(|_| language == "console").filter_map(|it| it.split_once('\n'))
        {
            let finished = match &Vec::from_iter(command.split(' '))[..] {
                ["argotc", arguments @ ..] => scratch.argotc(arguments),
                _ => scratch.run("sh", &["-c", command]),
            };
            let finished = finished.success();
            assert_eq!((&finished.text()[..], &finished.stderr[..]), (shown, ""), "{command}");
        }
    }
    assert!(Picture::load(scratch.path("rings.png")).unwrap().colour_count() > 1000);
    assert!(scratch.path("slope").exists());
}
