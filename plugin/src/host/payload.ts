/** Copies what the decoder needs out of DSH's objects. `hosts/src/dsh/live.rs` is the other end, and gives it meaning. */
import type { Block, Decision, JobRead, ShellValue, ToolCall, ToolResult } from './dsh.ts'
import type { Timing } from './steps.ts'

/** More than the longest exit marker. */
const TEXT_END_LENGTH = 64

export interface Payload {
  /** Everything that is small, as JSON. */
  head: string
  stdout: string
  stderr: string
  text: string
}

/** What DSH knows of a call and keeps elsewhere. */
export interface Circumstances {
  timing: Timing | undefined
  /** Asked only if the result does not say, because DSH searches the whole session for it. */
  sandboxMode(): string | undefined
  /** What the other listeners decided. There is none if one of them threw. */
  decision: Decision | undefined
}

/** What is taken from a tool's value. The value of any other tool may be large, and is left alone. */
interface FromValue {
  shell?: object
  job?: object
  sandboxMode?: string
  stdout?: string
  stderr?: string
}

export function payloadOf(call: ToolCall, result: ToolResult, circumstances: Circumstances): Payload {
  const { timing, decision } = circumstances
  const header = call.agent?.session.header
  const text = lastText(result.content)?.text ?? ''
  const value = result.isError ? {} : fromValue(call.name, result.value, circumstances)
  const head = {
    tool: call.name,
    arguments: call.arguments,
    session: header && { id: header.id, cwd: header.cwd, version: header.version },
    step: timing?.step,
    durationMs: timing?.durationMs,
    audience: audienceOf(call, decision),
    error: result.isError ? { code: result.error.info?.code, message: result.error.message } : undefined,
    textEnd: text.slice(-TEXT_END_LENGTH),
    shell: value.shell,
    job: value.job,
    sandboxMode: value.sandboxMode,
  }
  return { head: JSON.stringify(head), stdout: value.stdout ?? '', stderr: value.stderr ?? '', text }
}

export function lastText(blocks: Block[]): Block | undefined {
  return blocks.findLast((block) => block.type === 'text')
}

function audienceOf(call: ToolCall, decision: Decision | undefined): 'model' | 'program' | 'nobody' {
  if (decision?.kind !== 'accept' || 'value' in decision) return 'nobody'
  return call.parent ? 'program' : 'model'
}

function fromValue(tool: string, value: unknown, circumstances: Circumstances): FromValue {
  switch (tool) {
    case 'bash':
    case 'pwsh':
      return fromShell(value as ShellValue, circumstances)
    case 'job_output':
      return { job: (value as JobRead).job, sandboxMode: circumstances.sandboxMode() }
    default:
      return {}
  }
}

function fromShell(value: ShellValue, circumstances: Circumstances): FromValue {
  if (typeof value === 'string') {
    return { shell: { kind: 'persistent' }, sandboxMode: circumstances.sandboxMode() }
  }
  if (value.kind !== 'foreground') {
    return { shell: { kind: value.kind, jobId: value.jobId }, sandboxMode: circumstances.sandboxMode() }
  }
  const shell = {
    kind: value.kind,
    exitCode: value.exitCode,
    signal: value.signal,
    timedOut: value.timedOut,
    aborted: value.aborted,
    stopped: value.stopped !== undefined,
    denied: value.sandbox?.denied,
    truncated: value.stdout.truncated || value.stderr.truncated,
    cwd: value.cwd,
  }
  return { shell, sandboxMode: value.sandbox?.mode, stdout: value.stdout.text, stderr: value.stderr.text }
}
