/** An event as the engine reads it; see docs/events.md. */
export interface ToolEvent {
  head: {
    tool: string
    command?: string
    arguments?: unknown
    exitCode?: number
    signal?: string
    timedOut?: boolean
    aborted?: boolean
    sandboxDenied?: boolean
    error?: { code?: string; message: string }
    partial?: boolean
    statusFromText?: boolean
  }
  stdout?: string
  stderr?: string
  output?: string
}

export function isShell(tool: string): boolean {
  return tool === 'bash' || tool === 'pwsh'
}

/** Windows reports a killed process as exit 1, so a status there proves no more than one read from text. */
export function statusIsDoubtful(shell: string): boolean {
  return shell === 'pwsh' && process.platform === 'win32'
}
