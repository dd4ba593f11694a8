//! Times as people type them: a day, a time, or an age.

use jiff::{
    Span, Timestamp, ZonedDateTime,
    civil::{Date, DateTime},
    tz::TimeZone,
};

const HELP: &str = "write a day such as 2027-01-31, a time such as 2027-01-31T14:00, or an age such as 36h or 7d";

/// For a day, its first moment.
pub fn start_of(text: &str) -> Result<Timestamp, &'static str> {
    let text = text.trim();
    if let Ok(exact) = text.parse() {
        return Ok(exact);
    }
    if let Ok(local) = text.parse::<DateTime>() {
        return TimeZone::system().to_timestamp(local).map_err(|_| HELP);
    }
    let age: Span = text.to_lowercase().parse().map_err(|_| HELP)?;
    let then = ZonedDateTime::now().checked_sub(age.abs()).map_err(|_| HELP)?;
    Ok(then.timestamp())
}

/// For a day, the first moment of the next.
pub fn end_of(text: &str) -> Result<Timestamp, &'static str> {
    match Date::strptime("%F", text.trim()).and_then(Date::tomorrow) {
        Ok(next_day) => start_of(&next_day.to_string()),
        Err(_) => start_of(text),
    }
}
