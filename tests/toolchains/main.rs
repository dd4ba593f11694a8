//! Holds the entries in `rules/builtin/tools-*.yml` to what real tools printed. `record` makes the recordings.

#![allow(clippy::unwrap_used, clippy::indexing_slicing, reason = "a test fails by panicking")]

mod recording;

use std::{
    collections::BTreeMap,
    env,
    fmt::Write,
    fs,
    sync::{Arc, LazyLock},
};

use policy_engine::{Locations, Outcome, Policy, Verdict, judge};
use recording::{Ending, Form, Recording};

/// The ways in which agents most often drop a status.
const USUAL_FORMS: [Form; 5] = [Form::Echo, Form::Tail(20), Form::Tail(5), Form::Head(30), Form::Grep];

static RECORDINGS: LazyLock<Vec<Recording>> = LazyLock::new(recording::all);

/// From the files, so that an edit needs no build.
static POLICY: LazyLock<Arc<Policy>> = LazyLock::new(|| {
    let locations = Locations {
        builtin: Some("../rules/builtin".into()),
        ..Locations::default()
    };
    let loaded = locations.load();
    assert!(loaded.problems.is_empty(), "{:#?}", loaded.problems);
    loaded.policy
});

fn recordings(outcome: Ending) -> impl Iterator<Item = &'static Recording> {
    RECORDINGS.iter().filter(move |recording| recording.outcome == outcome)
}

fn verdict(recording: &Recording, form: Form) -> Option<Verdict> {
    Some(judge(&POLICY, &recording.event(form)?).verdict)
}

fn describe(recording: &Recording, form: Form, verdict: &Verdict) -> String {
    let Recording {
        tool, state, command, ..
    } = recording;
    let Verdict { rule_id, signature, .. } = verdict;
    format!("{tool} {state}: {command}: {form:?}: {rule_id:?} {signature:?}\n")
}

#[test]
fn no_cut_of_a_passing_run_is_a_failure() {
    let mut alarms = String::new();
    for recording in recordings(Ending::Passes) {
        let cuts = (1..=recording.lines().len() + 1).flat_map(|count| [Form::Head(count), Form::Tail(count)]);
        for form in [Form::Bare, Form::Echo, Form::Grep].into_iter().chain(cuts) {
            if let Some(verdict) = verdict(recording, form).filter(|verdict| verdict.outcome != Outcome::Ok) {
                alarms += &describe(recording, form, &verdict);
                break;
            }
        }
    }
    assert!(alarms.is_empty(), "{alarms}");
}

#[test]
fn a_run_with_no_test_is_told_where_the_line_names_its_tool() {
    let mut wrong = String::new();
    for recording in recordings(Ending::Idles) {
        let verdict = verdict(recording, Form::Bare).unwrap();
        let is_behind_script = recording.command.starts_with("make ") || recording.command.starts_with("npm ");
        let is_told = verdict.note.as_ref().is_some_and(|note| note.contains("no test"));
        let is_excused = is_behind_script && verdict.outcome == Outcome::Ok;
        if !is_told && !is_excused {
            wrong += &describe(recording, Form::Bare, &verdict);
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

/// `verdicts/TOOL.txt` has each failing run's signature, and the forms in which it is missed, most often because the
/// cut leaves no sign of it.
#[test]
fn failing_runs_get_their_verdicts() {
    let mut pages = BTreeMap::<&str, String>::new();
    for recording in recordings(Ending::Fails) {
        let page = pages.entry(&recording.tool).or_default();
        let bare = verdict(recording, Form::Bare).unwrap();
        let signature = bare.signature.as_deref().unwrap_or(bare.outcome.name());
        writeln!(page, "{}: {}\n  {signature}", recording.state, recording.command).unwrap();

        let is_missed = |form: &Form| verdict(recording, *form).is_some_and(|verdict| !verdict.hidden);
        let missed: Vec<Form> = USUAL_FORMS.into_iter().filter(is_missed).collect();
        if !missed.is_empty() {
            writeln!(page, "  missed: {missed:?}").unwrap();
        }
    }
    for (tool, page) in pages {
        let path = format!("../tests/toolchains/verdicts/{tool}.txt");
        if env::var_os("UPDATE_GENERATED").is_some() {
            fs::write(&path, &page).unwrap();
        }
        let help = "if the change is right, run this again with UPDATE_GENERATED=1";
        assert_eq!(fs::read_to_string(&path).unwrap_or_default(), page, "{path}: {help}");
    }
}

#[test]
fn every_tool_has_recordings_of_both_kinds() {
    for tool in POLICY.tools() {
        let id = &tool.facts.id;
        for outcome in [Ending::Passes, Ending::Fails] {
            let is_recorded = recordings(outcome).any(|recording| recording.tool == *id);
            assert!(is_recorded, "`{id}` has no recording that {outcome:?}");
        }
    }
}
