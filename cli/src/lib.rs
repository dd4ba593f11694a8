//! The `policy` command: arguments in, text out. It is a library so that the npm package can offer it too.

mod commands;
mod diagnostics;
mod layers;
mod terminal;
mod when;

use std::{
    ffi::OsString,
    io::{self, BufWriter, Write},
};

use clap::{CommandFactory, Parser, Subcommand};
use commands::{Exit, check, compile, eval, explain, init, ledger, list, replay, run};

const AFTER_HELP: &str = "\
Your rules and ledger are in $POLICY_HOME. Its default is $DSH_HOME/policy, or else ~/.dsh/policy.
Exit status: 0 success, 1 the policy or input is wrong, 2 could not run.";

/// Judges a coding agent's tool results from YAML policy files.
#[derive(Parser)]
#[command(name = "policy", version, after_help = AFTER_HELP)]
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
    let exit = match Cli::try_parse_from(args) {
        Ok(cli) => execute(cli).unwrap_or_else(|error| report(&error)),
        Err(usage) => show_usage(&usage),
    };
    exit.code()
}

/// To clap, `--help` and `--version` are errors too.
fn show_usage(usage: &clap::Error) -> Exit {
    let _ = usage.print();
    if usage.use_stderr() {
        Exit::CouldNotRun
    } else {
        Exit::Success
    }
}

fn report(error: &anyhow::Error) -> Exit {
    // A reader such as `head` has seen enough.
    if let Some(error) = error.downcast_ref::<io::Error>()
        && error.kind() == io::ErrorKind::BrokenPipe
    {
        return Exit::Success;
    }
    terminal::complain(format_args!("{error:#}"));
    if error.is::<commands::Wrong>() {
        Exit::Wrong
    } else {
        Exit::CouldNotRun
    }
}

fn execute(cli: Cli) -> anyhow::Result<Exit> {
    let mut out = BufWriter::new(io::stdout().lock());
    let exit = dispatch(cli, &mut out)?;
    out.flush()?;
    Ok(exit)
}

fn dispatch(Cli { layers, command }: Cli, out: &mut impl Write) -> anyhow::Result<Exit> {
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
        Command::Schema => print_schema(out),
        Command::Completions { shell } => print_completions(shell, out),
    }
}

fn print_schema(out: &mut impl Write) -> anyhow::Result<Exit> {
    writeln!(out, "{:#}", policy_engine::schema())?;
    Ok(Exit::Success)
}

fn print_completions(shell: clap_complete::Shell, out: &mut impl Write) -> anyhow::Result<Exit> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "policy", &mut script);
    out.write_all(&script)?;
    Ok(Exit::Success)
}
