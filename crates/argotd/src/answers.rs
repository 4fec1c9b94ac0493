//! Each request, as a question to the workspace.

use std::collections::HashMap;

use argotc::ide::{Cancelled, Completion, Encoding, Place, Signature, Subject, Symbol};
use lsp_server::ErrorCode;
use lsp_types::{
    CompletionItem, CompletionParams, CompletionTriggerKind, DocumentHighlight, DocumentSymbol, DocumentSymbolParams,
    DocumentSymbolResponse, Documentation, Hover, HoverContents, InlayHint, InlayHintKind, InlayHintLabel,
    InlayHintParams, Location, MarkupContent, MarkupKind, ParameterInformation, ParameterLabel, ReferenceParams,
    RenameParams, SemanticTokens, SemanticTokensParams, SemanticTokensRangeParams, SignatureHelp, SignatureInformation,
    SymbolInformation, TextDocumentPositionParams as Cursor, TextEdit, Uri, WorkspaceEdit, WorkspaceSymbolParams,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::convert::{File, TOKEN_MODIFIERS, TOKEN_TYPES, kinds};
use crate::server::Server;

/// A result as text, which is far cheaper for a long list than a tree of values.
pub type Json = Box<RawValue>;

pub struct Refusal(pub ErrorCode, pub String);

impl From<String> for Refusal {
    fn from(reason: String) -> Self {
        Refusal(ErrorCode::RequestFailed, reason)
    }
}

const COMMIT_CHARACTERS: [&str; 6] = [".", ",", ";", "(", ")", "["];

pub fn capabilities(encoding: &str) -> Value {
    json!({
        "positionEncoding": encoding,
        "textDocumentSync": {"openClose": true, "change": 2, "save": true},
        "completionProvider": {"triggerCharacters": [".", ":", "[", "\"", "/", "#"]},
        "signatureHelpProvider": {"triggerCharacters": ["(", ","], "retriggerCharacters": [")"]},
        "hoverProvider": true,
        "definitionProvider": true,
        "implementationProvider": true,
        "referencesProvider": true,
        "documentHighlightProvider": true,
        "renameProvider": {"prepareProvider": true},
        "documentSymbolProvider": true,
        "workspaceSymbolProvider": true,
        "codeActionProvider": {"codeActionKinds": ["quickfix"]},
        "inlayHintProvider": true,
        "semanticTokensProvider": {
            "legend": {"tokenTypes": TOKEN_TYPES, "tokenModifiers": TOKEN_MODIFIERS}, "full": true, "range": true,
        },
        "documentFormattingProvider": true,
        "documentRangeFormattingProvider": true,
        "documentOnTypeFormattingProvider": {"firstTriggerCharacter": "}", "moreTriggerCharacter": [";"]},
        "workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}},
    })
}

pub fn to_json(result: impl Serialize) -> Json {
    serde_json::value::to_raw_value(&result).expect("every result is JSON")
}

fn read<P: DeserializeOwned>(params: Value) -> Result<P, Refusal> {
    serde_json::from_value(params).map_err(|error| Refusal(ErrorCode::InvalidParams, error.to_string()))
}

fn documentation(comment: String) -> Option<Documentation> {
    (!comment.is_empty()).then_some(Documentation::String(comment))
}

/// A comment as Markdown that shows its words, and nothing else. Code between backticks stays code.
fn escaped(comment: &str) -> String {
    let mut text = String::new();
    for line in comment.lines() {
        let has_code = line.matches('`').count() % 2 == 0 && !line.contains("``") && !line.contains("\\`");
        let mut is_code = false;
        for character in line.chars() {
            is_code ^= has_code && character == '`';
            let is_markup = "\\*<[#~&|".contains(character) || character == '`' && !has_code;
            text.extend((is_markup && !is_code).then_some('\\').into_iter().chain([character]));
        }
        text += "  \n";
    }
    text.trim_end().into()
}

impl Server {
    pub fn answer(&mut self, method: &str, params: Value, cancelled: Cancelled) -> Result<Json, Refusal> {
        Ok(match method {
            "textDocument/completion" => to_json(self.completions(read(params)?)),
            "textDocument/hover" => to_json(self.hover(read(params)?)),
            "textDocument/signatureHelp" => to_json(self.signature_help(read(params)?)),
            "textDocument/definition" => to_json(self.definitions(read(params)?)),
            "textDocument/implementation" => to_json(self.implementations(read(params)?, cancelled)),
            "textDocument/references" => to_json(self.references(read(params)?, cancelled)),
            "textDocument/documentHighlight" => to_json(self.uses_in_file(read(params)?)),
            "textDocument/prepareRename" => to_json(self.renamable(read(params)?).transpose()?),
            "textDocument/rename" => to_json(self.rename(read(params)?, cancelled).transpose()?),
            "textDocument/codeAction" => to_json(self.quick_fixes(read(params)?)),
            "textDocument/documentSymbol" => to_json(self.document_symbols(read(params)?)),
            "workspace/symbol" => to_json(self.workspace_symbols(read(params)?, cancelled)),
            "textDocument/semanticTokens/full" => {
                let params: SemanticTokensParams = read(params)?;
                to_json(self.tokens(&params.text_document.uri, None))
            }
            "textDocument/semanticTokens/range" => {
                let params: SemanticTokensRangeParams = read(params)?;
                to_json(self.tokens(&params.text_document.uri, Some(params.range)))
            }
            "textDocument/inlayHint" => to_json(self.inlay_hints(read(params)?)),
            "textDocument/formatting" => to_json(self.format_file(read(params)?).transpose()?),
            "textDocument/rangeFormatting" => to_json(self.format_range(read(params)?).transpose()?),
            "textDocument/onTypeFormatting" => to_json(self.format_typed(read(params)?)),
            _ => return Err(Refusal(ErrorCode::MethodNotFound, format!("unknown method `{method}`"))),
        })
    }

    fn completions(&mut self, params: CompletionParams) -> Option<Vec<CompletionItem>> {
        let (file, offset) = self.cursor(&params.text_document_position)?;
        let found = self.workspace.complete(&file.path, offset)?;
        // A `[` or a `/` in an expression should not bring up every name.
        let is_triggered = params.context.is_some_and(|it| it.trigger_kind == CompletionTriggerKind::TRIGGER_CHARACTER);
        if is_triggered && found.subject == Subject::Name {
            return None;
        }
        let commits = match self.settings.text("slang.enableCommitCharactersInAutoCompletion").as_deref() {
            Some("off") => false,
            Some("on") => found.subject != Subject::Other,
            _ => found.subject == Subject::Member,
        };
        let item = |(index, Completion { label, sort, summary, comment })| CompletionItem {
            label,
            kind: Some(kinds(sort).2),
            detail: (!summary.is_empty()).then_some(summary),
            documentation: documentation(comment),
            sort_text: Some(format!("{index:05}")),
            commit_characters: commits.then(|| COMMIT_CHARACTERS.map(String::from).into()),
            ..CompletionItem::default()
        };
        Some(found.items.into_iter().enumerate().map(item).collect())
    }

    fn hover(&mut self, at: Cursor) -> Option<Hover> {
        let (file, offset) = self.cursor(&at)?;
        let found = self.workspace.hover(&file.path, offset)?;
        // No text in the code can close a fence that is longer than any run of backticks there.
        let fence = "`".repeat(found.summary.matches('`').count().max(2) + 1);
        let mut parts = vec![format!("{fence}slang\n{}\n{fence}", found.summary), escaped(&found.comment)];
        parts.push(found.facts.join("  \n"));
        parts.retain(|part| !part.is_empty());
        let contents = HoverContents::Markup(MarkupContent { kind: MarkupKind::Markdown, value: parts.join("\n\n") });
        Some(Hover { contents, range: Some(file.range(&found.range)) })
    }

    fn signature_help(&mut self, at: Cursor) -> Option<SignatureHelp> {
        let (file, offset) = self.cursor(&at)?;
        let found = self.workspace.signatures(&file.path, offset)?;
        let has_offsets =
            self.client_has("/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport");
        let signature = |Signature { label, parameters, comment }| {
            let column = |offset| Encoding::Utf16.length(&label[..offset]) as u32;
            let parameters = parameters.into_iter().map(|range| match has_offsets {
                true => ParameterLabel::LabelOffsets([column(range.start), column(range.end)]),
                false => ParameterLabel::Simple(label[range].into()),
            });
            let parameters =
                Some(parameters.map(|label| ParameterInformation { label, documentation: None }).collect());
            SignatureInformation { label, documentation: documentation(comment), parameters, active_parameter: None }
        };
        Some(SignatureHelp {
            signatures: found.all.into_iter().map(signature).collect(),
            active_signature: Some(found.active as u32),
            active_parameter: Some(found.argument as u32),
        })
    }

    fn definitions(&mut self, at: Cursor) -> Option<Vec<Location>> {
        let (file, offset) = self.cursor(&at)?;
        let places = self.workspace.definitions(&file.path, offset);
        Some(self.locations(&places))
    }

    fn implementations(&mut self, at: Cursor, cancelled: Cancelled) -> Option<Vec<Location>> {
        let (file, offset) = self.cursor(&at)?;
        let places = self.workspace.implementations(&file.path, offset, cancelled);
        Some(self.locations(&places))
    }

    fn references(&mut self, params: ReferenceParams, cancelled: Cancelled) -> Option<Vec<Location>> {
        let (file, offset) = self.cursor(&params.text_document_position)?;
        let places = self.workspace.references(&file.path, offset, params.context.include_declaration, cancelled);
        Some(self.locations(&places))
    }

    fn uses_in_file(&mut self, at: Cursor) -> Option<Vec<DocumentHighlight>> {
        let (file, offset) = self.cursor(&at)?;
        let places = self.workspace.uses_in_file(&file.path, offset);
        Some(places.iter().map(|place| DocumentHighlight { range: file.range(&place.range), kind: None }).collect())
    }

    fn renamable(&mut self, at: Cursor) -> Option<Result<lsp_types::Range, String>> {
        let (file, offset) = self.cursor(&at)?;
        Some(self.workspace.renamable(&file.path, offset).map(|range| file.range(&range)))
    }

    fn rename(&mut self, params: RenameParams, cancelled: Cancelled) -> Option<Result<WorkspaceEdit, String>> {
        let (file, offset) = self.cursor(&params.text_document_position)?;
        let places = self.workspace.rename(&file.path, offset, &params.new_name, cancelled);
        Some(places.map(|places| self.workspace_edit(&places, &params.new_name)))
    }

    #[expect(clippy::mutable_key_type, reason = "the protocol's map is keyed by URIs")]
    pub fn workspace_edit(&mut self, places: &[Place], text: &str) -> WorkspaceEdit {
        let mut changes = HashMap::<Uri, Vec<TextEdit>>::new();
        for Location { uri, range } in self.locations(places) {
            changes.entry(uri).or_default().push(TextEdit::new(range, text.into()));
        }
        WorkspaceEdit::new(changes)
    }

    fn document_symbols(&mut self, params: DocumentSymbolParams) -> Option<DocumentSymbolResponse> {
        let (file, uri) = (self.document(&params.text_document.uri)?, &params.text_document.uri);
        let symbols = self.workspace.symbols(&file.path);
        if self.client_has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport") {
            return Some(DocumentSymbolResponse::Nested(symbols.into_iter().map(|it| nested(it, &file)).collect()));
        }
        let all = symbols.iter().flat_map(Symbol::flattened);
        let flat =
            all.map(|(holder, symbol)| flat(symbol, holder, Location::new(uri.clone(), file.range(&symbol.range))));
        Some(DocumentSymbolResponse::Flat(flat.collect()))
    }

    fn workspace_symbols(&mut self, params: WorkspaceSymbolParams, cancelled: Cancelled) -> Vec<SymbolInformation> {
        let found = self.workspace.find_symbols(&params.query, cancelled);
        let (mut files, mut all) = (HashMap::new(), Vec::new());
        for (path, holder, symbol) in &found {
            if let Some((file, uri)) =
                files.entry(path).or_insert_with(|| self.file(path).zip(self.addresses.uri(path)))
            {
                all.push(flat(symbol, holder.as_deref(), Location::new(uri.clone(), file.range(&symbol.name_range))));
            }
        }
        all
    }

    fn tokens(&mut self, uri: &Uri, range: Option<lsp_types::Range>) -> Option<SemanticTokens> {
        let file = self.document(uri)?;
        let range = range.map_or(0..usize::MAX, |range| file.offsets(range));
        let all = self.workspace.highlights(&file.path)?;
        Some(SemanticTokens {
            result_id: None,
            data: file.tokens(all.iter().filter(|it| range.contains(&it.range.start))),
        })
    }

    fn inlay_hints(&mut self, params: InlayHintParams) -> Option<Vec<InlayHint>> {
        let file = self.document(&params.text_document.uri)?;
        let [types, names] =
            ["deducedTypes", "parameterNames"].map(|it| self.settings.is_on(&format!("slang.inlayHints.{it}")));
        let all = self.workspace.hints(&file.path, file.offsets(params.range))?.into_iter();
        let hints = all.filter(|hint| if hint.is_type { types } else { names }).map(|hint| InlayHint {
            position: file.position(hint.offset),
            label: InlayHintLabel::String(if hint.is_type { format!(": {}", hint.text) } else { hint.text + ":" }),
            kind: Some(if hint.is_type { InlayHintKind::TYPE } else { InlayHintKind::PARAMETER }),
            padding_right: Some(!hint.is_type),
            padding_left: None,
            text_edits: None,
            tooltip: None,
            data: None,
        });
        Some(hints.collect())
    }
}

#[expect(deprecated, reason = "the field cannot be left out")]
fn nested(symbol: Symbol, file: &File) -> DocumentSymbol {
    DocumentSymbol {
        name: symbol.name,
        detail: Some(symbol.detail),
        kind: kinds(symbol.sort).1,
        range: file.range(&symbol.range),
        selection_range: file.range(&symbol.name_range),
        children: Some(symbol.members.into_iter().map(|member| nested(member, file)).collect()),
        tags: None,
        deprecated: None,
    }
}

#[expect(deprecated, reason = "the field cannot be left out")]
fn flat(symbol: &Symbol, holder: Option<&str>, location: Location) -> SymbolInformation {
    let (name, kind, container_name) = (symbol.name.clone(), kinds(symbol.sort).1, holder.map(String::from));
    SymbolInformation { name, kind, location, container_name, tags: None, deprecated: None }
}
