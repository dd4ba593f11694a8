// Written by `policy setup opencode`, which also updates it. `policy setup opencode --remove` deletes it.
// It passes each tool result to `policy hook opencode` and adds the answer. A throw would replace the result.
import { execFile } from 'node:child_process'

const [PROGRAM, ...ARGUMENTS] = ['policy', 'hook', 'opencode']
const PATIENCE_MS = 5000
const KEPT_ENTRIES = 1000

/** The text for the model, or nothing. It never rejects. */
function ask(payload) {
  const answered = new Promise((resolve) => {
    const options = { timeout: PATIENCE_MS, killSignal: 'SIGKILL' }
    const child = execFile(PROGRAM, ARGUMENTS, options, (_error, stdout) => resolve(stdout))
    child.stdin.on('error', () => {})
    child.stdin.end(JSON.stringify(payload))
  })
  return answered.then((answer) => JSON.parse(answer).hookSpecificOutput.additionalContext).catch(() => undefined)
}

function keep(map, key, value) {
  map.set(key, value)
  if (map.size > KEPT_ENTRIES) map.delete(map.keys().next().value)
}

const harmless =
  (hook) =>
  (...args) =>
    hook(...args).catch(() => {})

export const DshPolicy = async ({ directory }) => {
  let shell = process.env.SHELL
  const briefings = new Map()
  /** The reply that each running call belongs to. */
  const replies = new Map()
  /** What to add to each failed call, since those skip `tool.execute.after`. */
  const textsOnErrors = new Map()

  const askAbout = (session, tool, reply, state) =>
    ask({
      hook_event_name: 'PostToolUse',
      session_id: session,
      cwd: directory,
      tool_name: tool,
      tool_response: { state, reply, shell },
    })

  return {
    config: harmless(async (config) => {
      shell = config.shell ?? shell
    }),

    'experimental.chat.system.transform': harmless(async ({ sessionID }, { system }) => {
      if (!sessionID) return
      // It is asked for once, so that every request starts alike and stays cached.
      if (!briefings.has(sessionID)) {
        keep(briefings, sessionID, ask({ hook_event_name: 'SessionStart', session_id: sessionID, cwd: directory }))
      }
      const briefing = await briefings.get(sessionID)
      if (briefing) system.push(briefing)
    }),

    event: harmless(async ({ event }) => {
      const part = event.properties?.part
      if (event.type !== 'message.part.updated' || part?.type !== 'tool') return
      keep(replies, part.callID, part.messageID)
      if (part.state.status === 'error' && !textsOnErrors.has(part.id)) {
        keep(textsOnErrors, part.id, askAbout(part.sessionID, part.tool, part.messageID, part.state))
      }
    }),

    'tool.execute.after': harmless(async ({ tool, sessionID, callID, args }, result) => {
      // A tool server's result has blocks in place of `output`.
      const output = result.content ?? result.output
      const state = { status: 'completed', input: args, output, metadata: result.metadata }
      const text = await askAbout(sessionID, tool, replies.get(callID), state)
      if (!text) return
      if (result.content) result.content.push({ type: 'text', text })
      else result.output += `\n\n${text}`
    }),

    'experimental.chat.messages.transform': harmless(async (_input, { messages }) => {
      for (const part of messages.flatMap((message) => message.parts)) {
        const text = await textsOnErrors.get(part.id)
        if (text && !part.state.error.endsWith(text)) part.state.error += `\n\n${text}`
      }
    }),
  }
}
