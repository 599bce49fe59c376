//! Standard output for data, and standard error for everything else.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use fleetgen::draw::table::Style;
use fleetgen::{Destination, Settings, text};

use crate::failure::Failure;

/// Lines that may hold users' names, with nothing in them that would act on a terminal.
pub fn inert(lines: impl Display) -> String {
    lines.to_string().split('\n').map(text::inert).collect::<Vec<_>>().join("\n")
}

/// Writes a message. With nowhere to write it, there is nowhere to report that either.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", inert(message));
}

/// Writes each of some notes.
pub fn show_notes(notes: &[String]) {
    notes.iter().for_each(|text| note(format!("note: {text}")));
}

/// Writes data, and a line feed.
pub fn print(data: impl Display) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    out.write_all(format!("{data}\n").as_bytes())
        .and_then(|()| out.flush())
        .map_err(Failure::stdout)
}

pub fn print_json(value: &impl serde::Serialize) -> Result<(), Failure> {
    print(json_line(value))
}

/// A report as one line of JSON.
pub fn json_line(value: &impl serde::Serialize) -> String {
    text::inert_json(&serde_json::to_string(value).expect("reports are plain data"))
}

/// Writes labelled values in two columns.
pub fn print_fields(fields: &[(&str, String)]) -> Result<(), Failure> {
    let width = fields.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    let lines: Vec<_> =
        fields.iter().map(|(label, value)| format!("{label:width$}  {}", inert(value))).collect();
    print(lines.join("\n"))
}

/// Colours, if standard output is a terminal that wants them.
pub fn table_style() -> Style {
    if wants_colour() { Style::Coloured } else { Style::Plain }
}

fn wants_colour() -> bool {
    let set = |name| std::env::var_os(name).filter(|value| !value.is_empty());
    io::stdout().is_terminal()
        && set("NO_COLOR").is_none()
        && set("TERM").is_none_or(|term| term != "dumb")
}

/// A length of time in the unit that suits it.
pub fn human_seconds(seconds: f64) -> String {
    match seconds {
        ..9.995 => format!("{seconds:.2} s"),
        ..120.0 => format!("{seconds:.0} s"),
        ..7_200.0 => format!("{:.1} minutes", seconds / 60.0),
        ..172_800.0 => format!("{:.1} hours", seconds / 3_600.0),
        _ => format!("{:.1} days", seconds / 86_400.0),
    }
}

/// A rate, such as `21.4M`.
pub fn human_rate(per_second: f64) -> String {
    match per_second {
        1e6.. => format!("{:.1}M", per_second / 1e6),
        1e3.. => format!("{:.1}k", per_second / 1e3),
        _ => format!("{per_second:.0}"),
    }
}

/// The file of `-o`, or standard output.
pub fn destination(settings: &Settings) -> Result<Destination, Failure> {
    let container = settings.container()?;
    match settings.output_file() {
        Some(_) => Ok(settings.file_destination()?),
        None if !container.is_text() && io::stdout().is_terminal() => Err(Failure::usage(format!(
            "{container} is not text for a terminal; give -o FILE, or redirect the output"
        ))),
        None => Ok(Destination::Stream(unbuffered_stdout(), "standard output".into())),
    }
}

/// The standard library's own handle would search each block for its last line feed, and split it
/// there into two writes.
fn unbuffered_stdout() -> Box<dyn Write + Send> {
    #[cfg(unix)]
    if let Ok(descriptor) = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
        // A larger pipe lets its two ends run at once. This fails, harmlessly, for anything else.
        #[cfg(target_os = "linux")]
        let _ = rustix::pipe::fcntl_setpipe_size(&descriptor, 1 << 20);
        return Box::new(std::fs::File::from(descriptor));
    }
    Box::new(io::stdout())
}
