//! The command, over stdio.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

struct Editor {
    server: Child,
    output: BufReader<ChildStdout>,
    folder: TempDir,
    uri: String,
}

fn frame(body: &str) -> String {
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

fn argotd() -> Command {
    Command::new(env!("CARGO_BIN_EXE_argotd"))
}

impl Editor {
    /// `client` is added to the parameters of `initialize`.
    fn start(mut client: Value, text: &str) -> Editor {
        let mut server = argotd().stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (output, folder) = (BufReader::new(server.stdout.take().unwrap()), TempDir::with_prefix("a b").unwrap());
        let root = format!("file://{}", folder.path().display()).replace(' ', "%20");
        let mut editor = Editor { server, output, folder, uri: format!("{root}/main.slang") };
        client["rootUri"] = root.into();
        editor.ask("initialize", client);
        editor.notify("initialized", json!({}));
        let file = json!({"uri": editor.uri, "languageId": "slang", "version": 1, "text": text});
        editor.notify("textDocument/didOpen", json!({"textDocument": file}));
        editor
    }

    fn write(&mut self, text: &str) {
        self.server.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.write(&frame(&json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string()));
    }

    fn next(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let header = Vec::from_iter((&mut self.output).lines().map(Result::unwrap).take_while(|it| !it.is_empty()));
            let mut body = vec![0; header[0].strip_prefix("Content-Length: ").unwrap().parse().unwrap()];
            self.output.read_exact(&mut body).unwrap();
            let message = serde_json::from_slice(&body).unwrap();
            if wanted(&message) {
                return message;
            }
        }
    }

    fn reply(&mut self) -> Value {
        self.next(|message| message.get("method").is_none())
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.write(&frame(&json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).to_string()));
        self.reply()
    }

    fn at(&self, line: u32, character: u32) -> Value {
        json!({"textDocument": {"uri": self.uri}, "position": {"line": line, "character": character}})
    }

    fn diagnostics(&mut self) -> Value {
        self.next(|message| message["method"] == "textDocument/publishDiagnostics")["params"].take()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        self.server.wait().unwrap();
    }
}

#[test]
fn columns_follow_the_negotiated_encoding() {
    for (encoding, column) in [("utf-8", 22), ("utf-16", 19), ("utf-32", 18)] {
        let client = json!({"capabilities": {"general": {"positionEncodings": ["other", encoding]}}});
        let mut editor = Editor::start(client, "static int a;\r\nvoid f() { /*é🌍*/ b; }");
        let range = editor.diagnostics()["diagnostics"][0]["range"].take();
        assert_eq!(range["start"], json!({"line": 1, "character": column}));
        let changes = json!([{"range": range, "text": "a"}]);
        let change = json!({"textDocument": {"uri": editor.uri, "version": 2}, "contentChanges": changes});
        editor.notify("textDocument/didChange", change);
        assert_eq!(editor.diagnostics(), json!({"uri": editor.uri, "version": 2, "diagnostics": []}));
    }
}

