//! Failures behind exit 0: a status was dropped, and the output shows that it was a failure.
//!
//! `make 2>&1 | tail` exits 0 whatever `make` does, so `make` is a *suspect*. If the output holds
//! `make: *** [all] Error 1`, a pattern marked `behindZero` matches: that is a *sighting*. It counts only if no
//! innocent account of it is left:
//!
//! | Account | Example |
//! |---|---|
//! | the line handled the failure | `cd web \|\| cd src; ls` |
//! | the line printed the status, and it was 0 | `make; echo "exit=$?"` |
//! | the line printed another sign of success | `make && echo built` |
//! | the text was stored earlier | `make >> ci.log; tail ci.log` |
//! | a child wrote it, and the run went on | `fatal: No names found`, then `built ok` |
//! | the tool says that the run passed | a traceback, then `3 passed in 0.1s` |
//! | the tool would have said that it failed | `make \| tail`, with no `make: ***` |
//! | its reader left first | `BrokenPipeError` from `python gen.py \| head` |
//! | a flag tells the tool to pass | `flake8 --exit-zero` |
//!
//! Three kinds need no sighting: a status that the line prints ([`proven`]), PowerShell's error [`records`], and a
//! run that was [`idle`].

mod by_tool;
mod idle;
mod innocent;
mod printed;
mod proven;
mod records;
mod sighting;
mod suspects;

use suspects::Suspects;

use super::{case::Case, diagnosis::Diagnosis};
use crate::{
    event::{Shell, Stream},
    policy::Hit,
    shell::{Dropped, Plan, StoredText},
};

/// What is known of a failure behind exit 0.
#[derive(Debug, Clone)]
pub enum Behind {
    /// The line dropped the status of a failure.
    Dropped {
        /// The program that gave the 0.
        status_of: Option<String>,
        culprit: Culprit,
    },
    /// A tool found nothing to do, and gave the 0 itself.
    Idle { is_test_runner: bool },
}

/// Whose failure a line dropped.
#[derive(Debug, Clone)]
pub enum Culprit {
    /// It said so itself, or the shell said so of it.
    Certain(String),
    /// Its status was dropped, and nothing else can have written the text.
    Likely(String),
    Unknown,
}

impl Behind {
    pub(super) fn naming_only(self, is_public: impl Fn(&str) -> bool) -> Self {
        let Self::Dropped { status_of, culprit } = self else {
            return self;
        };
        let culprit = match culprit {
            Culprit::Certain(name) | Culprit::Likely(name) if !is_public(&name) => Culprit::Unknown,
            culprit => culprit,
        };
        let status_of = status_of.filter(|name| is_public(name));
        Self::Dropped { status_of, culprit }
    }
}

impl<'p> Case<'_, 'p> {
    pub(super) fn hidden_failure(&self) -> Option<Diagnosis> {
        let command = self.event.command.as_deref()?;
        if !self.policy.settings.hidden_failures {
            return None;
        }
        if self.shell == Some(Shell::Pwsh)
            && let Some(diagnosis) = self.recorded_failure()
        {
            return Some(diagnosis);
        }
        if may_drop_status(command)
            && let Some(diagnosis) = self.sighted_failure().or_else(|| self.proven_failure())
        {
            return Some(diagnosis);
        }
        self.idle_run()
    }

    /// The failure that the output shows, of a line whose status the host has lost.
    pub(super) fn shown_failure(&self) -> Option<Diagnosis> {
        let (hit, _) = self.sighting_among(&Dropped::all_of(self.plan()?))?;
        Some(self.by_pattern(hit))
    }

    fn sighted_failure(&self) -> Option<Diagnosis> {
        if self.hits_at_zero().is_empty() {
            return None;
        }
        let plan = self.plan()?;
        let (hit, culprit) = self.sighting_among(&Dropped::of(plan))?;
        let status_of = plan.giver_of_zero().map(String::from);
        Some(self.by_pattern(hit).behind(Behind::Dropped { status_of, culprit }))
    }

    fn sighting_among(&self, dropped: &Dropped<'_, 'p>) -> Option<(Hit<'p>, Culprit)> {
        let plan = self.plan()?;
        let suspects = Suspects::new(self, plan, dropped);
        let mut hits = self.hits_at_zero().iter();
        let (hit, culprit) = hits.find_map(|&hit| Some((hit, suspects.culprit_of(hit)?)))?;
        let hit = self.as_if_status_showed(hit, plan, suspects.is_only_source(&culprit));
        Some((hit, culprit))
    }

    /// The hit that would name the cause at exit 1, so that it gets the same signature either way.
    /// Where the output has several sources, that must be a better reading of the same lines.
    fn as_if_status_showed(&self, hit: Hit<'p>, plan: &Plan<'_>, has_one_source: bool) -> Hit<'p> {
        let Some(best) = self.best_hit(1).filter(|best| best.stream == hit.stream) else {
            return hit;
        };
        let may_be_data = hit.stream == Stream::Stdout && plan.stored_text != StoredText::None;
        let is_trusted = (has_one_source && !may_be_data) || self.overlap(hit, best);
        if is_trusted { best } else { hit }
    }

    fn overlap(&self, a: Hit<'p>, b: Hit<'p>) -> bool {
        let range_of = |hit: Hit<'p>| Some(hit.picked(self.texts().get(hit.stream))?.groups.get_match().range());
        match (range_of(a), range_of(b)) {
            (Some(a), Some(b)) => a.start < b.end && b.start < a.end,
            _ => false,
        }
    }
}

/// A line with none of these signs is one command or an `&&` chain.
pub(super) fn may_drop_status(command: &str) -> bool {
    command.trim_end().contains(['|', ';', '\n', '(', '`'])
}
