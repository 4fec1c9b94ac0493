//! Messages over stdio. lsp-server's own reader ends at the first malformed one, so this one frames them itself. It
//! runs on its own thread, where it sees a cancellation while the request is still being answered.

use std::collections::HashMap;
use std::io::{self, BufRead, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Weak};

use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use serde::Serialize;
use serde_json::{Value, json};

pub enum Incoming {
    /// With whether it has been cancelled.
    Request(Request, Arc<AtomicBool>),
    Notification(Notification),
    Response(Response),
}

/// The receiver is disconnected once the input has ended.
pub fn listen() -> Receiver<Incoming> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let (mut input, mut unanswered) = (io::stdin().lock(), HashMap::<RequestId, Weak<AtomicBool>>::new());
        while let Some(body) = read_frame(&mut input) {
            let incoming = match body.and_then(|body| parse(&body)) {
                Ok(Message::Request(request)) => {
                    let is_cancelled = Arc::default();
                    unanswered.retain(|_, flag| flag.strong_count() > 0);
                    unanswered.insert(request.id.clone(), Arc::downgrade(&is_cancelled));
                    Incoming::Request(request, is_cancelled)
                }
                Ok(Message::Notification(notice)) if notice.method == "$/cancelRequest" => {
                    let id = serde_json::from_value::<RequestId>(notice.params["id"].clone()).ok();
                    let flag = id.and_then(|id| unanswered.get(&id)?.upgrade());
                    flag.inspect(|flag| flag.store(true, Ordering::Relaxed));
                    continue;
                }
                Ok(Message::Notification(notice)) => Incoming::Notification(notice),
                Ok(Message::Response(response)) => Incoming::Response(response),
                Err(Malformed { id, code, message }) => {
                    refuse(id, code, &message);
                    continue;
                }
            };
            if sender.send(incoming).is_err() {
                break;
            }
        }
    });
    receiver
}

struct Malformed {
    id: Value,
    code: ErrorCode,
    message: String,
}

/// `None` at the end of the input.
fn read_frame(input: &mut impl BufRead) -> Option<Result<Vec<u8>, Malformed>> {
    let (mut length, mut has_header) = (None, false);
    loop {
        let mut line = Vec::new();
        input.read_until(b'\n', &mut line).ok().filter(|&count| count > 0)?;
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        // The body of a message without a length runs into the next header.
        if let Some((_, number)) = line.rsplit_once("content-length:") {
            length = number.trim().parse::<u64>().ok();
        }
        match (line.trim().is_empty(), has_header) {
            (true, true) => break,
            (is_blank, _) => has_header |= !is_blank,
        }
    }
    let Some(length) = length else {
        let message = "the message has no valid `Content-Length`".into();
        return Some(Err(Malformed { id: Value::Null, code: ErrorCode::ParseError, message }));
    };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body).ok().filter(|&count| count as u64 == length)?;
    Some(Ok(body))
}

fn parse(body: &[u8]) -> Result<Message, Malformed> {
    let malformed = |id, code, error: serde_json::Error| Malformed { id, code, message: error.to_string() };
    let value: Value =
        serde_json::from_slice(body).map_err(|error| malformed(Value::Null, ErrorCode::ParseError, error))?;
    let id = value.get("id").cloned();
    let message = match (&id, value.get("result").or(value.get("error"))) {
        (None, _) => serde_json::from_value(value).map(Message::Notification),
        (Some(_), None) => serde_json::from_value(value).map(Message::Request),
        (Some(_), Some(_)) => serde_json::from_value(value).map(Message::Response),
    };
    let id = id.filter(|id| id.is_number() || id.is_string()).unwrap_or_default();
    message.map_err(|error| malformed(id, ErrorCode::InvalidRequest, error))
}

/// Stdout is buffered by lines, so the line break after the body sends it all in one write. If that fails the editor
/// has gone, and the input ends too.
fn send(message: &impl Serialize) {
    let body = serde_json::to_string(message).expect("every message is JSON");
    _ = io::stdout().write_all(format!("Content-Length: {}\r\n\r\n{body}\n", body.len() + 1).as_bytes());
}

pub fn respond(id: RequestId, result: impl Serialize) {
    #[derive(Serialize)]
    struct Success<R> {
        jsonrpc: &'static str,
        id: RequestId,
        result: R,
    }
    send(&Success { jsonrpc: "2.0", id, result });
}

pub fn refuse(id: impl Serialize, code: ErrorCode, message: &str) {
    send(&json!({"jsonrpc": "2.0", "id": id, "error": {"code": code as i32, "message": message}}));
}

pub fn notify<N: lsp_types::notification::Notification>(params: N::Params) {
    send(&json!({"jsonrpc": "2.0", "method": N::METHOD, "params": params}));
}

pub fn request<R: lsp_types::request::Request>(id: i32, params: R::Params) {
    let mut message = json!({"jsonrpc": "2.0", "id": id, "method": R::METHOD});
    if let params @ Value::Object(_) = json!(params) {
        message["params"] = params;
    }
    send(&message);
}
