//! The engine as a Node addon. It only converts and calls.
//!
//! Every export has `catch_unwind`, because a panic that reaches Node aborts the host.

use std::io::Write;

use napi::{Env, Error, JsString, Result, bindgen_prelude::Object};
use napi_derive::napi;
use policy_engine::{Mailbox, Service};
use policy_hosts::dsh::{self, Decoded, Home, Live, Payload};

/// A live policy and its ledger.
#[napi]
pub struct Engine {
    service: Option<Service>,
    live: Live,
}

/// Where the ledger leaves the hint or reminder for one failure.
#[napi]
pub struct Reminder {
    mailbox: Mailbox,
}

#[napi]
impl Reminder {
    #[napi(catch_unwind)]
    pub fn collect(&self) -> Option<String> {
        self.mailbox.collect()
    }
}

#[napi]
impl Engine {
    #[napi(constructor, catch_unwind)]
    pub fn new(row_config: String, dsh_home: String, profile: Option<String>) -> Result<Self> {
        // A panic reaches the host as an error. The default hook would also print it, perhaps with a tool's output.
        std::panic::set_hook(Box::new(|_| {}));
        let (locations, ledger) = dsh::read_row(&row_config, &Home(dsh_home.into()), profile.as_deref());
        Ok(Self {
            service: Some(Service::start(locations, ledger, warn)?),
            live: Live::default(),
        })
    }

    /// `text` is what the tool gave, and `shown` what other plugins have made of it. Neither is copied unless needed.
    #[napi(catch_unwind)]
    pub fn judge<'e>(
        &mut self,
        env: &'e Env,
        head: String,
        stdout: String,
        stderr: String,
        text: JsString<'_>,
        shown: JsString<'_>,
    ) -> Result<Option<Object<'e>>> {
        #[cfg(feature = "panic-probe")]
        assert!(!head.contains("__panic__"), "asked to panic");

        let payload = Payload {
            head: &head,
            stdout,
            stderr,
            text: &|| copy(text).unwrap_or_default(),
        };
        let Some(Decoded { event, takes_note }) = self.live.decode(payload).map_err(Error::from_reason)? else {
            return Ok(None);
        };

        let mut recording = None;
        let verdict = self.service()?.judge(event, |mailbox| {
            let (deferred, promise) = env.create_deferred().ok()?;
            recording = Some((promise, Reminder { mailbox }));
            Some(move || deferred.resolve(|_| Ok(())))
        });

        let mut judgement = Object::new(env)?;
        judgement.set("verdict", verdict.outcome.name())?;
        if takes_note && verdict.note.is_some() {
            judgement.set("annotated", dsh::annotate(&copy(shown)?, &verdict))?;
        }
        if let Some((promise, reminder)) = recording {
            judgement.set("recorded", promise)?;
            judgement.set("reminder", reminder)?;
        }
        Ok(Some(judgement))
    }

    #[napi(catch_unwind)]
    pub fn prompt_section(&self) -> &'static str {
        let Some(service) = &self.service else {
            return "";
        };
        dsh::prompt_section(&service.status().policy).unwrap_or_default()
    }

    #[napi(catch_unwind)]
    pub fn briefing(&mut self, workspace: String, session: String) -> Result<Option<String>> {
        let opening = self.live.opening(workspace, session);
        Ok(self.service()?.briefing(&opening))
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

/// DSH's logger prints nothing, and a callback into JavaScript could keep a headless run alive.
fn warn(text: &str) {
    let _ = std::io::stderr().write_all(format!("dsh-policy: {text}\n").as_bytes());
}

fn copy(text: JsString<'_>) -> Result<String> {
    text.into_utf8()?.into_owned()
}

/// The `policy` command, as this script offers it.
#[napi(catch_unwind)]
pub fn run_cli(args: Vec<String>, script: String) -> u8 {
    let args = std::iter::once("policy".into()).chain(args).map(Into::into);
    policy_cli::run(args.collect(), Some(script.as_ref()))
}