#[test]
fn malformed_messages_get_errors() {
    let mut editor = Editor::start(json!({}), "int a;");
    for (message, code) in [
        (frame("{\"id\": "), -32700),
        ("Content-Length: many\r\n\r\n".into(), -32700),
        (frame("[]"), -32600),
        (frame(r#"{"id": 1, "method": 2}"#), -32600),
        (frame(r#"{"id": 1, "method": "unknown"}"#), -32601),
        (frame(r#"{"id": 1, "method": "textDocument/hover", "params": {}}"#), -32602),
    ] {
        editor.write(&message);
        assert_eq!(editor.reply()["error"]["code"], code, "{message}");
    }
    editor.notify("textDocument/didChange", json!(1));
    assert_eq!(editor.ask("textDocument/hover", editor.at(99, 99))["result"], Value::Null);
    assert!(editor.ask("textDocument/hover", editor.at(0, 4))["result"].is_object());
    editor.ask("shutdown", Value::Null);
    assert_eq!(editor.ask("textDocument/hover", editor.at(0, 4))["error"]["code"], -32600);
    editor.notify("exit", Value::Null);
    assert!(editor.server.wait().unwrap().success());
}

/// The server is held up by reading a pipe, which gets its end only after the cancellation has been read.
#[test]
#[cfg(unix)]
fn a_request_can_be_cancelled() {
    let mut editor = Editor::start(json!({}), "");
    let pipe = editor.folder.path().join("pipe.txt");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let changes = json!([{"text": "#include \"pipe.txt\""}]);
    let change = json!({"textDocument": {"uri": editor.uri, "version": 2}, "contentChanges": changes});
    editor.notify("textDocument/didChange", change);
    let writer = std::fs::File::create(&pipe).unwrap();
    editor.write(&frame(&json!({"id": "slow", "method": "textDocument/hover", "params": editor.at(0, 0)}).to_string()));
    editor.notify("$/cancelRequest", json!({"id": "slow"}));
    editor.write(&frame("{"));
    assert_eq!(editor.reply()["error"]["code"], -32700);
    drop(writer);
    assert_eq!(editor.reply()["error"]["code"], -32800);
}

#[test]
fn settings_apply_as_they_change() {
    let options = json!({"slang": {"predefinedMacros": ["A"]}, "argot.flags": ["-DB=2"]});
    let mut editor = Editor::start(json!({"initializationOptions": options}), "static int a = A + B + C;");
    assert_eq!(editor.diagnostics()["diagnostics"].as_array().unwrap().len(), 1);
    editor.notify("workspace/didChangeConfiguration", json!({"settings": {"slang.predefinedMacros": ["A", "C=3"]}}));
    assert_eq!(editor.diagnostics()["diagnostics"], json!([]));
}

#[test]
fn built_ins_can_be_opened() {
    for name in ["Visual Studio Code", "Neovim"] {
        let mut editor = Editor::start(json!({"clientInfo": {"name": name}}), "static float a = sin(1.0);");
        let found = editor.ask("textDocument/definition", editor.at(0, 18))["result"][0].take();
        let text = match (name, found["uri"].as_str().unwrap().split_once("://").unwrap()) {
            ("Neovim", ("file", path)) => std::fs::read(path).unwrap(),
            ("Visual Studio Code", ("slang-synth", rest)) => {
                argotd().args(["--print-builtin-module", rest.split('/').next().unwrap()]).output().unwrap().stdout
            }
            other => panic!("{other:?}"),
        };
        let [line, column] = ["line", "character"].map(|key| found["range"]["start"][key].as_u64().unwrap() as usize);
        assert!(String::from_utf8(text).unwrap().lines().nth(line).unwrap()[column..].starts_with("sin<"));
    }
}

#[test]
fn a_comment_is_no_markup() {
    let mut editor = Editor::start(json!({}), "// ![a](b) <img> `x<y>`\nint a;");
    let hover = editor.ask("textDocument/hover", editor.at(1, 4));
    assert!(hover["result"]["contents"]["value"].as_str().unwrap().contains(r"!\[a](b) \<img> `x<y>`"), "{hover}");
}

/// `sed` stands in for clang-format, which the user may not have.
#[test]
#[cfg(unix)]
fn formatting_gives_the_changed_blanks() {
    use std::os::unix::fs::PermissionsExt;
    let mut editor = Editor::start(json!({}), "int  a;\nint b;");
    let program = editor.folder.path().join("format");
    editor
        .notify("workspace/didChangeConfiguration", json!({"settings": {"slang.format.clangFormatLocation": program}}));
    let params = json!({"textDocument": {"uri": editor.uri}, "options": {"tabSize": 4, "insertSpaces": true}});
    let missing = editor.ask("textDocument/formatting", params.clone());
    assert!(missing["error"]["message"].as_str().unwrap().contains("cannot find"));
    std::fs::write(&program, "#!/bin/sh\nsed 's/  / /'").unwrap();
    std::fs::set_permissions(&program, PermissionsExt::from_mode(0o755)).unwrap();
    let range = json!({"start": {"line": 0, "character": 3}, "end": {"line": 0, "character": 5}});
    assert_eq!(editor.ask("textDocument/formatting", params)["result"], json!([{"range": range, "newText": " "}]));
}
