/**
 * The part of DSH's plugin API that the host half uses. It is declared here because a plugin that imports
 * or depends on DSH's packages cannot be linked from a folder and is tied to their versions.
 */
import type { IncomingMessage, ServerResponse } from 'node:http'

export interface Context {
  /** The folder of the profile that has the plugin's row. */
  baseUrl?: string
  systemPrompt: {
    section(section: { name: string; order: number; text: () => string }): void
    /** Newer DSH only. */
    getSectionOrder?(section: 'TOOL_BASH'): number
  }
  get(service: 'dshHomePath'): () => string
  get(service: 'sandboxPolicy'): { resolve(request: { session?: Session }): { mode: string } } | undefined
  on(event: 'session/event', listener: (session: Session, event: SessionEvent) => void): void
  on(event: 'tools/post-execute', listener: PostExecute): void
  on(event: 'agent/session-start' | 'agent/created', listener: (start: SessionStart) => void): void
  inject<Name extends keyof Services>(names: Name[], use: (ctx: Context & Pick<Services, Name>) => void): void
  effect(start: () => () => void): void
}

/** Services that not every profile has. */
interface Services {
  commands: {
    register(command: {
      name: string
      description: string
      handler(call: { agent?: Agent }): Promise<{ kind: 'success' | 'error'; text: string }>
    }): void
  }
  webServer: {
    register(route: {
      kind: 'exact'
      path: string
      handler(request: IncomingMessage, response: ServerResponse): Promise<void>
    }): () => void
  }
  connection: Connection
}

export interface Connection {
  /** The status with which DSH's own login check refuses a request. Only some versions have it. */
  requestRejection?(request: IncomingMessage): number | undefined
}

export interface Session {
  header: { id: string; cwd?: string; version: number }
}

/** A row of a session's log, as it is written. There are many more types. */
export type SessionEvent = { time: number } & (
  | { type: 'step/start'; data: { turn: number; step: number } }
  | { type: 'tool/call'; data: { callId: string } }
  | { type: 'tool/code-dispatch-start' | 'tool/ptc-dispatch-start'; data: { subCallId: string } }
)

export interface Agent {
  session: Session
  inject(message: Message): void
}

export interface SessionStart {
  agent: Agent
  source?: string
}

export interface Message {
  id: string
  role: 'user'
  content: Block[]
  source: { kind: string; plugin?: string; form: 'notice'; summary: string }
}

export interface Block {
  type: string
  text?: string
}

export type PostExecute = (call: ToolCall, result: ToolResult, next: () => Promise<Decision>) => Promise<Decision>

export interface ToolCall {
  name: string
  callId: string
  /** Whatever the model sent: a call with invalid arguments is reported too. */
  arguments?: unknown
  agent?: Agent
  /** Set on a call that a `run_code` program made. */
  parent?: unknown
}

export type ToolResult = { content: Block[] } & (
  | { isError: false; value: unknown }
  | { isError: true; error: ToolError }
)

export interface ToolError {
  message: string
  info?: { code?: string }
}

export interface Decision {
  kind: string
  content?: Block[]
  value?: unknown
  additionalContexts?: Message[]
}

/** The value of `bash` and `pwsh`. Their persistent variants give a string. */
export type ShellValue = string | ForegroundRun | { kind: 'background' | 'promoted'; jobId: string }

export interface ForegroundRun {
  kind: 'foreground'
  exitCode: number | null
  signal: string | null
  timedOut: boolean
  aborted: boolean
  /** Newer DSH only: killed from outside. */
  stopped?: string
  /** Newer DSH only. */
  cwd?: string
  stdout: { text: string; truncated: boolean }
  stderr: { text: string; truncated: boolean }
  sandbox?: { mode: string; denied: boolean }
}

/** The value of `job_output`. */
export interface JobRead {
  job: { kind: string; label: string; startedAt: number; finishedAt?: number }
}
