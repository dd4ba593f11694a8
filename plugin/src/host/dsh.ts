/**
 * The part of DSH's plugin API that the host half uses. It is declared here because a plugin that imports
 * or depends on DSH's packages cannot be linked from a folder and is tied to their versions.
 */
import type { IncomingMessage, ServerResponse } from 'node:http'

export interface Context {
  systemPrompt: {
    section(section: { name: string; order: number; text: () => string }): void
    /** Newer DSH only. */
    getSectionOrder?(section: 'TOOL_BASH'): number
  }
  get(service: 'dshHomePath'): () => string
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

export interface Agent {
  session: { header: { id: string; cwd?: string; version: number } }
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
  /** Whatever the model sent: a call with invalid arguments is reported too. */
  arguments?: { command?: unknown; job_id?: unknown } | null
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
export type ShellValue = string | ForegroundRun | { kind: 'background'; jobId: string } | { kind: 'promoted' }

export interface ForegroundRun {
  kind: 'foreground'
  exitCode: number | null
  signal: string | null
  timedOut: boolean
  aborted: boolean
  /** Newer DSH only: killed from outside. */
  stopped?: unknown
  stdout: { text: string; truncated: boolean }
  stderr: { text: string; truncated: boolean }
  sandbox?: { denied: boolean }
}

/** The value of `job_output`. `text` is only what is new since the last read. */
export interface JobRead {
  text: string
  job: { id: string; kind: string; label: string; status: string; detail?: string }
}
