/** The HTTP routes under `/api/dsh-policy/`. Each is one engine request. */
import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Engine } from '../addon.ts'
import { messageOf } from '../errors.ts'
import { admit, Refusal, readJson } from './admission.ts'
import type { Connection, Context } from './dsh.ts'

interface Route {
  method: 'GET' | 'POST'
  /** The fields of the engine request that the caller cannot choose. */
  fixed: { op: string; format?: string }
  type?: string
}

const ROUTES: Record<string, Route> = {
  overview: { method: 'GET', fixed: { op: 'overview' } },
  ledger: { method: 'GET', fixed: { op: 'export', format: 'json' } },
  'ledger.csv': { method: 'GET', fixed: { op: 'export', format: 'csv' }, type: 'text/csv' },
  mute: { method: 'POST', fixed: { op: 'mute' } },
  delete: { method: 'POST', fixed: { op: 'delete' } },
  clear: { method: 'POST', fixed: { op: 'clear' } },
}
const NUMERIC_PARAMETERS = new Set(['limit', 'days'])

export function serveRoutes(ctx: Context, engine: Engine): void {
  // Headless DSH has neither service, and never calls this.
  ctx.inject(['webServer', 'connection'], (web) => {
    for (const [name, route] of Object.entries(ROUTES)) {
      const path = `/api/dsh-policy/${name}`
      const handler = handlerOf(route, web.connection, engine)
      web.effect(() => web.webServer.register({ kind: 'exact', path, handler }))
    }
  })
}

function handlerOf({ method, fixed, type }: Route, connection: Connection, engine: Engine) {
  return async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    try {
      admit(request, connection)
      if (request.method !== method) throw new Refusal(405, `use ${method}`)
      const fields = method === 'POST' ? await readJson(request) : readQuery(request)
      const answer = await engine.request(JSON.stringify({ ...fields, ...fixed }))
      send(response, 200, answer, type)
    } catch (error) {
      // Closing spares reading the rest of a refused body.
      response.setHeader('connection', 'close')
      response.setHeader('allow', method)
      const status = error instanceof Refusal ? error.status : 400
      send(response, status, JSON.stringify({ error: messageOf(error) }))
    }
  }
}

function readQuery(request: IncomingMessage): object {
  const { searchParams } = new URL(request.url ?? '', 'http://localhost')
  const fields: Record<string, string | number> = {}
  for (const [key, value] of searchParams) {
    fields[key] = NUMERIC_PARAMETERS.has(key) ? Number(value) : value
  }
  return fields
}

function send(response: ServerResponse, status: number, body: string, type = 'application/json'): void {
  response.writeHead(status, {
    'content-type': `${type}; charset=utf-8`,
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
  })
  response.end(body)
}
