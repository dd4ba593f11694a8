/** Decides which HTTP requests reach the ledger. DSH does not protect a plugin's routes. */
import type { IncomingMessage } from 'node:http'
import type { Connection } from './dsh.ts'

const LOOPBACK_PEER = /^(::1$|(::ffff:)?127\.)/
const LOOPBACK_HOST = /^(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d+)?$/i
const JSON_TYPE = /^application\/json\s*(;|$)/i
const MAX_BODY_BYTES = 16 * 1024

export class Refusal extends Error {
  readonly status: number

  constructor(status: number, message: string) {
    super(message)
    this.status = status
  }
}

/** Throws a `Refusal` unless the request comes from DSH's own page or a program on this machine. */
export function admit(request: IncomingMessage, connection: Connection): void {
  const { host = '', origin, 'sec-fetch-site': site } = request.headers
  const peer = request.socket.remoteAddress ?? ''
  // A foreign name that resolves to this machine is how DNS rebinding looks.
  if (!LOOPBACK_PEER.test(peer) || !LOOPBACK_HOST.test(host)) {
    throw new Refusal(403, 'the ledger is served on loopback only')
  }
  // Origin cannot be required: DSH's desktop shell strips it.
  const hasForeignOrigin = origin !== undefined && URL.parse(origin)?.host !== host.toLowerCase()
  if (site === 'cross-site' || hasForeignOrigin) {
    throw new Refusal(403, 'the ledger is not served to other sites')
  }
  const status = connection.requestRejection?.(request)
  if (status) throw new Refusal(status, 'DSH refused the request')
}

/** Reads a small JSON body. Another site cannot send this content type without the browser asking first. */
export async function readJson(request: IncomingMessage): Promise<object> {
  if (!JSON_TYPE.test(request.headers['content-type'] ?? '')) throw new Refusal(415, 'send application/json')
  let body = Buffer.alloc(0)
  // Destroying the request would take the socket, and the refusal, with it.
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    body = Buffer.concat([body, chunk])
    if (body.length > MAX_BODY_BYTES) throw new Refusal(413, `send at most ${MAX_BODY_BYTES} bytes`)
  }
  const value: unknown = JSON.parse(body.toString())
  if (typeof value !== 'object' || value === null || Array.isArray(value)) throw new Refusal(400, 'send a JSON object')
  return value
}
