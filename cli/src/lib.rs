//! The `policy` command: arguments in, text out. It is a library so that the npm package can offer it too.

mod commands;
mod diagnostics;
mod layers;
mod terminal;

use std::{
    ffi::OsString,
    io::{self, BufWriter, Write},
};

use clap::{CommandFactory, Parser, Subcommand};
use commands::{Status, check, compile, eval, explain, init, ledger, list, replay, run};

/// Judges a coding agent's tool results from YAML policy files.
#[derive(Parser)]
#[command(
    name = "policy",
    version,
    after_help = "Exit status: 0 success, 1 the policy or input is wrong, 2 could not run."
)]
struct Cli {
    #[command(flatten)]
    layers: layers::Layers,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Lint the policy and run its examples
    Check(check::Args),
    /// Run a line in bash and print what the model would see
    Run(run::Args),
    /// Show the verdict on a line and the reasoning behind it, without running it
    Explain(Box<explain::Args>),
    /// Read an event a line and write a verdict a line
    Eval(eval::Args),
    /// Judge recorded DSH sessions or event files
    Replay(replay::Args),
    /// Show the policy in force
    List(list::Args),
    /// Print the JSON schema of a policy file
    Schema,
    /// Write a commented starter folder
    Init(init::Args),
    /// Write your layers as one checked file
    Compile(compile::Args),
    /// Look at or edit the ledger of failures
    Ledger(ledger::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// Runs the command with these arguments, the first being its name, and gives the exit status.
pub fn run(args: impl Iterator<Item = OsString>) -> u8 {
    let cli = match Cli::try_parse_from(args) {
        Ok(cli) => cli,
        Err(usage) => {
            let _ = usage.print();
            return if usage.use_stderr() {
                Status::CouldNotRun
            } else {
                Status::Success
            }
            .code();
        }
    };
    let mut out = BufWriter::new(io::stdout().lock());
    let error = match dispatch(cli, &mut out).and_then(|status| Ok(out.flush().map(|()| status)?)) {
        Ok(status) => return status.code(),
        Err(error) => error,
    };
    // A reader such as `head` has seen enough.
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return Status::Success.code();
    }
    terminal::complain(format_args!("{error:#}"));
    if error.is::<commands::Wrong>() {
        Status::Wrong
    } else {
        Status::CouldNotRun
    }
    .code()
}

fn dispatch(Cli { layers, command }: Cli, out: &mut impl Write) -> anyhow::Result<Status> {
    match command {
        Command::Check(args) => args.run(layers, out),
        Command::Run(args) => args.run(&layers, out),
        Command::Explain(args) => args.run(&layers, out),
        Command::Eval(args) => args.run(&layers, out),
        Command::Replay(args) => args.run(&layers, out),
        Command::List(args) => args.run(&layers, out),
        Command::Init(args) => args.run(&layers, out),
        Command::Compile(args) => args.run(&layers, out),
        Command::Ledger(args) => args.run(&layers, out),
        Command::Schema => Ok(writeln!(out, "{:#}", policy_engine::schema()).map(|()| Status::Success)?),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "policy", &mut script);
            Ok(out.write_all(&script).map(|()| Status::Success)?)
        }
    }
}
