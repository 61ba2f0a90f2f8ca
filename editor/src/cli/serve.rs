//! `editor serve`: a session with no window.

use std::net::SocketAddr;
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::ensure;
use playtest::{Forwarding, Hosting, ROUTERS, Session, SessionSummary};
use protocol::announcement::ANNOUNCEMENT_PORT;
use protocol::invite::{Invite, check_page_address};
use serde_json::json;

use super::console;
use super::host_options::{Following, HostOptions, Signal, log_to_stderr, parse_seconds};
use super::output::{self, Format};

const BETWEEN_HEALTH_CHECKS: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    host: HostOptions,

    /// Where to listen. Any address but loopback, such as 0.0.0.0:5555, admits only holders of the invite
    #[arg(long, value_name = "ADDR:PORT", default_value = "127.0.0.1:5555")]
    bind: SocketAddr,

    /// The most players at once, not counting --bots
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = clap::value_parser!(u16).range(1..=i64::from(Hosting::MAX_PLAYERS)))]
    max_players: u16,

    /// Also print a link that joins from a browser, by way of the published page at this address
    #[arg(long, value_name = "URL", value_parser = |page: &str| check_page_address(page).map(|()| page.to_owned()))]
    page: Option<String>,

    /// List the session in join windows on this network. Whoever picks it waits for your `yes`, so this turns on --console
    #[arg(long)]
    announce: bool,

    /// Ask the router to forward the port until the server stops (UPnP), and put its address in the invite
    #[arg(long)]
    forward: bool,

    /// Take orders from standard input: players, kick NAME, renew (the invite), yes and no
    #[arg(long)]
    console: bool,

    /// Stop after this long [default: at Ctrl+C or SIGTERM]
    #[arg(long, value_name = "N", value_parser = parse_seconds)]
    seconds: Option<Duration>,

    /// How to print the summary on exit
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    format: Format,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    ensure!(
        !args.forward || !args.bind.ip().is_loopback(),
        "--forward needs a shared session; add --bind 0.0.0.0:5555"
    );
    log_to_stderr();
    let (signals, inbox) = mpsc::channel();
    let (interrupts, typing) = (signals.clone(), signals.clone());
    ctrlc::set_handler(move || _ = interrupts.send(Signal::Stop))?;
    let mut host = args.host.start(
        Hosting { bind: args.bind, max_players: args.max_players, ..Hosting::default() },
        Following::Nothing,
        signals,
    )?;
    let audience = if host.session.is_shared() {
        "for holders of this invite"
    } else {
        "for this machine only (--bind 0.0.0.0:5555 shares it)"
    };
    output::note(format_args!("serving on UDP {} {audience}:", host.session.address()));
    if args.forward {
        forward(&mut host.session)?;
    }
    let mut invite = host.session.invite();
    print_invite(&invite, args.page.as_deref());
    if args.announce {
        let title = host.title();
        host.session.announce(&title, ANNOUNCEMENT_PORT)?;
    }
    if args.announce || args.console {
        output::note(console::HELP);
        std::thread::spawn(move || {
            std::io::stdin()
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| typing.send(Signal::Typed(line)))
        });
    }

    let end = args.seconds.map(|seconds| Instant::now() + seconds);
    while let Some(left) = end.map_or(Some(Duration::MAX), |end| end.checked_duration_since(Instant::now())) {
        match inbox.recv_timeout(left.min(BETWEEN_HEALTH_CHECKS)) {
            Ok(Signal::FilesChanged) => host.reload(),
            Ok(Signal::Typed(line)) => {
                console::obey(&line, &mut host.session).unwrap_or_else(output::warning)
            }
            Err(RecvTimeoutError::Timeout) => ensure!(host.session.is_running(), "the game has crashed"),
            Ok(Signal::Stop) | Err(RecvTimeoutError::Disconnected) => break,
        }
        let current = host.session.invite();
        if let Some(Forwarding::Failed(error)) = host.session.forwarding() {
            output::warning(format_args!("{error}; from this network, the invite is:"));
            host.session.stop_forwarding();
            print_invite(&current, args.page.as_deref());
        }
        if (current.keys, current.browser_fingerprint) != (invite.keys, invite.browser_fingerprint) {
            output::note(if current.keys == invite.keys {
                "the invite has run out for browsers, which need this one from now on:"
            } else {
                "the old invite lets nobody else in; the new one is:"
            });
            invite = current;
            print_invite(&invite, args.page.as_deref());
        }
    }
    let summary = host.session.stop();
    match args.format {
        Format::Json => output::print_json(&in_json(&summary))?,
        Format::Human => output::print(in_words(&summary))?,
    }
    summary.recording_failure.map_or(Ok(ExitCode::SUCCESS), |failure| Err(failure.into()))
}

/// Waits for the router's answer, because the invite depends on it.
fn forward(session: &mut Session) -> anyhow::Result<()> {
    session.forward(ROUTERS)?;
    loop {
        match session.forwarding() {
            Some(Forwarding::Asking) => std::thread::sleep(Duration::from_millis(50)),
            Some(Forwarding::Failed(error)) => {
                output::warning(error);
                session.stop_forwarding();
            }
            Some(Forwarding::Open(_)) | None => break,
        }
    }
    Ok(())
}

fn print_invite(invite: &Invite, page: Option<&str>) {
    anstream::eprintln!("{} join {invite}", output::program());
    if let Some(page) = page {
        anstream::eprintln!("{}", output::printable(invite.link(page)));
    }
}

fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

fn in_json(summary: &SessionSummary) -> serde_json::Value {
    json!({
        "ticks": summary.ticks,
        "seconds": summary.seconds,
        "peak_players": summary.peak_players,
        "tick_ms": {"p50": milliseconds(summary.step_p50), "p99": milliseconds(summary.step_p99)},
    })
}

fn in_words(summary: &SessionSummary) -> String {
    let SessionSummary { ticks, seconds, peak_players, .. } = summary;
    let [p50, p99] = [summary.step_p50, summary.step_p99].map(milliseconds);
    format!(
        "{ticks} ticks in {seconds:.1} s, at most {peak_players} playing; a tick took {p50} ms, or {p99} ms at the 99th percentile"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_percentile_is_printed_under_its_own_name_in_milliseconds() {
        let (step_p50, step_p99) = (Duration::from_micros(250), Duration::from_micros(1500));
        let summary = SessionSummary { step_p50, step_p99, ..SessionSummary::default() };
        assert_eq!(in_json(&summary)["tick_ms"], json!({"p50": 0.25, "p99": 1.5}));
        assert!(in_words(&summary).ends_with("a tick took 0.25 ms, or 1.5 ms at the 99th percentile"));
    }
}
