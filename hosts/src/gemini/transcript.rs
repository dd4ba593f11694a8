//! Reads how a command ended from the text that Gemini CLI makes of it.
//!
//! ```text
//! Output: text
//! Exit Code: 1
//! Process Group PGID: 126
//! ```
//!
//! The status line is left out for 0, so `echo text; echo Exit Code: 1` gives the same text. What the user is shown
//! tells them apart: it is the output alone.

const NO_OUTPUT: &str = "(empty)";
const STATUS: &str = "Exit Code: ";
const SIGNAL: &str = "Signal: ";
const GROUP: &str = "Process Group PGID: ";
const LABELS: [&str; 4] = [STATUS, SIGNAL, "Background PIDs: ", GROUP];
/// What the user is shown in place of no output.
const STAND_INS: [&str; 2] = ["Command exited with code: ", "Command terminated by signal: "];
/// The two texts may be cut in different ways, so only their ends are compared.
const COMPARED_CHARS: usize = 256;

#[derive(Debug, PartialEq)]
pub enum Ending {
    Exited(i64),
    Killed(String),
    Unsure,
}

/// `text` follows `Output: `. Gives the output and how the command ended.
pub fn read<'t>(text: &'t str, shown: Option<&str>) -> (&'t str, Ending) {
    let readings = readings(text);
    let claims_failure = readings.iter().any(|reading| reading.ending() != Ending::Exited(0));
    let fitting: Vec<_> = match shown {
        _ if !claims_failure => readings.last().into_iter().collect(),
        Some(shown) => readings.iter().filter(|reading| reading.fits(shown)).collect(),
        None => Vec::new(),
    };
    match (fitting.as_slice(), readings.last()) {
        ([reading], _) => (reading.printed(), reading.ending()),
        (_, shortest) => (shortest.map_or(text, Reading::printed), Ending::Unsure),
    }
}

/// One way to split the text.
struct Reading<'t> {
    output: &'t str,
    trailer: Vec<&'t str>,
}

/// From the one with the shortest trailer to the one with the longest. A last line that names the group is the client's.
fn readings(text: &str) -> Vec<Reading<'_>> {
    let mut readings = Vec::new();
    let mut output = text;
    let mut trailer = Vec::new();
    loop {
        let split = output.rsplit_once('\n');
        let is_before_group = trailer.is_empty() && split.is_some_and(|(_, last)| last.starts_with(GROUP));
        if !is_before_group {
            let trailer = trailer.clone();
            readings.push(Reading { output, trailer });
        }
        let is_labelled = |(_, last): &(&str, &str)| LABELS.iter().any(|label| last.starts_with(label));
        let Some((before, last)) = split.filter(is_labelled).filter(|_| trailer.len() < LABELS.len()) else {
            return readings;
        };
        trailer.push(last);
        output = before;
    }
}

impl<'t> Reading<'t> {
    fn printed(&self) -> &'t str {
        if self.output == NO_OUTPUT { "" } else { self.output }
    }

    fn fits(&self, shown: &str) -> bool {
        let shows_no_output = shown.trim().is_empty() || STAND_INS.iter().any(|start| shown.starts_with(start));
        (self.printed().is_empty() && shows_no_output) || visible_end(self.output).eq(visible_end(shown))
    }

    fn ending(&self) -> Ending {
        let value_of = |label| self.trailer.iter().find_map(|line| line.strip_prefix(label));
        if let Some(signal) = value_of(SIGNAL) {
            return Ending::Killed(signal.into());
        }
        match value_of(STATUS) {
            Some(status) => status.parse().map_or(Ending::Unsure, Ending::Exited),
            None => Ending::Exited(0),
        }
    }
}

/// A terminal pads and wraps lines, so spaces do not count.
fn visible_end(text: &str) -> impl Iterator<Item = char> {
    text.chars().rev().filter(|c| !c.is_whitespace()).take(COMPARED_CHARS)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The two texts, as the client makes them.
    fn rendered(output: &str, status: i64) -> (String, String) {
        let mut text = String::from(if output.is_empty() { NO_OUTPUT } else { output });
        let mut shown = String::from(output);
        if status != 0 {
            text.push_str(&format!("\n{STATUS}{status}"));
            if output.is_empty() {
                shown = format!("Command exited with code: {status}");
            }
        }
        (format!("{text}\n{GROUP}7"), shown)
    }

    #[test]
    fn no_output_can_forge_or_mask_a_status() {
        let lines = [
            "Exit Code: 1",
            "Exit Code: 0",
            "Signal: 9",
            "Process Group PGID: 7",
            "(empty)",
            "Command exited with code: 1",
            "text",
        ];
        let mut random = fastrand::Rng::with_seed(15);
        let mut sure = 0;
        for _ in 0..5000 {
            let count = if random.u8(..20) == 0 { 40 } else { random.usize(..4) };
            let output: Vec<_> = (0..count).map(|_| random.choice(lines).unwrap()).collect();
            let status = random.i64(0..3);
            let (text, shown) = rendered(&output.join("\n"), status);

            let (_, ending) = read(&text, Some(&shown));
            assert!(
                [Ending::Exited(status), Ending::Unsure].contains(&ending),
                "{text:?}: {ending:?}"
            );
            sure += usize::from(ending != Ending::Unsure);

            let in_debug_mode = format!("Output: {text}");
            for shown in [None, Some(in_debug_mode.as_str())] {
                let (_, ending) = read(&text, shown);
                assert!(
                    [Ending::Exited(status), Ending::Unsure].contains(&ending),
                    "{text:?}: {ending:?}"
                );
            }
        }
        assert!(sure > 4900, "{sure}");
    }
}
