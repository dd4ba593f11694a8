import type { Bucket, Filter, Overview } from './overview.ts'

const TIMEOUT_MS = 10_000

export async function fetchOverview({ limit, ...choices }: Filter): Promise<Overview> {
  const query = new URLSearchParams(Object.entries(choices).filter(([, choice]) => choice !== ''))
  return (await request(`overview?${query}&limit=${limit}`)).json()
}

export function setMuted({ signature, workspace }: Bucket, muted: boolean): Promise<unknown> {
  return post('mute', { signature, workspace, muted })
}

export function deleteBucket({ signature, workspace }: Bucket): Promise<unknown> {
  return post('delete', { signature, workspace })
}

export function clearLedger(): Promise<unknown> {
  return post('clear', {})
}

/** Fetches the file itself, since a plain link could not tell the page that it failed. */
export async function downloadLedger(format: 'json' | 'csv'): Promise<void> {
  const response = await request(format === 'csv' ? 'ledger.csv' : 'ledger')
  const link = document.createElement('a')
  link.href = URL.createObjectURL(await response.blob())
  link.download = `failure-ledger.${format}`
  link.click()
  URL.revokeObjectURL(link.href)
}

function post(route: string, body: object): Promise<Response> {
  return request(route, { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) })
}

async function request(route: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(`api/dsh-policy/${route}`, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) })
  // While the host half is off, DSH answers in its place, and some versions do so with their own page and 200.
  const type = response.headers.get('content-type') ?? ''
  if (!/^(application\/json|text\/csv)/.test(type)) throw new PluginOff()
  if (!response.ok) throw new Error((await response.json()).error)
  return response
}

export class PluginOff extends Error {}
