// A DSH plugin that runs the installed dsh-policy with a clock around its listener and around each whole call.
import { writeFileSync } from 'node:fs'

export const inject = ['tools', 'systemPrompt']

export async function apply(ctx, { plugin, report }) {
  const timings = new Map()
  const now = () => performance.now()

  const timed = (listener) => async (call, result, next) => {
    const timing = timings.get(call.callId)
    const start = now()
    const decision = await listener(call, result, async () => {
      const paused = now()
      const inner = await next()
      timing.addedMs -= now() - paused
      return inner
    })
    timing.addedMs += now() - start
    return decision
  }
  // The plugin hears of every row of the log. That time is put down to the next call.
  let rowsMs = 0
  const timedRows = (listener) => (session, row) => {
    const start = now()
    listener(session, row)
    rowsMs += now() - start
  }
  const clocks = { 'tools/post-execute': timed, 'session/event': timedRows }
  const on = (event, listener) => ctx.on(event, clocks[event]?.(listener) ?? listener)
  const { apply } = await import(plugin)
  apply(new Proxy(ctx, { get: (_, key) => (key === 'on' ? on : ctx[key]) }))

  ctx.on('tools/pre-execute', (call, next) => {
    timings.set(call.callId, { start: now(), addedMs: 0 })
    return next()
  })
  ctx.on('tools/result', (call) => {
    const timing = timings.get(call.callId)
    timing.callMs = now() - timing.start - timing.addedMs
    timing.addedMs += rowsMs
    rowsMs = 0
  })
  ctx.effect(() => () => writeFileSync(report, JSON.stringify([...timings.values()])))
}
