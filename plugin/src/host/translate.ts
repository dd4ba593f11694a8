/** Turns what a DSH tool returned into an event. */
import type { ForegroundRun, JobRead, ShellValue, ToolCall, ToolError, ToolResult } from './dsh.ts'
import { isShell, statusIsDoubtful, type ToolEvent } from './event.ts'
import type { Jobs } from './jobs.ts'

type Head = ToolEvent['head']

/** These tools pass on someone else's text, so a status marker in it is not theirs. */
const QUOTING_TOOL = /^(read|str_replace_editor|web_fetch|web_search|run_code|subagent|subagent_fork)$/
const EXIT_MARKER = /^\[exit code: (\d{1,9})\]$/
const SHELL_RESET = /^The persistent \w+ shell was reset;/
const UNCAUGHT_TOOL_ERROR = 'code run failed (exception): ToolCallError:'

/** Gives no event for a call that has no outcome yet, or whose outcome has been judged already. */
export function translate(call: ToolCall, result: ToolResult, jobs: Jobs): ToolEvent | undefined {
  const head = describeCall(call)
  if (result.isError) {
    // A read that was cancelled may have taken the job's output with it.
    if (call.name === 'job_output') jobs.lostOutput(String(call.arguments?.job_id))
    return fromError(head, result.error)
  }
  if (call.name === 'job_output') return jobs.read(result.value as JobRead)
  if (!isShell(call.name)) {
    return QUOTING_TOOL.test(call.name) ? { head } : (fromMarker(head, result.content.at(-1)?.text ?? '') ?? { head })
  }

  const value = result.value as ShellValue
  if (typeof value === 'string') return fromPersistentShell(head, value)
  if (value.kind === 'foreground') return fromRun(head, value)
  if (value.kind === 'background') jobs.started(value.jobId)
  return undefined
}

function describeCall({ name: tool, arguments: args }: ToolCall): Head {
  return isShell(tool) && typeof args?.command === 'string'
    ? { tool, command: args.command }
    : { tool, arguments: args }
}

function fromError(head: Head, { message, info }: ToolError): ToolEvent | undefined {
  // The nested call that threw this error was judged itself.
  if (head.tool === 'run_code' && message.startsWith(UNCAUGHT_TOOL_ERROR)) return undefined
  return { head: { ...head, error: { code: info?.code, message } } }
}

function fromRun({ tool, command }: Head, run: ForegroundRun): ToolEvent {
  return {
    head: {
      tool,
      command,
      exitCode: run.exitCode ?? undefined,
      signal: run.signal ?? undefined,
      timedOut: run.timedOut,
      aborted: run.aborted || Boolean(run.stopped),
      sandboxDenied: run.sandbox?.denied,
      partial: run.stdout.truncated || run.stderr.truncated,
      statusFromText: statusIsDoubtful(tool),
    },
    stdout: run.stdout.text,
    stderr: run.stderr.text,
  }
}

function fromPersistentShell(head: Head, output: string): ToolEvent {
  // After a timeout or an `exit` there is no marker either, and no status.
  const exitCode = SHELL_RESET.test(lastLine(output)) ? undefined : 0
  return fromMarker(head, output) ?? { head: { ...head, exitCode, statusFromText: true }, output }
}

function fromMarker(head: Head, text: string): ToolEvent | undefined {
  const marker = EXIT_MARKER.exec(lastLine(text))
  if (!marker) return undefined
  return {
    head: { ...head, exitCode: Number(marker[1]), statusFromText: true },
    output: text.slice(0, -marker[0].length),
  }
}

function lastLine(text: string): string {
  return text.slice(text.lastIndexOf('\n') + 1)
}
