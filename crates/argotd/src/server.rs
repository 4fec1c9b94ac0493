//! The server's life: it takes one message at a time, and works out diagnostics whenever none is waiting.

use std::collections::HashMap;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use argotc::ide::{Encoding, Workspace};
use lsp_server::{ErrorCode, Notification, Request, Response};
use lsp_types::notification::ShowMessage;
use lsp_types::request::{InlayHintRefreshRequest, RegisterCapability, SemanticTokensRefresh, WorkspaceConfiguration};
use lsp_types::{
    ConfigurationItem, ConfigurationParams, DidChangeTextDocumentParams, DidChangeWatchedFilesParams,
    DidChangeWorkspaceFoldersParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams, DidSaveTextDocumentParams,
    FileChangeType, MessageType, Registration, RegistrationParams, ShowMessageParams, Uri,
};
use serde_json::{Value, from_value, json};

use crate::addresses::{Addresses, file_path};
use crate::answers::{self, Refusal};
use crate::diagnostics::Published;
use crate::settings::{SECTIONS, Settings};
use crate::transport::{self, Incoming};

/// An editor asks for completions just after it has sent the keystroke, and should not wait behind diagnostics.
const PAUSE: Duration = Duration::from_millis(4);
/// Settings that have been asked for may make errors go away, so diagnostics wait this long for them.
const PAUSE_FOR_SETTINGS: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Phase {
    #[default]
    Starting,
    Serving,
    ShutDown,
}

#[derive(Default)]
pub struct Server {
    pub workspace: Workspace,
    pub addresses: Addresses,
    pub settings: Settings,
    pub encoding: Encoding,
    /// Of each open file.
    pub versions: HashMap<PathBuf, i32>,
    pub published: Published,
    /// The parameters of `initialize`. They are read piece by piece, so that a part we do not know cannot fail it.
    client: Value,
    roots: Vec<PathBuf>,
    phase: Phase,
    /// The id of the latest request to the editor.
    last_request: i32,
    /// Of the request for settings that is still unanswered.
    settings_request: Option<i32>,
    /// Something has happened since the files to diagnose were last listed.
    has_news: bool,
}

