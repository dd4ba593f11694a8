//! The engine as a Node addon. It only converts and calls.
//!
//! Every export has `catch_unwind`, because a panic that reaches Node aborts the host.

use std::io::Write;

use napi::{Env, Error, Result, bindgen_prelude::Object};
use napi_derive::napi;
use policy_engine::{Event, Outcome, Service};
use policy_hosts::dsh::{self, Home};

/// A live policy and its ledger.
#[napi]
pub struct Engine {
    service: Option<Service>,
}

#[napi]
impl Engine {
    #[napi(constructor, catch_unwind)]
    pub fn new(row_config: String, dsh_home: String) -> Result<Self> {
        // A panic reaches the host as an error. The default hook would also print it, perhaps with a tool's output.
        std::panic::set_hook(Box::new(|_| {}));
        // DSH's logger prints nothing, and a callback into JavaScript could keep a headless run alive.
        let warn = |text: &str| drop(std::io::stderr().write_all(format!("dsh-policy: {text}\n").as_bytes()));
        let (locations, ledger) = dsh::read_row(&row_config, &Home(dsh_home.into()));
        Ok(Self {
            service: Some(Service::start(locations, ledger, warn)?),
        })
    }

    /// The streams come apart from the rest of the event, which saves escaping and unescaping them.
    #[napi(catch_unwind)]
    pub fn judge<'e>(
        &self,
        env: &'e Env,
        head: String,
        stdout: Option<String>,
        stderr: Option<String>,
        output: Option<String>,
    ) -> Result<Option<Object<'e>>> {
        let event = Event {
            stdout: stdout.unwrap_or_default().into(),
            stderr: stderr.unwrap_or_default().into(),
            output: output.map(Into::into),
            ..serde_json::from_str(&head).map_err(|_| Error::from_reason("the event is malformed"))?
        };
        #[cfg(feature = "panic-probe")]
        assert!(!head.contains("__panic__"), "asked to panic");

        let mut reminder = None;
        let verdict = self.service()?.judge(event, || {
            let (deferred, promise) = env.create_deferred().ok()?;
            reminder = Some(promise);
            Some(move |text: Option<String>| deferred.resolve(move |_| Ok(text)))
        });
        if !matches!(verdict.outcome, Outcome::Benign | Outcome::Failure) {
            return Ok(None);
        }
        let mut said = Object::new(env)?;
        said.set("verdict", verdict.outcome.name())?;
        said.set("hidden", verdict.hidden)?;
        verdict.note.map(|note| said.set("note", note)).transpose()?;
        reminder.map(|promise| said.set("reminder", promise)).transpose()?;
        Ok(Some(said))
    }

    #[napi(catch_unwind)]
    pub fn prompt_section(&self) -> &'static str {
        self.service
            .as_ref()
            .and_then(|service| dsh::prompt_section(&service.status().policy))
            .unwrap_or_default()
    }

    #[napi(catch_unwind)]
    pub fn briefing(&self, workspace: String, session: String) -> Result<Option<String>> {
        Ok(self.service()?.briefing(workspace, session))
    }

    #[napi(catch_unwind)]
    pub fn request<'e>(&self, env: &'e Env, request: String) -> Result<Object<'e>> {
        let service = self.service()?;
        let (deferred, promise) = env.create_deferred()?;
        let status = service.status();
        service.with_ledger(move |ledger| {
            let answer = dsh::answer(&request, &status, ledger);
            deferred.resolve(move |_| answer.map_err(Error::from_reason));
        });
        Ok(promise)
    }

    #[napi(catch_unwind)]
    pub fn close(&mut self) {
        self.service = None;
    }

    fn service(&self) -> Result<&Service> {
        self.service
            .as_ref()
            .ok_or_else(|| Error::from_reason("the engine is closed"))
    }
}

#[napi(catch_unwind)]
pub fn annotate(text: String, note: String, hidden: bool) -> String {
    dsh::annotate(&text, &note, hidden)
}

/// The `policy` command.
#[napi(catch_unwind)]
pub fn run_cli(args: Vec<String>) -> u8 {
    policy_cli::run(std::iter::once("policy".into()).chain(args).map(Into::into))
}
