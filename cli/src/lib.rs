//! The `policy` command: arguments in, text out. It is a library so that the npm package can offer it too.

mod agents;
mod commands;
mod diagnostics;
mod history;
mod layers;
mod terminal;
mod when;

use std::{
    ffi::OsString,
    io::{self, BufWriter, Write},
    path::Path,
};

use clap::{CommandFactory, Parser, Subcommand};
use commands::{Exit, check, compile, doctor, eval, explain, hook, init, ledger, list, replay, run, setup};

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
    /// Add the hooks to Claude Code, Codex, Gemini CLI, OpenCode or Qwen Code
    Setup(setup::Args),
    /// Say for each agent whether it is set up, when it last called, and any fault with its fix
    Doctor,
    /// Read one payload of an agent and write its answer; it always exits 0
    Hook(hook::Args),
    /// Lint the policy and run its examples
    Check(check::Args),
    /// Run a line in bash and print what the model would see
    Run(run::Args),
    /// Show the verdict on a line and the reasoning behind it, without running it
    Explain(Box<explain::Args>),
    /// Read an event a line and write a verdict a line
    Eval(eval::Args),
    /// Judge any agent's recorded sessions, or event files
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
/// `script` is the one that Node runs, if this process is Node.
pub fn run(args: Vec<OsString>, script: Option<&Path>) -> u8 {
    let exit = match Cli::try_parse_from(&args) {
        Ok(cli) => execute(cli, script).unwrap_or_else(|error| report(&error)),
        // To an agent, any other status is an order to drop the result.
        Err(usage) if args.get(1).is_some_and(|command| command == "hook") => {
            show_usage(&usage);
            Exit::Success
        }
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

fn execute(cli: Cli, script: Option<&Path>) -> anyhow::Result<Exit> {
    let is_hook = matches!(cli.command, Command::Hook(_));
    let mut out = BufWriter::new(io::stdout().lock());
    let exit = dispatch(cli, script, &mut out)?;
    // A hook ends with 0 even if its answer cannot be written.
    if !is_hook {
        out.flush()?;
    }
    Ok(exit)
}

fn dispatch(Cli { layers, command }: Cli, script: Option<&Path>, out: &mut impl Write) -> anyhow::Result<Exit> {
    match command {
        Command::Setup(args) => args.run(script, out),
        Command::Doctor => doctor::run(out),
        Command::Hook(args) => Ok(args.run()),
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