pub fn serve() -> ExitCode {
    let (inbox, mut server) = (transport::listen(), Server::default());
    let mut undiagnosed = Vec::<PathBuf>::new();
    loop {
        let pause = match (server.has_news, server.settings_request) {
            (true, Some(_)) => PAUSE_FOR_SETTINGS,
            (true, None) => PAUSE,
            (false, _) if undiagnosed.is_empty() => Duration::MAX,
            (false, _) => Duration::ZERO,
        };
        match inbox.recv_timeout(pause) {
            Ok(Incoming::Notification(notice)) if notice.method == "exit" => break,
            Ok(Incoming::Notification(notice)) => _ = server.guarded(|server| server.heed(notice)),
            Ok(Incoming::Request(request, is_cancelled)) => server.respond(request, &is_cancelled),
            Ok(Incoming::Response(response)) => server.take_settings(response),
            Err(RecvTimeoutError::Disconnected) => break,
            Err(RecvTimeoutError::Timeout) => {
                if std::mem::take(&mut server.has_news) {
                    (undiagnosed, server.settings_request) = (server.workspace.undiagnosed(), None);
                }
                undiagnosed.pop().and_then(|path| server.guarded(|server| server.diagnose(&path)));
            }
        }
    }
    if server.phase == Phase::ShutDown { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

impl Server {
    /// `None` after a panic, whose message has gone to stderr.
    fn guarded<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        panic::catch_unwind(AssertUnwindSafe(|| work(self))).inspect_err(|_| self.workspace.start_afresh()).ok()
    }

    /// Whether the editor has this capability, given by its JSON pointer.
    pub fn client_has(&self, pointer: &str) -> bool {
        self.client["capabilities"]
            .pointer(pointer)
            .is_some_and(|found| !matches!(found, Value::Null | Value::Bool(false)))
    }

    fn respond(&mut self, Request { id, method, params }: Request, is_cancelled: &AtomicBool) {
        let cancelled = || is_cancelled.load(Ordering::Relaxed);
        let outcome = match (self.phase, &method[..]) {
            (Phase::Starting, "initialize") => Ok(self.initialize(params)),
            (Phase::Starting, _) => {
                Err(Refusal(ErrorCode::ServerNotInitialized, "`initialize` must come first".into()))
            }
            (Phase::ShutDown, _) => Err(Refusal(ErrorCode::InvalidRequest, "the server has shut down".into())),
            (_, "initialize") => Err(Refusal(ErrorCode::InvalidRequest, "the server is initialized already".into())),
            (_, "shutdown") => {
                self.phase = Phase::ShutDown;
                return transport::respond(id, ());
            }
            _ => {
                let answer = (!cancelled()).then(|| self.guarded(|server| server.answer(&method, params, &cancelled)));
                match answer.filter(|_| !cancelled()) {
                    Some(Some(answer)) => answer,
                    Some(None) => {
                        Err(Refusal(ErrorCode::InternalError, "internal error; the log has its place".into()))
                    }
                    None => Err(Refusal(ErrorCode::RequestCanceled, "cancelled".into())),
                }
            }
        };
        match outcome {
            Ok(result) => transport::respond(id, result),
            Err(Refusal(code, message)) => transport::refuse(id, code, &message),
        }
    }

    fn initialize(&mut self, client: Value) -> answers::Json {
        let offered = client["capabilities"]["general"]["positionEncodings"].as_array().into_iter().flatten();
        let known = [("utf-8", Encoding::Utf8), ("utf-16", Encoding::Utf16), ("utf-32", Encoding::Utf32)];
        let (name, encoding) =
            offered.filter_map(|name| known.into_iter().find(|(known, _)| name == known)).next().unwrap_or(known[1]);
        let path = |uri: &Value| file_path(&from_value::<Uri>(uri.clone()).ok()?);
        let folders = client["workspaceFolders"].as_array().into_iter().flatten();
        self.roots = folders.filter_map(|folder| path(&folder["uri"])).collect();
        if self.roots.is_empty() {
            self.roots.extend(path(&client["rootUri"]).or(client["rootPath"].as_str().map(PathBuf::from)));
        }
        (self.client, self.encoding, self.phase) = (client, encoding, Phase::Serving);
        self.settings = self.initial_settings();
        self.configure();
        let about = json!({"name": "argotd", "version": env!("CARGO_PKG_VERSION")});
        answers::to_json(json!({"capabilities": answers::capabilities(name), "serverInfo": about}))
    }

    fn initial_settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.merge("", &self.client["initializationOptions"]);
        settings
    }

    fn configure(&mut self) {
        let (settings, complaint) = self.settings.for_compiler(&self.roots);
        self.workspace.configure(settings);
        self.addresses.home = self.roots.first().cloned().unwrap_or_else(std::env::temp_dir);
        // Editors that are built on VS Code go by many names, but only the extension has this setting.
        self.addresses.shows_built_ins = self.settings.text("slang.slangdLocation").is_some()
            || self.client["clientInfo"]["name"].as_str().is_none_or(|name| name.contains("Visual Studio Code"));
        if let Some(message) = complaint {
            transport::notify::<ShowMessage>(ShowMessageParams { typ: MessageType::ERROR, message });
        }
    }

    fn change_settings(&mut self, settings: Settings) {
        if std::mem::replace(&mut self.settings, settings) == self.settings {
            return;
        }
        self.configure();
        self.has_news = true;
        if self.client_has("/workspace/semanticTokens/refreshSupport") {
            self.request::<SemanticTokensRefresh>(());
        }
        if self.client_has("/workspace/inlayHint/refreshSupport") {
            self.request::<InlayHintRefreshRequest>(());
        }
    }

    fn request<R: lsp_types::request::Request>(&mut self, params: R::Params) -> i32 {
        self.last_request += 1;
        transport::request::<R>(self.last_request, params);
        self.last_request
    }

    fn ask_for_settings(&mut self) {
        if self.client_has("/workspace/configuration") {
            let items = SECTIONS.map(|section| ConfigurationItem { scope_uri: None, section: Some(section.into()) });
            self.settings_request =
                Some(self.request::<WorkspaceConfiguration>(ConfigurationParams { items: items.into() }));
        }
    }

    /// No other request to the editor is answered with a list.
    fn take_settings(&mut self, response: Response) {
        self.settings_request.take_if(|id| response.id == (*id).into());
        if let Ok(Value::Array(sections)) = response.response_result
            && !sections.iter().all(Value::is_null)
        {
            let mut settings = self.initial_settings();
            SECTIONS.iter().zip(&sections).for_each(|(name, section)| settings.merge(name, section));
            self.change_settings(settings);
        }
    }

    fn watch(&mut self) {
        let watchers = json!({"watchers": [{"globPattern": "**/*.{slang,slangh,hlsl,hlsli,h}"}]});
        let wanted = [("didChangeWatchedFiles", Some(watchers)), ("didChangeConfiguration", None)];
        for (name, register_options) in wanted {
            if self.client_has(&format!("/workspace/{name}/dynamicRegistration")) {
                let registration =
                    Registration { id: name.into(), method: format!("workspace/{name}"), register_options };
                self.request::<RegisterCapability>(RegistrationParams { registrations: vec![registration] });
            }
        }
    }

    /// A notification gets no reply, so a malformed one is dropped.
    fn heed(&mut self, Notification { method, params }: Notification) -> Option<()> {
        (self.phase == Phase::Serving).then_some(())?;
        match &method[..] {
            "initialized" => {
                self.ask_for_settings();
                self.watch();
            }
            "textDocument/didOpen" => self.open(from_value(params).ok()?)?,
            "textDocument/didChange" => self.change(from_value(params).ok()?)?,
            "textDocument/didClose" => self.close(from_value(params).ok()?)?,
            "textDocument/didSave" => {
                let DidSaveTextDocumentParams { text_document, .. } = from_value(params).ok()?;
                self.workspace.note_saved(&file_path(&text_document.uri)?);
            }
            "workspace/didChangeWatchedFiles" => {
                for event in from_value::<DidChangeWatchedFilesParams>(params).ok()?.changes {
                    match file_path(&event.uri) {
                        Some(path) if event.typ == FileChangeType::CHANGED => self.workspace.note_saved(&path),
                        _ => self.workspace.note_files_changed(),
                    }
                }
            }
            "workspace/didChangeWorkspaceFolders" => {
                let DidChangeWorkspaceFoldersParams { event } = from_value(params).ok()?;
                self.roots.retain(|root| event.removed.iter().all(|gone| file_path(&gone.uri).as_ref() != Some(root)));
                self.roots.extend(event.added.iter().filter_map(|folder| file_path(&folder.uri)));
                self.configure();
            }
            "workspace/didChangeConfiguration" => {
                let mut settings = self.settings.clone();
                settings.merge("", &params["settings"]);
                // An editor that sends the settings along need not be asked for them.
                if settings == self.settings { self.ask_for_settings() } else { self.change_settings(settings) }
            }
            _ => return None,
        }
        self.has_news = true;
        Some(())
    }

    fn open(&mut self, DidOpenTextDocumentParams { text_document: file }: DidOpenTextDocumentParams) -> Option<()> {
        let path = self.addresses.path(&file.uri)?;
        self.workspace.open(&path, &file.text);
        self.versions.insert(path.clone(), file.version);
        self.addresses.open.insert(path, file.uri);
        Some(())
    }

    fn change(&mut self, params: DidChangeTextDocumentParams) -> Option<()> {
        let path = self.addresses.path(&params.text_document.uri)?;
        *self.versions.get_mut(&path)? = params.text_document.version;
        for change in params.content_changes {
            let range = change.range.map_or(Some(0..usize::MAX), |range| Some(self.file(&path)?.offsets(range)))?;
            self.workspace.edit(&path, range, &change.text);
        }
        Some(())
    }

    fn close(&mut self, params: DidCloseTextDocumentParams) -> Option<()> {
        let path = self.addresses.path(&params.text_document.uri)?;
        self.workspace.close(&path);
        self.versions.remove(&path);
        self.publish(&path, Vec::new());
        self.addresses.open.remove(&path).map(drop)
    }
}
